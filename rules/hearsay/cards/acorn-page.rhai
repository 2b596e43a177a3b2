fn on_death(face, seat) { summon(seat, "Hedgeling"); }
