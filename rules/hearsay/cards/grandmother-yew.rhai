fn on_turn(card, seat) {
    summon(seat, "Hedgeling");
    gain_life(seat, 1);
}
