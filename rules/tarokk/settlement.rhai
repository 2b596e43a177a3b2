// Counting a deal and paying for it.

fn settle() {
    game.phase = "settling";
    // A called tarokk that nobody played lies in a discard.
    found_called_card(game.declarer);
    for discard in zones("discard") { reveal(discard); }
    let hauls = [haul_of(DECLARERS), haul_of(DEFENDERS)];
    assert(hauls[0].points + hauls[1].points == 94, "the card points do not total 94");
    assert(hauls[0].tricks + hauls[1].tricks == 9, "there were not nine tricks");

    let items = reckon(game.bid, game.stakes, hauls);
    for item in items { log(`${item.what}: ${item.points * multiplier()} to ${side_name(item.side)}.`); }
    let sum = net(items);
    for (defender, place) in members(DEFENDERS) {
        let declarers = members(DECLARERS);
        pay(defender, declarers[place % declarers.len], sum);
    }
    claim_undeclared_tarokks();

    game.unplayed = 0;
    if game.watching_skiz { fix_last_deal(game.honours["Skíz"].seat); }
    let verb = if sum >= 0 { "pays" } else { "receives" };
    end_deal(`The declarer's side has ${hauls[0].points} of 94 points. Each defender ${verb} ${abs(sum) * multiplier()}.`);
}

fn side_name(side) { if side == DECLARERS { "the declarer's side" } else { "the defenders" } }

// What a side brought home. `pagat` is 1 if its Pagát took the last trick, and -1 if it was beaten there.
fn new_haul(points, tricks, rest) {
    #{ points: points, tricks: tricks, kings: 0, honours: 0, pagat: 0, caught_xxi: false } + rest
}

fn haul_of(side) {
    let result = new_haul(0, 0, #{});
    for seat in members(side) {
        for key in game.taken[seat].keys() { result[key] += game.taken[seat][key]; }
    }
    // Every discard but the declarer's counts for the defenders, even the partner's.
    for seat in game.players {
        if (seat == game.declarer) != (side == DECLARERS) { continue; }
        for card in zone("discard", seat) { result.points += card.points; }
    }
    let pagat = game.honours["Pagát"];
    if pagat.trick == 9 && game.sides[pagat.seat] == side {
        result.pagat = if game.taker == pagat.seat { 1 } else { -1 };
    }
    let skiz = game.honours["Skíz"];
    let xxi = game.honours["XXI"];
    result.caught_xxi = skiz.trick == xxi.trick && game.sides[skiz.seat] == side && game.sides[xxi.seat] != side;
    result
}

fn achieved(side, haul, figure) {
    switch figure {
        "Game" => haul.points >= if side == DECLARERS { 48 } else { 47 },
        "Trull" => haul.honours == 3,
        "Four kings" => haul.kings == 4,
        "Double game" => haul.points >= 71,
        "Volát" => haul.tricks == 9,
        "Pagát ultimo" => haul.pagat == 1,
        "XXI catch" => haul.caught_xxi,
    }
}

// Announcing a figure doubles this.
fn silent_value(figure, bid) {
    switch figure {
        "Game" => bid,
        "Trull" | "Four kings" => 1,
        "Double game" => 2 * bid,
        "Volát" => 3 * bid,
        "Pagát ultimo" => 5,
        "XXI catch" => 21,
    }
}

// Everything that a deal pays for, as items `#{ what, side, points }`. `stakes[0]` is the game.
fn reckon(bid, stakes, hauls) {
    let items = [];
    for stake in stakes {
        // A game that nobody doubled is reckoned with the silent figures, which may replace it.
        if stake.figure != GAME || stake.kontras > 0 { items.push(stake_item(bid, stake, hauls[stake.side])); }
    }
    for (haul, side) in hauls {
        let said = stakes.filter(|stake| stake.side == side && stake.figure != GAME).map(|stake| stake.figure);
        for figure in silent_figures(side, haul, said, stakes[0].kontras > 0) {
            items.push(#{ what: figure, side: side, points: silent_value(figure, bid) });
        }
        if haul.pagat == -1 && ULTIMO !in said {
            items.push(#{ what: "Pagát beaten in the last trick", side: 1 - side, points: silent_value(ULTIMO, bid) });
        }
    }
    items
}

fn stake_item(bid, stake, haul) {
    let made = achieved(stake.side, haul, stake.figure);
    let value = silent_value(stake.figure, bid) * if stake.figure == GAME { 1 } else { 2 };
    #{
        what: `${stake_name(stake)}, ${if made { "made" } else { "lost" }}`,
        side: if made { stake.side } else { 1 - stake.side },
        points: value * 2 ** stake.kontras,
    }
}

// The figures that a side is paid for without having announced them.
fn silent_figures(side, haul, said, game_doubled) {
    let figures = [ULTIMO, CATCH];
    if !achieved(side, haul, VOLAT) { figures += [TRULL, FOUR_KINGS]; }
    // Of these only the best one counts, and announcing one gives up those below it.
    for figure in [VOLAT, DOUBLE, GAME] {
        if figure in said || (figure == GAME && game_doubled) { break; }
        if achieved(side, haul, figure) {
            figures.insert(0, figure);
            break;
        }
    }
    figures.filter(|figure| figure !in said && achieved(side, haul, figure))
}

// What each defender owes; less than zero if the defenders won.
fn net(items) { total(items.map(|item| if item.side == DECLARERS { item.points } else { -item.points })) }

// Eight or nine tarokks that were not declared may still be claimed, from a partner only.
fn claim_undeclared_tarokks() {
    for seat in game.players {
        let tarokks = game.tarokks_played[seat];
        let partners = members(game.sides[seat]).filter(|other| other != seat);
        if tarokks < 8 || seat in game.counted || partners.is_empty { continue; }
        let question = `Claim for your ${tarokks} tarokks from your own side? It is polite only after a win.`;
        if choose(seat, question, ["Claim", "Let it go"]) != "Claim" { continue; }
        for partner in partners { pay(partner, seat, count_value(tarokks)); }
        log(`${name(seat)} claims for ${tarokks} undeclared tarokks.`);
    }
}
