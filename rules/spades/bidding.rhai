const NIL = 0;

fn bid_label(bid) { if bid == NIL { "Nil" } else { `${bid}` } }

fn bid_actions(seat) {
    let bids_last = next_seat(seat) == game.opener;
    let barred = if bids_last && option("uneven_bids") { tricks_in_a_deal() - total(game.bids) };
    let bids = [];
    for bid in NIL..=tricks_in_a_deal() {
        if bid != barred { bids.push(action(bid_label(bid)).group("Bid").value(bid).then(made_bid, bid)); }
    }
    bids
}

fn made_bid(seat, bid) {
    game.bids[seat] = bid;
    log(`${name(seat)} bids ${bid_label(bid)}.`);
    end_turn();
}
