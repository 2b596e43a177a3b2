// Advice for bots. Only `hint` and what it calls may read the seat's own hand.

const SURELY = 1000;
const NEVER = 0;

fn hint(seat, move) {
    switch game.phase {
        "tricks" => card_weight(seat, move.card),
        "bidding" => bid_weight(seat, move),
        "talon" => talon_weight(move),
        "calling" => if move.value == () { SURELY } else { call_weight(seat, move.value) },
        "announcing" => speech_weight(seat, move.label),
        _ => if move.label == "Stop here" { NEVER } else { 10 },
    }
}

fn holding(seat, filter) {
    let wanted = matching(filter);
    zone("hand", seat).cards.filter(|card| card in wanted).len
}

// An average hand comes to about 6.
fn strength(seat) {
    let points = 0;
    for card in zone("hand", seat) {
        if card.suit == TRUMPS { points += if card.rank == SKIZ { 3 } else if card.rank >= 19 { 2 } else { 1 }; }
    }
    points
}

fn bid_weight(seat, move) {
    if move.value == () { return if move.label.starts_with("Pass") { 10 } else { NEVER }; }
    let jump = move.value - lowest_bid(seat);
    let needed = 4 + move.value * 4 / 3 + 2 * jump + if holding(seat, HONOURS) == 0 { 3 } else { 0 };
    if strength(seat) >= needed { SURELY } else if jump == 0 && move.value == TWO { 1 } else { NEVER }
}

fn talon_weight(move) {
    switch move.label {
        "Set aside" => if move.card.rank == PAGAT { NEVER } else { 10 },
        "Discard" => discard_weight(move.cards),
        "Play on" => 1,
        _ => 10,
    }
}

// Save points in the discard, and keep every tarokk.
fn discard_weight(cards) {
    if cards.some(|card| card.suit == TRUMPS) { return NEVER; }
    10 + total(cards.map(|card| card.points)) ** 2
}

fn call_weight(seat, rank) { if holding(seat, tarokk(rank)) > 0 { NEVER } else { 3 ** max(rank - 14, 0) } }

fn speech_weight(seat, label) {
    let sound = switch label {
        "Pass" => return 10,
        "Eight tarokks" | "Nine tarokks" => true,
        "Trull" => holding(seat, HIGH_HONOURS) == 2 && holding(seat, TAROKKS) >= 6,
        "Four kings" | "Double game" => strength(seat) >= 12,
        "Pagát ultimo" => holding(seat, tarokk(PAGAT)) == 1 && holding(seat, TAROKKS) >= 8,
        "Kontra: Game" => strength(seat) >= 10,
        _ => false,
    };
    let owed = (label == ULTIMO && may_owe_ultimo(seat) && game.signal.honour.rank == PAGAT)
        || (label == "Kontra: Game" && zone("discard", seat).cards.some(|card| card.name == tarokk_name(game.called)));
    if sound || owed { SURELY } else { NEVER }
}

fn card_weight(seat, card) {
    let is_tarokk = card.suit == TRUMPS;
    let exposed = is_tarokk && card.rank == XXI && "Skíz" !in game.honours;
    if zone("trick").is_empty { return if card.points == 5 { 1 } else if is_tarokk { 30 } else { 15 }; }

    let last = zone("trick").len == 3;
    let wins = beats(card, game.best);
    if exposed && !(wins && last) { return 1; }
    let friendly = game.sides[game.taker] != () && game.sides[game.taker] == own_side(seat);
    if friendly && (last || game.best.rank >= 18) { return if wins { 2 } else { 10 * card.points ** 2 }; }
    if wins && is_tarokk && card.rank == SKIZ { return if game.best.rank == XXI { SURELY * 10 } else { 20 }; }
    if wins { return if last { 60 * card.points } else { 10 * card.rank }; }
    2 * (6 - card.points) ** 2 - if is_tarokk { card.rank * (5 - card.points) / 2 } else { 0 }
}

fn own_side(seat) {
    game.sides[seat] ?? if holding(seat, tarokk(game.called)) > 0 { DECLARERS } else { DEFENDERS }
}
