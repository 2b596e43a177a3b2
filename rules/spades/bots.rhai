// Advice for bots. Only `hint` and what it calls may read the seat's own hand.

fn hint(seat, move) {
    if move.card != () { return card_weight(seat, move.card); }
    if game.bids[seat] != () { return 10; }
    switch abs(move.value - likely_tricks(seat)) { 0 => 1000, 1 => 1, _ => 0 }
}

// Counted in thirds of a trick: high cards, and each spade after the third.
fn likely_tricks(seat) {
    let thirds = 0;
    let spades = 0;
    for card in zone("hand", seat) {
        thirds += max(card.rank - 11, 0);
        if card.suit == TRUMPS { spades += 1; }
    }
    thirds += 3 * max(spades - 3, 0);
    if thirds <= 1 && spades <= 2 { NIL } else { max((thirds + 2) * tricks_in_a_deal() / 39, 1) }
}

fn card_weight(seat, card) {
    let high = 2 ** (card.rank - 2);
    let low = 2 ** (14 - card.rank);
    let ducking = game.bids[seat] == NIL;
    if zone("trick").is_empty { return if ducking || card.rank < 13 { low / 16 + 1 } else { high }; }

    let wins = beats(card, game.best);
    if ducking { return if wins { 0 } else { high }; }
    if game.taker == partner(seat) && game.bids[game.taker] != NIL { return if wins { 0 } else { low }; }
    if !wins { return low / 256; }
    // A card that others may still beat should be high; the last card, or a ruff, can be cheap.
    20 * if zone("trick").len == 3 || card.suit != zone("trick")[0].suit { low } else { high }
}
