fn effect(card, seat) { for count in 0..3 { summon(seat, "Whisper"); } }

fn bait(card, seat) { for count in 0..2 { summon(seat, "Whisper"); } }
