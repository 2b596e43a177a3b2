fn on_rumour(card, seat) { lose_life(rival(seat), 1); }
