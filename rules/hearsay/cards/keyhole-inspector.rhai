fn on_arrival(card, seat) { look_at_hand(seat); }
