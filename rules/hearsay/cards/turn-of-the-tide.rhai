fn effect(card, seat, target) {
    send_back(target);
    draw_extra(seat, 1);
}
