fn on_turn(card, seat) { gain_breath(seat, 1); }
