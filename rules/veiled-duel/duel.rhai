// Both seats lay a card face down. `compare` tells them the outcome and nothing else.

fn faces() {
    let all = [];
    for rank in 1..=option("cards") {
        let look = if rank == 1 { ["moon", "#4a4fa3"] }
            else if rank == option("cards") { ["crown", "#a8741a"] }
            else { ["star", "#1f6f78"] };
        all.push(#{ name: `${rank}`, rank: rank, corner: `${rank}`, symbol: look[0], colour: look[1] });
    }
    all
}

fn setup() {
    game.wins = [0, 0];
    for hand in zones("hand") { create(hand, all_faces()); }
    give_turn(seats());
}

fn actions(seat) {
    [pick(zone("hand", seat)).label("Play").then(laid).automatic()]
}

fn laid(seat, card) {
    move(card, zone("played", seat));
    if zone("played", 0).len == zone("played", 1).len { duel(); }
}

// The whole table of outcomes. Any rule over two ranks may stand here.
fn beats(mine, theirs) {
    let top = option("cards");
    switch option("ranking") {
        "highest" => mine > theirs,
        "underdog" => if abs(mine - theirs) == top - 1 { mine == 1 } else { mine > theirs },
        "circle" => mine != theirs && (mine - theirs + top) % top * 2 < top,
    }
}

// 1 if the first face wins, -1 if the second does, 0 for a draw.
fn outcome(first, second) {
    if beats(first.rank, second.rank) { 1 } else if beats(second.rank, first.rank) { -1 } else { 0 }
}

fn duel() {
    let first = zone("played", 0).top;
    let second = zone("played", 1).top;
    let result = compare(first, second, |x, y| outcome(x, y));
    first.set_counter("_outcome", result);
    second.set_counter("_outcome", -result);

    let round = zone("played", 0).len;
    if result == 0 {
        log(`Duel ${round} is drawn.`);
    } else {
        let winner = if result > 0 { 0 } else { 1 };
        game.wins[winner] += 1;
        log(`${name(winner)} wins duel ${round}.`);
    }
    pause();
    if round < option("cards") { give_turn(seats()); } else { end_match(); }
}

fn end_match() {
    let wins = game.wins;
    assert(wins[0] + wins[1] <= option("cards"), "there are more wins than duels");
    let winners = seats().filter(|seat| wins[seat] > wins[1 - seat]);
    finish(winners, `The duels end ${max(wins[0], wins[1])} to ${min(wins[0], wins[1])}.`);
}

fn badges(card) {
    if card.zone.name == "hand" { return []; }
    [["Lost", "Drawn", "Won"][card.counter("_outcome") + 1]]
}

fn stats(seat) { [["Wins", game.wins[seat]]] }

fn status() { `Duel ${min(zone("played", 0).len + 1, option("cards"))} of ${option("cards")}` }

fn prompt(seat) { "Choose a card. Your opponent will never see it." }
