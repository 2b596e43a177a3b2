fn bait(card, seat) { enter(seat, card); }
