// Creatures on the board: their present values, their triggers, and their coming and going.

const MOST_CREATURES = 6;

fn has_room(seat) { board(seat).len < MOST_CREATURES }

fn has_keyword(creature, keyword) { keyword in (creature.keywords ?? "") }

fn power(creature) { max(creature.power + creature.counter("_power") + creature.counter("_bonus"), 0) }

fn health(creature) { creature.health + creature.counter("_health") - creature.counter("_wounds") }

// Lasting effects are worked out afresh after every move, so they end when their source leaves.
fn apply_lasting_effects(seat) {
    let sources = holders_of(seat, "power_bonus");
    for creature in board(seat) {
        let bonus = 0;
        for source in sources { bonus += source.run("power_bonus", creature) ?? 0; }
        creature.set_counter("_bonus", bonus);
    }
}

fn holders_of(seat, hook) {
    let holders = [];
    for creature in board(seat) {
        if creature.has(hook) { holders.push(creature); }
    }
    holders
}

fn trigger(seat, hook) {
    for creature in holders_of(seat, hook) { invoke(creature, hook, seat); }
}

// Runs a creature's ability, if it has this one. The log quotes it, to explain the lines that follow.
fn invoke(creature, hook, seat) {
    if !creature.has(hook) { return; }
    log(`${creature.name}: “${creature.text}”`);
    creature.run(hook, seat);
}

fn enter(seat, creature) {
    move(creature, board(seat));
    creature.set_counter("_new", 1);
}

// A death may kill others, so each one starts the search again.
fn bury_the_dead() {
    for creature in board(game.active).cards + board(rival(game.active)).cards {
        if health(creature) > 0 { continue; }
        bury(creature);
        return bury_the_dead();
    }
}

fn bury(creature) {
    let seat = creature.holder;
    let face = creature.face;
    log(`${face.name} dies.`);
    if is_rumour(creature) { discard_secret_under(creature); }
    leave(creature, discards(seat));
    invoke(face, "on_death", seat);
}

// Tokens and rumours are not cards of the deck, so they go nowhere.
fn leave(creature, to) {
    let blocker = blocker_of(creature);
    if blocker != () { blocker.target = (); }
    if is_rumour(creature) || creature.rarity == "token" { destroy(creature); } else { move(creature, to); }
}
