fn bait(card, seat) { lose_life(rival(seat), 4); }
