// What card scripts do to players and creatures. A card's script may define these functions:
//
// effect(card, seat), or with a target     a spell or trap; its `aim` column says what it targets
// bait(card, seat)                         the card lay under a lie that was doubted
// on_arrival, on_attack, on_proved         (card, seat), when that happens to this creature
// on_death(face, seat)                     it has left the board by then
// on_turn, on_set, on_spring, on_rumour,   (card, seat), when that happens to its player
//     on_doubted, on_expose, on_duel_won
// power_bonus, shelters                    (card, friend), lasting effects on its own side
// extra_rumour(card)                       allows one more rumour each turn
// appeal(card, seat), or with a target     advice for bots

const EMPTY_DECK_LOSS = 3;

fn lose_life(seat, amount) {
    if amount == 0 { return; }
    game.life[seat] -= amount;
    log(`${name(seat)} loses ${amount} life.`);
    if game.life[seat] <= 0 { finish([rival(seat)], `${name(seat)} has no life left.`); }
}

fn gain_life(seat, amount) {
    game.life[seat] += amount;
    log(`${name(seat)} gains ${amount} life.`);
}

fn gain_breath(seat, amount) {
    game.breath[seat] += amount;
    log(`${name(seat)} gains ${amount} breath.`);
}

fn draw_cards(seat, count) {
    let missing = count - draw(zone("deck", seat), hand(seat), count).len;
    if missing > 0 { log(`${name(seat)} has no card left to draw.`); }
    lose_life(seat, missing * EMPTY_DECK_LOSS);
}

fn draw_extra(seat, count) {
    log(`${name(seat)} draws ${counted(count, "card")}.`);
    draw_cards(seat, count);
}

fn replace_cards(seat, cards) {
    move_under(cards, zone("deck", seat));
    draw_cards(seat, cards.len);
}

fn damage(creature, amount) {
    creature.add_counter("_wounds", amount);
    log(`${creature.name} takes ${amount} damage.`);
}

fn slay(creature) { creature.add_counter("_wounds", max(health(creature), 0)); }

fn grow(creature, power, health) {
    creature.add_counter("_power", power);
    creature.add_counter("_health", health);
    log(`${creature.name} gets +${power}/+${health}.`);
}

fn weaken(creature, amount) {
    creature.add_counter("_power", -min(amount, power(creature)));
    log(`${creature.name} loses ${amount} power.`);
}

fn send_back(creature) {
    let hand = hand(creature.holder);
    log(`${creature.name} is sent back.`);
    if is_rumour(creature) { move(secret_under(creature), hand); }
    leave(creature, hand);
}

fn summon(seat, token) {
    if !has_room(seat) { return; }
    enter(seat, create(board(seat), face(token)));
    log(`${name(seat)} summons a ${token}.`);
}

fn strongest(creatures) {
    creatures.reduce(|best, creature| if best == () || power(creature) > power(best) { creature } else { best })
}

// Has the seat pick one of the cards, if there are any, and calls `effect` on it.
fn with_target(seat, prompt, cards, effect) {
    if cards.is_empty { return; }
    effect.call(choose(seat, prompt, [pick(cards).label("Target").asking(prompt).automatic()]).card);
}
