fn on_attack(card, seat) { draw_extra(seat, 1); }
