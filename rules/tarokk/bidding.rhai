// The auction. A bid's number is also what the game is worth.

const THREE = 1;
const TWO = 2;
const SOLO = 4;
const BID_NAMES = ["Three", "Two", "One", "Solo"];

fn bid_name(bid) { BID_NAMES[bid - 1] }

fn start_bidding() {
    game.phase = "bidding";
    game.bid = 0;
    game.held = false;
    game.declarer = (); // The highest bidder so far.
    game.bidders = [];
    game.passed = [];
    game.signal = (); // The tarokk promised by an invitation or a yielded game.
    give_turn(game.players[0]);
}

// A seat that has bid before may hold the last bid, unless that was itself a hold.
fn lowest_bid(seat) { if seat in game.bidders && !game.held { game.bid } else { game.bid + 1 } }

// After three passes the last seat may bid with no honour, hoping for one from the talon.
fn bids_on_trial() { game.passed.len == 3 && game.bid == 0 }

fn bidding_actions(seat) {
    let moves = [];
    for bid in lowest_bid(seat)..=SOLO { moves.push(bid_action(seat, bid).group("Bid").value(bid)); }
    moves + [pass_action(seat).group("Bid")]
}

fn bid_action(seat, bid) {
    let hand = zone("hand", seat);
    let label = if bid == game.bid { "Hold" } else { bid_name(bid) };
    let claims = [];
    if seat !in game.bidders && !bids_on_trial() { claims.push(holds_at_least(hand, 1, HONOURS)); }
    let invited = invited_tarokk(seat, bid);
    if invited != () {
        label += ` (invite with the ${tarokk_name(invited)})`;
        claims.push(holds_at_least(hand, 1, tarokk(invited)));
    }
    proving(action(label), claims).then(made_bid, bid)
}

// The auction's first jump of one step promises the XIX, or of two steps the XVIII.
fn invited_tarokk(seat, bid) {
    let jump = bid - lowest_bid(seat);
    if jump in [1, 2] && game.signal == () && !bids_on_trial() { XX - jump }
}

// Opening Three and then leaving the game to the only other bidder's Two is a promise too.
fn pass_action(seat) {
    let yields = game.bid == TWO && !game.held && game.bidders.len == 2 && seat == game.bidders[0];
    if !yields { return action("Pass").then(passed); }
    let hand = zone("hand", seat);
    action("Pass (yield with the XX)")
        .claiming(holds_at_least(hand, 1, tarokk(XX)))
        .claiming(holds_at_least(hand, 1, HIGH_HONOURS))
        .then(yielded)
}

fn made_bid(seat, bid) {
    log(`${name(seat)} ${if bid == game.bid { "holds" } else { "bids" }} ${bid_name(bid)}.`);
    let invited = invited_tarokk(seat, bid);
    if invited != () {
        game.signal = #{ seat: seat, rank: invited, invitation: true };
        log(`The jump is an invitation: ${name(seat)} has the ${tarokk_name(invited)}.`);
    }
    game.on_trial = bids_on_trial();
    game.held = bid == game.bid;
    game.bid = bid;
    game.declarer = seat;
    if seat !in game.bidders { game.bidders.push(seat); }
    next_bidder(seat);
}

fn yielded(seat) {
    game.signal = #{ seat: seat, rank: XX, invitation: false };
    log(`${name(seat)} yields the game, and so has the XX and a high honour.`);
    passed(seat);
}

fn passed(seat) {
    game.passed.push(seat);
    log(`${name(seat)} passes.`);
    next_bidder(seat);
}

fn next_bidder(after) {
    for seat in players_from(next_player(after)) {
        if seat != game.declarer && seat !in game.passed && lowest_bid(seat) <= SOLO { return give_turn(seat); }
    }
    if game.declarer == () { return throw_in("All four passed."); }
    log(`${name(game.declarer)} is declarer in a game of ${bid_name(game.bid)}.`);
    exchange();
}
