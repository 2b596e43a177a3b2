// A rumour is a public copy of the creature that was named. The card really played lies among
// its teller's secrets, and has the copy as its target.

const RUMOUR_DISCOUNT = 1;

// One of each creature in the deck, cheapest on top: all that a seat may name.
fn lay_out_tales(seat) {
    let tales = [];
    for face in deck(seat) {
        if face.kind == "creature" && face !in tales { tales.push(face); }
    }
    tales.sort(|one, other| other.cost - one.cost);
    create(zone("tales", seat), tales);
}

fn is_affordable(seat, tale) { tale.cost <= game.breath[seat] + RUMOUR_DISCOUNT }

fn is_rumour(creature) { creature.counter("_rumour") > 0 }

fn secret_under(rumour) { secrets(rumour.holder).cards.find(|secret| secret.target == rumour) }

fn rumour_actions(seat) {
    let tales = zone("tales", seat);
    if tales.is_empty || !is_affordable(seat, tales.top) { return []; }
    if !has_room(seat) || secrets(seat).len >= MOST_SECRETS { return []; }
    if game.rumours_spread > holders_of(seat, "extra_rumour").len { return []; }
    let terms = `Lay any card face down and name a creature, for ${RUMOUR_DISCOUNT} less than that creature's cost.`;
    [pick(hand(seat)).label("Spread a rumour").asking(terms).then(spread_rumour)]
}

fn spread_rumour(seat, secret) {
    move(secret, secrets(seat));
    let question = `Say what your card is, true or not. You pay ${RUMOUR_DISCOUNT} less than the cost.`;
    let tales = zone("tales", seat).cards.filter(|tale| is_affordable(seat, tale));
    let tale = choose(seat, question, [pick(tales).label("Name").asking(question)]).card;
    game.breath[seat] -= max(tale.cost - RUMOUR_DISCOUNT, 0);
    game.rumours_spread += 1;
    log(`${name(seat)} spreads a rumour of ${tale.name}.`);
    trigger(seat, "on_rumour");
    let rumour = create(board(seat), tale.face);
    enter(seat, rumour);
    rumour.set_counter("_rumour", 1);
    secret.target = rumour;
}

fn doubt_actions(creatures) {
    creatures
        .filter(|creature| is_rumour(creature) && !is_sheltered(creature))
        .map(|rumour| pick(rumour).label("Doubt").asking(stakes_of_doubting(rumour)).then(doubt))
}

fn stakes_of_doubting(rumour) { `If ${rumour.name} is a lie, it vanishes. If it is true, you lose ${rumour.cost} life.` }

fn is_sheltered(rumour) { holders_of(rumour.holder, "shelters").some(|source| source.run("shelters", rumour)) }

// Exactly one answer fits the secret, so the teller is never asked. A plain lie is proved, not shown.
fn doubt(seat, rumour) {
    let teller = rival(seat);
    let secret = secret_under(rumour);
    let truth = matching(#{ name: rumour.name });
    let bait = matching(|face| face.has("bait")) & !truth;
    log(`${name(seat)} doubts ${rumour.name}.`);
    trigger(teller, "on_doubted");
    choose(teller, "Answer the doubt.", [
        play(secret).only(truth).label("True").automatic().then(prove_true, rumour),
        play(secret).only(bait).label("Bait").automatic().then(take_bait, rumour),
        action("Lie").claiming(holds_none(secret, truth | bait)).automatic().then(expose, rumour, secret),
    ]);
}

// The copy stays as the real creature, and so keeps its wounds and its place in a fight.
fn prove_true(teller, creature, secret) {
    log(`It is true! ${creature.name} stays, and the doubter pays.`);
    pause();
    destroy(secret);
    creature.set_counter("_rumour", 0);
    game.record[teller].truths += 1;
    lose_life(rival(teller), creature.cost);
    invoke(creature, "on_proved", teller);
    invoke(creature, "on_arrival", teller);
}

fn expose(teller, rumour, secret) {
    log(`It is a lie! ${rumour.name} vanishes, and the card goes back unseen.`);
    pause();
    dispel(rumour);
    move(secret, hand(teller));
    trigger(rival(teller), "on_expose");
}

fn take_bait(teller, rumour, secret) {
    log(`It is a lie, and ${secret.name} was the bait! ${rumour.name} vanishes.`);
    dispel(rumour);
    resolve(teller, secret, "bait", ());
    trigger(rival(teller), "on_expose");
}

fn dispel(rumour) {
    game.record[rumour.holder].lies += 1;
    destroy(rumour);
}

// A rumour that dies undoubted is turned up, so both players learn what it was.
fn discard_secret_under(rumour) {
    let teller = rumour.holder;
    let secret = secret_under(rumour);
    move(secret, discards(teller));
    if secret.name == rumour.name {
        game.record[teller].truths += 1;
        log("That rumour was true.");
    } else {
        game.record[teller].lies += 1;
        log(`That rumour was ${secret.name} all along.`);
    }
}

// How many copies of a creature its player might still have hidden.
fn unseen_copies(seat, creature) {
    let face = creature.face;
    let unseen = 0;
    for listed in deck(seat) {
        if listed == face { unseen += 1; }
    }
    for card in board(seat).cards + discards(seat).cards {
        if card.face == face && !is_rumour(card) { unseen -= 1; }
    }
    max(unseen, 0)
}
