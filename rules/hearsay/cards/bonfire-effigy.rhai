fn on_arrival(card, seat) {
    with_target(seat, "Deal 3 damage to an enemy.", enemies(seat), |enemy| damage(enemy, 3));
}
