fn effect(card, seat, target) {
    slay(target);
    gain_life(rival(seat), 2);
}
