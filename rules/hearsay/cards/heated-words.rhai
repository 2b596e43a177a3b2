fn effect(card, seat, target) { damage(target, 2); }

fn appeal(card, seat, target) { damage_appeal(target, 2) }
