fn effect(card, seat) {
    lose_life(rival(seat), if swears_to_lack(seat, "creature") { 6 } else { 4 });
}

fn appeal(card, seat) { if game.life[rival(seat)] <= 6 { 17 } else { 5 } }
