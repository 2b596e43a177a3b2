const HAND_SIZE = 5;

fn setup() {
    create(zone("stock"), all_faces());
    deal(zone("stock"), zones("hand"), HAND_SIZE);
    draw(zone("stock"), zone("pile"), 1);
    game.suit = zone("pile").top.suit;
    game.penalty = 0; // Cards owed for the sevens just played.
    game.turns = 0;
    start_turn(random(seat_count()));
}

// The faces that may go on the pile now.
fn playable() {
    if game.penalty > 0 { return matching(#{ rank: "7" }); }
    let rank = zone("pile").top.rank;
    let suit = matching(#{ suit: game.suit });
    let jacks = matching(#{ rank: "Jack" });
    if rank == "Jack" { suit & !jacks } else { suit | matching(#{ rank: rank }) | jacks }
}

fn actions(seat) {
    let hand = zone("hand", seat);
    let drawing = if game.penalty > 0 {
        action(`Draw ${game.penalty}`).then(took_penalty)
    } else {
        instead_of_playing(hand, "Draw").then(drew)
    };
    [play(hand).only(playable()).then(played), drawing]
}

fn instead_of_playing(cards, label) {
    if option("must_play") { action(label).claiming(holds_none(cards, playable())) } else { action(label) }
}

fn played(seat, card) {
    move(card, zone("pile"));
    game.suit = card.suit;
    log(`${name(seat)} plays the ${card.name}.`);

    let left = zone("hand", seat).len;
    if left == 0 { return finish([seat], `Mau-Mau! ${name(seat)} has no cards left.`); }
    if left == 1 { log(`${name(seat)} says "Mau": one card left.`); }

    if card.rank == "7" { game.penalty += 2; }
    if card.rank == "Jack" {
        game.suit = choose(seat, "Name the suit to follow", SUITS);
        log(`${name(seat)} asks for ${game.suit}.`);
    }
    if card.rank == "8" {
        log(`${name(next_seat(seat))} misses a turn.`);
        return start_turn(next_seat(next_seat(seat)));
    }
    end_turn();
}

// The seat is always asked about its new card: not asking would tell the others that it does not fit.
fn drew(seat) {
    let drawn = take_cards(seat, 1);
    if drawn.is_empty { return end_turn(); }
    let answer = choose(seat, "Play the card you drew, or keep it", [
        play(drawn).only(playable()),
        instead_of_playing(drawn, "Keep"),
    ]);
    if answer.card == () { end_turn(); } else { played(seat, answer.card); }
}

fn took_penalty(seat) {
    take_cards(seat, game.penalty);
    game.penalty = 0;
    end_turn();
}

fn take_cards(seat, count) {
    let drawn = draw(zone("stock"), zone("hand", seat), count);
    if drawn.len < count && zone("pile").len > 1 {
        reshuffle();
        drawn += draw(zone("stock"), zone("hand", seat), count - drawn.len);
    }
    log(switch drawn.len {
        0 => `${name(seat)} finds nothing left to draw.`,
        1 => `${name(seat)} draws a card.`,
        _ => `${name(seat)} draws ${drawn.len} cards.`,
    });
    drawn
}

fn reshuffle() {
    let under_the_top = zone("pile").cards;
    under_the_top.pop();
    move(under_the_top, zone("stock"));
    shuffle(zone("stock"));
    log("The discards are shuffled into a new draw pile.");
}

fn on_turn_start(seat) {
    let sizes = zones("hand").map(|hand| hand.len);
    let held = sizes.reduce(|sum, size| sum + size, 0);
    assert(held + zone("stock").len + zone("pile").len == 32, "the pack is not whole");

    game.turns += 1;
    if game.turns > option("turns") {
        let fewest = sizes.reduce(|least, size| min(least, size), held);
        finish(seats().filter(|other| sizes[other] == fewest), "Time is up: the fewest cards win.");
    }
}
