fn effect(card, seat) { summon(seat, "Wolf"); }
