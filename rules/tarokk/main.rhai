// A deal runs through bidding.rhai, talon.rhai, partners.rhai, announcements.rhai, tricks.rhai and
// settlement.rhai. sitting.rhai strings the deals together.

fn setup() {
    draw_seats();
    start_sitting();
}

fn actions(seat) {
    switch game.phase {
        "bidding" => bidding_actions(seat) + ending_actions(),
        "calling" => count_actions(seat) + calling_actions(seat),
        "announcing" => announcing_actions(seat),
        "tricks" => card_actions(seat),
    }
}

// The next seat that takes part in this deal.
fn next_player(seat) { game.players[(game.players.index_of(seat) + 1) % 4] }

// The four players in order, beginning with `seat`.
fn players_from(seat) {
    let place = game.players.index_of(seat);
    game.players.extract(place) + game.players.extract(0, place)
}

// An array with one copy of `value` for each seat.
fn for_each_seat(value) { seats().map(|seat| value) }

fn total(numbers) { numbers.reduce(|sum, number| sum + number, 0) }

fn counted(number, noun) {
    switch number { 0 => `no ${noun}s`, 1 => `1 ${noun}`, _ => `${number} ${noun}s` }
}

fn proving(move, claims) {
    for claim in claims { move = move.claiming(claim); }
    move
}
