fn effect(card, seat, target) {
    damage(target, 2);
    draw_extra(seat, 1);
}

fn appeal(card, seat, target) { damage_appeal(target, 2) + 2 }
