fn on_death(face, seat) { draw_extra(seat, 1); }
