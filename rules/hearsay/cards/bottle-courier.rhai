fn on_arrival(card, seat) { draw_extra(seat, 1); }
