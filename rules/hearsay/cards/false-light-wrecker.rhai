fn on_spring(card, seat) { draw_extra(seat, 1); }
