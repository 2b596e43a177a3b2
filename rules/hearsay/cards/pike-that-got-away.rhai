fn on_turn(card, seat) { grow(card, 1, 1); }
