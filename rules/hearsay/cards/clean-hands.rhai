fn effect(card, seat, target) {
    grow(target, 2, 2);
    if swears_to_lack(seat, "trap") { draw_extra(seat, 1); }
}

fn appeal(card, seat, target) { 5 }
