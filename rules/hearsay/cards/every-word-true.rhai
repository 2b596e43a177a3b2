fn effect(card, seat) {
    for friend in friends(seat) { grow(friend, if is_rumour(friend) { 2 } else { 1 }, 2); }
}

fn appeal(card, seat) { 3 * board(seat).len }
