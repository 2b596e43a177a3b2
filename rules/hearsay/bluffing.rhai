// When bots lie and when they doubt.

const LYING_PERCENT = 30;

// From 0 to 99. Hints have no dice, so this stirs the bot's own hand, which its rival cannot see.
fn hunch(seat, salt) {
    let stirred = salt;
    for card in hand(seat) { stirred += (card.name.len + 31 * card.cost) ** 2; }
    stirred * 7919 % 10007 % 100
}

fn can_be_told(seat, card) { card.kind == "creature" && is_affordable(seat, card) }

fn rumour_rank(seat, card) {
    if can_be_told(seat, card) { return spend_rank(card.cost) + if card.has("on_arrival") { -2 } else { 3 }; }
    let suits_a_lie = card.kind == "trap" || card.has("bait");
    if hunch(seat, game.turns) >= LYING_PERCENT * if suits_a_lie { 2 } else { 1 } { return NEVER; }
    spend_rank(min(game.breath[seat] + RUMOUR_DISCOUNT, zone("tales", seat)[0].cost)) + if suits_a_lie { 1 } else { -2 }
}

fn tale_rank(seat, tale) {
    let secret = secrets(seat).top;
    if can_be_told(seat, secret) { return if tale.name == secret.name { AT_ONCE } else { NEVER }; }
    if unseen_copies(seat, tale) == 0 { NEVER } else { 3 * tale.cost + if tale.has("on_arrival") { 0 } else { 2 } }
}

// Always all or nothing: looking ahead guesses secrets at random, and would call every rumour a lie.
fn doubt_rank(seat, rumour) { if should_doubt(seat, rumour) { AT_ONCE } else { NEVER } }

fn should_doubt(seat, rumour) {
    let secret = secret_under(rumour);
    if secret.is_known { return secret.name != rumour.name; }
    if secret.counter("no creature") > 0 { return true; }
    if is_doomed(seat) && free_blockers(seat).is_empty { return true; }
    // A rumour is judged once, at the start of the turn after it was spread.
    let turn_is_fresh = game.phase == "main" && game.breath[seat] >= min(round(), MOST_BREATH);
    if !turn_is_fresh || rumour.counter("_new") == 0 { return false; }
    let unseen = unseen_copies(rival(seat), rumour);
    unseen == 0 || game.life[seat] > 2 * rumour.cost && hunch(seat, rumour.id) < suspicion(rival(seat), unseen)
}

// In percent. It follows the teller's record, and rises when only one copy is unaccounted for.
fn suspicion(teller, unseen) {
    let record = game.record[teller];
    100 * (record.lies + 1) / (record.lies + record.truths + 3) + if unseen == 1 { 10 } else { 0 }
}

fn secret_rank(secret) {
    if secret.is_known { 0 } else if secret.target == () { PASS } else { PASS + worth(secret.target) }
}
