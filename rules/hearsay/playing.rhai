// Playing cards face up, and setting them face down for later.

const SET_COST = 2;
const MOST_SECRETS = 5;

fn play_actions(seat) {
    let set = set_cards(seat);
    let plays = plays_from(seat, hand(seat), 0);
    if set.is_empty { plays } else { plays + plays_from(seat, set, SET_COST) }
}

// `paid` is the breath that has already been spent on each of these cards.
fn plays_from(seat, cards, paid) {
    let kinds = if has_room(seat) { ["creature", "spell"] } else { ["spell"] };
    let costs = [];
    for cost in 0..=game.breath[seat] + paid { costs.push(cost); }
    let terms = if paid == 0 { "Face up, for its cost in breath." } else { `Face up, for ${paid} less than its cost.` };
    let playable = play(cards).only(#{ kind: kinds, cost: costs }).asking(terms);
    [
        playable.only(!matching(#{ aim: ["enemy", "friend"] })).then(play_card, paid),
        playable.only(#{ aim: "enemy" }).pick(board(rival(seat))).asking("Pick an enemy.").then(play_card, paid),
        playable.only(#{ aim: "friend" }).pick(board(seat)).asking("Pick a friend.").then(play_card, paid),
    ]
}

fn play_card(seat, paid, card) { play_card(seat, paid, card, ()); }

fn play_card(seat, paid, card, target) {
    game.breath[seat] -= max(card.cost - paid, 0);
    log(`${name(seat)} plays ${card.name}${aimed_at(target)}.`);
    if card.kind == "spell" { return resolve(seat, card, "effect", target); }
    enter(seat, card);
    invoke(card, "on_arrival", seat);
}

// Shows a spell, trap or bait on the table, then discards it and carries it out.
fn resolve(seat, card, hook, target) {
    move(card, secrets(seat));
    card.target = target;
    pause();
    move(card, discards(seat));
    if target == () { card.run(hook, seat) } else { card.run(hook, seat, target) }
}

fn set_actions(seat) {
    if game.breath[seat] < SET_COST || secrets(seat).len >= MOST_SECRETS { return []; }
    let terms = `Pay ${SET_COST} breath. A trap then waits for an attack; any other card costs ${SET_COST} less later.`;
    [pick(hand(seat)).label("Set face down").asking(terms).then(set_card)]
}

fn set_card(seat, card) {
    game.breath[seat] -= SET_COST;
    move(card, secrets(seat));
    log(`${name(seat)} sets a card face down.`);
    trigger(seat, "on_set");
}

// The secrets that have no rumour resting on them.
fn set_cards(seat) { secrets(seat).cards.filter(|secret| secret.target == ()) }
