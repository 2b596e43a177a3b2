// What the table shows, and advice for bots.

fn stats(seat) { [["Cards", zone("hand", seat).len]] }

fn status() {
    if game.penalty > 0 { `Sevens: ${game.penalty} cards to draw` } else { `${game.suit} to follow` }
}

fn prompt(seat) {
    if game.penalty > 0 { return `Play a 7, or draw ${game.penalty} cards.`; }
    let rank = zone("pile").top.rank;
    if rank == "Jack" { return `Play ${game.suit}, but no jack, or draw.`; }
    `Play ${game.suit}, any ${rank} or a jack, or draw.`
}

// Play rather than draw, save jacks for last, and steer towards the longest suit.
fn hint(seat, move) {
    if move.card != () {
        return if move.card.rank == "Jack" { 1 } else { 20 * length_of(seat, move.card.suit) };
    }
    if move.label in SUITS { length_of(seat, move.label) ** 4 } else { 0 }
}

fn length_of(seat, suit) {
    zone("hand", seat).cards.filter(|card| card.suit == suit && card.rank != "Jack").len
}
