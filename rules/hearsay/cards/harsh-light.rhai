fn strength(target) { if is_rumour(target) { 6 } else { 4 } }

fn effect(card, seat, target) { damage(target, strength(target)); }

fn appeal(card, seat, target) { damage_appeal(target, strength(target)) }
