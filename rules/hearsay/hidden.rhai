// What card scripts do with hidden cards: oaths, questions, duels, looks and searches.

// Whether the seat chose to prove a claim about its hand. It reads "swears to hold <what>".
fn swears(seat, what, claim) {
    let sworn = choose(seat, `Swear that you hold ${what}? Your cards stay hidden.`, [
        action("Swear").claiming(claim).value(true),
        // Never automatic: a slow silence would then prove that the oath was true.
        action("Stay silent").value(false),
    ]).value;
    log(if sworn { `${name(seat)} proves that they hold ${what}.` } else { `${name(seat)} swears nothing.` });
    sworn
}

fn swears_to_hold(seat, kind) { swears(seat, `a ${kind}`, holds_at_least(hand(seat), 1, #{ kind: kind })) }

fn swears_to_lack(seat, kind) { swears(seat, `no ${kind}`, holds_none(hand(seat), #{ kind: kind })) }

// The answer stays on the secret as a counter, for both players to see.
fn question(secret) {
    let creatures = #{ kind: "creature" };
    let answer = choose(secret.holder, "Is this secret a creature?", [
        action("a creature").claiming(holds_only(secret, creatures)).automatic(),
        action("no creature").claiming(holds_none(secret, creatures)).automatic(),
    ]).label;
    secret.set_counter(answer, 1);
    log(`${name(secret.holder)} proves that ${described(secret)} is ${answer}.`);
}

fn described(secret) { if secret.target == () { "a set card" } else { `the card under ${secret.target.name}` } }

fn wins_duel(seat) {
    let won = hand(rival(seat)).is_empty || !hand(seat).is_empty && outbids(seat);
    let winner = if won { seat } else { rival(seat) };
    log(`${name(winner)} wins the duel.`);
    trigger(winner, "on_duel_won");
    won
}

// Neither stake is ever seen, and both players learn only who won.
fn outbids(challenger) {
    let prompt = `Duel! Stake a card to replace. The higher cost wins, and ${name(challenger)} wins a tie.`;
    let stakes = choose_all(seats(), prompt, |seat| [pick(hand(seat)).label("Stake")]).map(|answer| answer.card);
    let outcome = |own, other| if own.cost >= other.cost { 1 } else { 0 };
    let won = compare(stakes[challenger], stakes[rival(challenger)], outcome);
    for seat in seats() { replace_cards(seat, [stakes[seat]]); }
    won == 1
}

fn look_at_secret(seat, secret) {
    show(secret, seat);
    log(`${name(seat)} looks at ${described(secret)}.`);
}

fn look_at_hand(seat) {
    show(hand(rival(seat)), seat);
    log(`${name(seat)} looks at the hand of ${name(rival(seat))}.`);
    pause();
}

// The seat may find nothing, because the script cannot know what is left.
fn search_deck(seat, kind) {
    let deck = zone("deck", seat);
    show(deck, seat);
    let prompt = `Take a ${kind} from your deck.`;
    let take = play(deck).only(#{ kind: kind }).label("Take").asking(prompt);
    let found = choose(seat, prompt, [take, action("Take nothing")]);
    log(`${name(seat)} searches and takes ${if found.card == () { "nothing" } else { found.card.name }}.`);
    move(found.cards, hand(seat));
    shuffle(deck);
}
