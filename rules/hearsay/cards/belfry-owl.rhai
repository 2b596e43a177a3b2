fn on_arrival(card, seat) { if wins_duel(seat) { draw_extra(seat, 1); } }
