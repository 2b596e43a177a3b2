fn effect(card, seat) { search_deck(seat, "creature"); }
