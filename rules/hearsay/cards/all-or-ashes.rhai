fn effect(card, seat) {
    let winner = if wins_duel(seat) { seat } else { rival(seat) };
    draw_extra(winner, 2);
    lose_life(rival(winner), 3);
}

fn appeal(card, seat) { hand(seat).cards.reduce(|most, held| max(most, held.cost), 0) }
