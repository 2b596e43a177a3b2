fn on_set(card, seat) { gain_breath(seat, 1); }
