// Seats, the succession of deals, doubled rounds and the end of the match.

// A table that never plays a deal out must still come to an end.
const MOST_UNPLAYED_IN_A_ROW = 8;

fn draw_seats() {
    let waiting = seats();
    let order = [];
    while waiting.len > 1 { order.push(waiting.remove(random(waiting.len))); }
    set_seating(order + waiting);
}

fn start_sitting() {
    game.dealer = seats()[-1];
    game.balance = for_each_seat(0);
    game.deal = 1;
    game.last_deal = if !option("skiz_ending") { option("deals") };
    game.ending_called = false;
    game.doubled_rounds = []; // The last deal of each.
    game.unplayed = 0;
    new_deal();
}

fn new_deal() {
    for cards in zones("hand") + zones("discard") + [zone("last"), zone("talon")] { destroy(cards); }
    // With five at the table, the four seats after the dealer leave the dealer out.
    game.players = [next_seat(game.dealer)];
    while game.players.len < 4 { game.players.push(next_seat(game.players[-1])); }
    create(zone("talon"), all_faces());
    deal(zone("talon"), game.players.map(|seat| zone("hand", seat)), 9);
    log(`${name(game.dealer)} deals.`);

    game.watching_skiz = game.last_deal == () && (game.ending_called || game.deal > option("deals"));
    if game.watching_skiz { log("Whoever holds the Skíz in this deal will open the last round."); }
    clear_sides();
    clear_tricks();
    start_bidding();
}

// Doubled rounds that overlap multiply.
fn multiplier() { 2 ** game.doubled_rounds.filter(|last| last >= game.deal).len }

fn pay(payer, payee, points) {
    game.balance[payer] -= points * multiplier();
    game.balance[payee] += points * multiplier();
}

fn throw_in(reason) {
    game.doubled_rounds.push(game.deal + seat_count() - 1);
    game.unplayed += 1;
    go_on(`${reason} The next ${seat_count()} deals count double.`);
}

fn end_deal(summary) {
    assert(total(game.balance) == 0, "the settlements do not total zero");
    game.deal += 1;
    game.dealer = next_seat(game.dealer);
    go_on(summary);
}

fn go_on(summary) {
    log(summary);
    game.phase = "between deals";
    if game.unplayed == MOST_UNPLAYED_IN_A_ROW { return end_match("Too many deals in a row were not played."); }
    if game.last_deal != () && game.deal > game.last_deal { return end_match("The last deal is over."); }
    let answers = choose_all(seats(), summary, |seat| [action("Next deal"), action("Stop here")]);
    if answers.all(|answer| answer.label == "Stop here") { return end_match("All agree to stop."); }
    new_deal();
}

fn end_match(reason) {
    let best = game.balance.reduce(|most, points| max(most, points), 0);
    let winners = seats().filter(|seat| best > 0 && game.balance[seat] == best);
    finish(winners, reason);
}

fn ending_actions() {
    if game.last_deal != () || game.ending_called || game.watching_skiz { return []; }
    [action("Call the Skíz's round").then(called_ending)]
}

fn called_ending(seat) {
    game.ending_called = true;
    log(`${name(seat)} calls the Skíz's round.`);
    give_turn(seat);
}

// Play goes on until the holder deals, and then once round the table.
fn fix_last_deal(holder) {
    let wait = (game.players.index_of(holder) + 1) % seat_count();
    game.last_deal = game.deal + wait + seat_count() - 1;
    log(`${name(holder)} had the Skíz, so deal ${game.last_deal} is the last.`);
}
