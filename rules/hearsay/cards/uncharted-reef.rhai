fn effect(card, seat, target) { damage(target, 5); }

fn appeal(card, seat, target) { damage_appeal(target, 5) }
