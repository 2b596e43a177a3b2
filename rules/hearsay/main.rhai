// The course of a match. `game.phase` is "mulligan", then "main" and "defence" by turns.

const OPENING_HAND = 4;
const MOST_BREATH = 8;
// The turns with 1 more breath, which make up for going second.
const CATCH_UP_TURNS = [2, 4];

fn rival(seat) { 1 - seat }
fn hand(seat) { zone("hand", seat) }
fn board(seat) { zone("board", seat) }
fn secrets(seat) { zone("secrets", seat) }
fn discards(seat) { zone("discards", seat) }
fn friends(seat) { board(seat).cards }
fn enemies(seat) { board(rival(seat)).cards }

fn setup() {
    game.life = [option("life"), option("life")];
    game.breath = [0, 0];
    game.record = [#{ lies: 0, truths: 0 }, #{ lies: 0, truths: 0 }];
    game.turns = 0;
    game.phase = "mulligan";
    game.active = switch option("first") { "first seat" => 0, "second seat" => 1, _ => random(2) };
    for seat in seats() {
        lay_out_tales(seat);
        create(zone("deck", seat), deck(seat));
        shuffle(zone("deck", seat));
        draw(zone("deck", seat), hand(seat), OPENING_HAND);
    }
    log(`${name(game.active)} goes first.`);
    if option("mulligan") { give_turn(seats()); } else { start_turn(game.active); }
}

// A fresh hand lies in random order, so picking from `.cards` leaks nothing and saves a shuffle.
fn mulligan_actions(seat) {
    let replace = pick(hand(seat).cards).count(1, OPENING_HAND).asking("Pick the cards to replace.");
    [action("Keep").then(mulligan, []), replace.label("Replace").then(mulligan)]
}

fn mulligan(seat, cards) {
    replace_cards(seat, cards);
    log(`${name(seat)} ${if cards.is_empty { "keeps their hand" } else { `replaces ${counted(cards.len, "card")}` }}.`);
    if seat == seats()[-1] { start_turn(game.active); }
}

fn on_turn_start(seat) {
    game.turns += 1;
    game.active = seat;
    game.phase = "main";
    game.rumours_spread = 0;
    game.breath[seat] = min(round(), MOST_BREATH);
    log(`Turn ${round()} for ${name(seat)}.`);
    if game.turns in CATCH_UP_TURNS {
        game.breath[seat] += 1;
        log(`${name(seat)} has 1 more breath for going second.`);
    }
    for creature in board(seat) {
        creature.turned = false;
        creature.set_counter("_new", 0);
    }
    if game.turns > 1 { draw_cards(seat, 1); }
    trigger(seat, "on_turn");
}

fn round() { (game.turns + 1) / 2 }

fn actions(seat) {
    if game.phase == "mulligan" { return mulligan_actions(seat); }
    if game.phase == "defence" { return defence_actions(seat); }
    let end = action("End turn").then(pass_turn);
    // With breath to spend or a card set, ending unasked would tell the rival that no card fits.
    if game.breath[seat] == 0 && set_cards(seat).is_empty { end = end.automatic(); }
    play_actions(seat) + rumour_actions(seat) + set_actions(seat)
        + doubt_actions(enemies(seat)) + attack_actions(seat) + [end]
}

fn pass_turn(seat) {
    game.breath[seat] = 0;
    start_turn(rival(seat));
}

fn after_move() {
    bury_the_dead();
    for seat in seats() { apply_lasting_effects(seat); }
}
