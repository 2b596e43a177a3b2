fn on_arrival(card, seat) { gain_life(seat, 3); }
