fn on_arrival(card, seat) {
    if !swears_to_hold(seat, "creature") { return; }
    grow(card, 1, 1);
    gain_life(seat, 2);
}
