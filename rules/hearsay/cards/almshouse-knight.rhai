fn on_attack(card, seat) { gain_life(seat, 2); }
