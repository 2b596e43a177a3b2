fn on_attack(card, seat) { if wins_duel(seat) { lose_life(rival(seat), 3); } }
