fn effect(card, seat, target) { grow(target, 3, 3); }

fn appeal(card, seat, target) { if is_ready(target) { 6 } else { 4 } }
