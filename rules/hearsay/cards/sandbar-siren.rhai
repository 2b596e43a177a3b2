fn on_arrival(card, seat) {
    with_target(seat, "Pick an enemy to lose 2 power.", enemies(seat), |enemy| weaken(enemy, 2));
}
