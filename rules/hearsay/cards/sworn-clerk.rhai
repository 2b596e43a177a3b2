fn on_arrival(card, seat) { if swears_to_hold(seat, "spell") { grow(card, 1, 1); } }
