// Creatures on the board: their present values, their triggers, and their coming and going.

const MOST_CREATURES = 6;

fn has_room(seat) { board(seat).len < MOST_CREATURES }

fn has_keyword(creature, keyword) { keyword in (creature.keywords ?? "") }

fn power(creature) { max(creature.power + creature.counter("_power") + total(creature, "power_bonus"), 0) }

fn health(creature) { creature.health + creature.counter("_health") - creature.counter("_wounds") }

// Lasting effects are worked out afresh each time, so they end when their source leaves.
fn total(creature, hook) {
    let sum = 0;
    for source in creature.zone {
        if source.has(hook) { sum += source.run(hook, creature) ?? 0; }
    }
    sum
}

fn holders_of(seat, hook) { board(seat).cards.filter(|creature| creature.has(hook)) }

fn trigger(seat, hook) {
    for creature in holders_of(seat, hook) { creature.run(hook, seat); }
}

fn enter(seat, creature) {
    move(creature, board(seat));
    creature.set_counter("_new", 1);
}

fn bury_the_dead() {
    loop {
        let dead = (board(game.active).cards + board(rival(game.active)).cards).find(|creature| health(creature) <= 0);
        if dead == () { return; }
        bury(dead);
    }
}

fn bury(creature) {
    let seat = creature.holder;
    let face = creature.face;
    log(`${face.name} dies.`);
    if is_rumour(creature) { discard_secret_under(creature); }
    leave(creature, discards(seat));
    face.run("on_death", seat);
}

// Tokens and rumours are not cards of the deck, so they go nowhere.
fn leave(creature, to) {
    let blocker = blocker_of(creature);
    if blocker != () { blocker.target = (); }
    if is_rumour(creature) || creature.rarity == "token" { destroy(creature); } else { move(creature, to); }
}
