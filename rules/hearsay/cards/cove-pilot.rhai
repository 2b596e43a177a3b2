fn on_arrival(card, seat) { search_deck(seat, "trap"); }
