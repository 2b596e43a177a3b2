// A match is a series of deals: bidding.rhai, then tricks.rhai, then scoring.rhai.

fn setup() {
    game.scores = [0, 0];
    game.bags = [0, 0];
    game.deals = 0;
    game.opener = random(4);
    new_deal();
}

// Each deal has a fresh pack, so cards that were never played are never shown.
fn new_deal() {
    for hand in zones("hand") { destroy(hand); }
    destroy(zone("last"));
    create(zone("deck"), all_faces());
    deal(zone("deck"), zones("hand"), 13);

    game.deals += 1;
    game.bids = [(), (), (), ()];
    game.tricks = [0, 0, 0, 0];
    game.broken = !option("break_spades");
    log(`Deal ${game.deals}. ${name(game.opener)} bids and leads first.`);
    start_turn(game.opener);
}

fn actions(seat) {
    if game.bids[seat] == () { bid_actions(seat) } else { card_actions(seat) }
}

fn tricks_in_a_deal() { if option("five_tricks") { 5 } else { 13 } }

fn team(seat) { seat % 2 }

fn partner(seat) { (seat + 2) % 4 }

fn team_name(side) { `${name(side)} and ${name(partner(side))}` }

fn total(numbers) { numbers.reduce(|sum, number| sum + (number ?? 0), 0) }

fn stats(seat) {
    let bid = game.bids[seat];
    [
        ["Bid", if bid == () { "–" } else { bid_label(bid) }],
        ["Tricks", game.tricks[seat]],
        ["Score", game.scores[team(seat)]],
        ["Bags", game.bags[team(seat)]],
    ]
}

fn status() {
    let spades = if game.broken { "" } else { " · spades not broken" };
    `Deal ${game.deals} of at most ${option("deals")} · ${option("target")} points win${spades}`
}

fn prompt(seat) {
    if game.bids[seat] == () { return "How many tricks will you take?"; }
    if zone("trick").is_empty { "Lead a card." } else { `Follow ${zone("trick")[0].suit} if you can.` }
}
