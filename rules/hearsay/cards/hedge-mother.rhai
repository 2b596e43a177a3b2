fn on_arrival(card, seat) { for count in 0..2 { summon(seat, "Hedgeling"); } }
