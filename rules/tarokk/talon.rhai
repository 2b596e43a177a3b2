// The talon, the discards, and the chance to throw the deal in.

// For each bid, the cards that go to the declarer and then to the three seats after.
const TALON_SHARES = [[3, 1, 1, 1], [2, 2, 1, 1], [1, 2, 2, 1], [0, 2, 2, 2]];

fn exchange() {
    game.phase = "talon";
    if game.signal?.invitation == true { set_honour_aside(game.signal.seat); }
    for seat in players_from(game.declarer) { draw(zone("talon"), zone("hand", seat), talon_share(seat)); }
    if game.on_trial && !proves_an_honour(game.declarer) { return lose_trial(); }

    let drawers = game.players.filter(|seat| talon_share(seat) > 0);
    choose_all(drawers, "Lay away as many cards as you drew.", |seat| [discard_action(seat)]);
    for seat in game.players { move(zone("aside", seat), zone("hand", seat)); }
    report_discards(drawers);

    let answers = choose_all(game.players, "Play this deal?", |seat| throw_in_actions(seat));
    for (answer, place) in answers {
        if answer.value != () { return throw_in(`${name(game.players[place])} throws in with ${answer.value}.`); }
    }
    start_calling();
}

fn talon_share(seat) { TALON_SHARES[game.bid - 1][players_from(game.declarer).index_of(seat)] }

// An inviter's duty depends on the honour held before the talon. The discard shuffles the hand, so that
// card waits outside it, still hidden, and can be spoken of later.
fn set_honour_aside(seat) {
    let question = "Which honour did you invite with? If it is the Pagát, you must announce the ultimo.";
    let answer = choose(seat, question, [pick(zone("hand", seat)).only(HONOURS).label("Set aside")]);
    game.signal.honour = answer.card;
    move(answer.card, zone("aside", seat));
}

fn proves_an_honour(seat) {
    let hand = zone("hand", seat);
    let answer = choose(seat, "You bid after three passes. Have you an honour now?", [
        action("I have an honour").claiming(holds_at_least(hand, 1, HONOURS)).value(true).automatic(),
        action("I have no honour").claiming(holds_none(hand, HONOURS)).value(false).automatic(),
    ]);
    answer.value
}

fn lose_trial() {
    for seat in players_from(game.declarer).extract(1) { pay(game.declarer, seat, game.bid); }
    game.unplayed += 1;
    end_deal(`${name(game.declarer)} has no honour, and pays ${game.bid * multiplier()} to each player.`);
}

fn discard_action(seat) {
    let kept = matching(KINGS) | matching(HONOURS);
    if game.signal?.seat == seat { kept = kept | matching(tarokk(game.signal.rank)); }
    pick(zone("hand", seat)).count(talon_share(seat)).only(!kept).label("Discard").then(discarded)
}

fn discarded(seat, cards) { move(cards, zone("discard", seat)); }

// Sets `game.buriers`: the seats, other than the declarer, that may have laid away a tarokk.
fn report_discards(drawers) {
    let others = drawers.filter(|seat| seat != game.declarer);
    if seat_count() == 4 {
        game.buriers = [];
        for seat in others {
            if report(seat, zone("discard", seat).cards, `${name(seat)}'s discard`) > 0 { game.buriers.push(seat); }
        }
    } else {
        // The idle dealer looks at the three discards together, and so gives nobody away.
        let cards = others.reduce(|all, seat| all + zone("discard", seat).cards, []);
        show(cards, game.dealer);
        game.buriers = if report(game.dealer, cards, "The other three players' discard") > 0 { others } else { [] };
    }
    if game.declarer in drawers { expose_tarokks(game.declarer); }
}

// The seat says how many of the cards are tarokks. Only the true number can be proved.
fn report(seat, cards, whose) {
    let answers = [];
    for tarokks in 0..=cards.len {
        let answer = action(counted(tarokks, "tarokk")).value(tarokks).automatic();
        if tarokks > 0 { answer = answer.claiming(holds_at_least(cards, tarokks, TAROKKS)); }
        if tarokks < cards.len { answer = answer.claiming(holds_at_least(cards, cards.len - tarokks, SUIT_CARDS)); }
        answers.push(answer);
    }
    let tarokks = choose(seat, "How many tarokks were laid away?", answers).value;
    if tarokks > 0 { log(`${whose} holds ${counted(tarokks, "tarokk")}.`); }
    tarokks
}

fn expose_tarokks(seat) {
    let discard = zone("discard", seat);
    let tarokks = report(seat, discard.cards, "The declarer's discard");
    if tarokks == 0 { return; }
    let turn_up = play(discard).count(tarokks).only(TAROKKS).label("Turn up").automatic();
    for card in choose(seat, "Turn up the tarokks that you laid away.", [turn_up]).cards {
        log(`${name(seat)} laid away the ${card.name}.`);
    }
}

// Every seat is asked, whatever it holds, so that playing on tells the others nothing.
fn throw_in_actions(seat) {
    let hand = zone("hand", seat);
    [
        action("Play on"),
        action("Throw in (four kings)").value("all four kings").claiming(holds_at_least(hand, 4, KINGS)),
        // No tarokk at all, or only the Pagát, the XXI or both.
        action("Throw in (too few tarokks)").value("too few tarokks")
            .claiming(holds_none(hand, matching(SMALL_TAROKKS) | matching(tarokk(SKIZ))))
            .claiming(holds_none(zone("discard", seat), TAROKKS)),
    ]
}
