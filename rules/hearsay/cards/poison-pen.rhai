fn effect(card, seat, target) { damage(target, 3); }

fn bait(card, seat) { draw_extra(seat, 2); }

fn appeal(card, seat, target) { damage_appeal(target, 3) }
