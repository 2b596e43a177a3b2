fn on_turn(card, seat) { draw_extra(seat, 1); }
