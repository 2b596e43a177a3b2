fn effect(card, seat) {
    if !wins_duel(seat) { return lose_life(seat, 3); }
    lose_life(rival(seat), 3);
    draw_extra(seat, 2);
}

fn appeal(card, seat) { hand(seat).cards.reduce(|most, held| max(most, held.cost), 0) }
