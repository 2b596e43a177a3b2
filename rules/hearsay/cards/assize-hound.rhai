fn on_expose(card, seat) { grow(card, 2, 2); }
