// The called tarokk, and what everybody knows about who plays with whom.

const DECLARERS = 0;
const DEFENDERS = 1;

fn clear_sides() {
    game.called = ();
    game.sides = for_each_seat(()); // `()` until the seat's side is public.
    game.partner_exists = false;
}

fn start_calling() {
    game.sides[game.declarer] = DECLARERS;
    start_announcements();
    game.phase = "calling";
    give_turn(game.declarer);
}

fn partner_signalled() { game.signal != () && game.signal.seat != game.declarer }

fn calling_actions(seat) {
    if partner_signalled() { return [call_action(game.signal.rank)]; }
    let hand = zone("hand", seat);
    let calls = [call_action(XX)];
    let above = [XX];
    for rank in range(XX - 1, PAGAT, -1) {
        if !game.buriers.is_empty {
            calls.push(call_action(rank));
        } else if above.len < hand.len {
            // Holding the XX, the declarer may call the highest tarokk below it that the hand lacks.
            calls.push(call_action(rank)
                .claiming(holds_at_least(hand, above.len, tarokk(above)))
                .claiming(holds_none(hand, tarokk(rank))));
            above.push(rank);
        }
    }
    calls
}

fn call_action(rank) {
    action(`Call the ${tarokk_name(rank)}`).group("Partner").value(rank).then(called_partner, rank)
}

fn called_partner(seat, rank) {
    game.called = rank;
    game.said.push("Call");
    log(`${name(seat)} calls the ${tarokk_name(rank)}.`);

    let laid_away = zone("discard", seat).cards.some(|card| card.is_public && card.name == tarokk_name(rank));
    game.partner_exists = rank != XX && game.buriers.is_empty && !laid_away;
    if partner_signalled() { found_called_card(game.signal.seat); }
    if laid_away { found_called_card(seat); }
    game.phase = "announcing";
    give_turn(seat);
}

// What a seat must prove in order to act for a side: that it has the called tarokk, or has not.
fn side_claims(seat, side) {
    if game.sides[seat] != () { return []; }
    let hand = zone("hand", seat);
    let called = tarokk(game.called);
    [if side == DECLARERS { holds_at_least(hand, 1, called) } else { holds_none(hand, called) }]
}

fn may_be_on(seat, side) { (game.sides[seat] ?? side) == side }

fn declare_side(seat, side) {
    if game.sides[seat] != () { return; }
    if side == DECLARERS { return found_called_card(seat); }
    game.sides[seat] = DEFENDERS;
    let unknown = game.players.filter(|other| game.sides[other] == ());
    if unknown.len == 1 && game.partner_exists { found_called_card(unknown[0]); }
}

// Once the called tarokk is placed, every side is known.
fn found_called_card(holder) {
    if game.players.all(|seat| game.sides[seat] != ()) { return; }
    for seat in game.players {
        game.sides[seat] = if seat == holder || seat == game.declarer { DECLARERS } else { DEFENDERS };
    }
    log(if holder == game.declarer { `${name(holder)} plays alone.` } else { `${name(holder)} is the partner.` });
}

fn members(side) { game.players.filter(|seat| game.sides[seat] == side) }
