fn on_duel_won(card, seat) { lose_life(rival(seat), 2); }
