fn on_arrival(card, seat) { if wins_duel(seat) { grow(card, 2, 1); } }
