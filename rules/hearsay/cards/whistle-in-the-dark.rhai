fn effect(card, seat) { for count in 0..2 { summon(seat, "Constable"); } }
