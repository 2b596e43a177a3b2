fn on_arrival(card, seat) { if swears_to_lack(seat, "creature") { draw_extra(seat, 2); } }
