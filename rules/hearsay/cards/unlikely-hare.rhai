fn on_proved(card, seat) { grow(card, 2, 2); }
