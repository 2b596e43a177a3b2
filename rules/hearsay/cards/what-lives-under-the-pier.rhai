fn on_arrival(card, seat) {
    for enemy in enemies(seat) {
        if enemy.cost <= 4 { send_back(enemy); }
    }
}
