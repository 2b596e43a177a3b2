fn on_doubted(card, seat) { draw_extra(seat, 1); }
