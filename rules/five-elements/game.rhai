const CIRCLE = ["wood", "fire", "earth", "metal", "water"];

fn deck_problems(faces) {
    faces
        .filter(|face| face.element !in CIRCLE || type_of(face.strength) != "i64" || face.strength !in 0..1000)
        .map(|face| `${face.name} needs one of the five elements, and a whole strength from 0 to 999.`)
}

fn setup() {
    game.points = [0, 0];
    game.round = 1;
    for seat in seats() {
        create(zone("deck", seat), deck(seat));
        shuffle(zone("deck", seat));
        draw(zone("deck", seat), zone("hand", seat), 3);
    }
    start_turn(random(2));
}

fn on_turn_start(seat) {
    let deck = zone("deck", seat);
    if deck.is_empty {
        move(zone("discards", seat), deck);
        shuffle(deck);
    }
    draw(deck, zone("hand", seat), 1);
}

fn actions(seat) {
    [pick(zone("hand", seat)).label("Place").then(place)]
}

fn place(seat, card) {
    move(card, zone("row", seat));
    log(`${name(seat)} places a card.`);
    if zone("row", 0).len == zone("row", 1).len { end_round(); }
    end_turn();
}

fn end_round() {
    if zone("row", 0).len == 3 { clash(); }
    if game.round >= 2 { reveal(zone("row", 0).cards + zone("row", 1).cards); }
    if game.round == option("rounds") {
        finish(seats().filter(|seat| game.points[seat] > game.points[1 - seat]), "The round limit was reached.");
    }
    game.round += 1;
}

fn clash() {
    let scores = [0, 1].map(|seat| halves(zone("row", seat).cards, zone("row", 1 - seat)[0]));
    let told = [0, 1].map(|seat| `${zone("row", seat)[0].name} scores ${in_words(scores[seat])}`);
    let winners = [0, 1].filter(|seat| scores[seat] > scores[1 - seat]);
    log(`${told[0]} and ${told[1]}: ${if winners.is_empty { "a tie" } else { `a point to ${name(winners[0])}` }}.`);
    for seat in winners {
        game.points[seat] += 1;
        if game.points[seat] == option("points") { finish(seat); }
    }
    pause();
    for seat in seats() { move(zone("row", seat)[0], zone("discards", seat)); }
}

// What the first card of a row scores against the opposing one, in half points.
fn halves(row, opposing) {
    let first = row[0];
    let total = first.strength * if steps(first, opposing) == 1 { 4 } else { 2 };
    if row[1].strength > first.strength {
        total += row[1].strength * switch steps(row[1], opposing) { 1 => 4, 3 => 3, _ => 0 };
    }
    total
}

// How far round the circle the other card lies: a card is strong at 1 step, and light at 3.
fn steps(card, other) {
    (CIRCLE.index_of(other.element) - CIRCLE.index_of(card.element) + 5) % 5
}

fn in_words(halves) { `${halves / 2}${if halves % 2 == 1 { ".5" } else { "" }}` }

fn stats(seat) { [["Points", game.points[seat]]] }

fn status() { `Round ${game.round}. First to ${option("points")} points.` }

fn prompt(seat) { "Place a card face down. Wood, Fire, Earth, Metal, Water, Wood: each is strong against the next." }

// The next clash is settled once the first two cards of each row are face up, so say how.
fn badges(card) {
    if !card.is_public || card.zone.name != "row" || card != card.zone[0] { return; }
    [`Scores ${in_words(halves(card.zone.cards, zone("row", 1 - card.holder)[0]))}`]
}

fn score(seat) { 10 * (game.points[seat] - game.points[1 - seat]) }

fn rate_card(face) { face.strength }
