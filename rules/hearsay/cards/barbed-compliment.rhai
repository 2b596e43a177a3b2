fn effect(card, seat, target) {
    slay(target);
    draw_extra(rival(seat), 1);
}
