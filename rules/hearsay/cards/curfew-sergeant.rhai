fn on_death(face, seat) { summon(seat, "Constable"); }
