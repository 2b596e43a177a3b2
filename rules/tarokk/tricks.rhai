// The nine tricks, and a tally of what the settlement needs.

fn clear_tricks() {
    game.taken = for_each_seat(#{ tricks: 0, points: 0, kings: 0, honours: 0 });
    game.lacks = for_each_seat([]); // The suits that each seat has proved it is out of.
    game.tarokks_played = for_each_seat(0);
    game.honours = #{}; // By name: who played it, and to which trick.
    game.trick = 1;
}

fn start_tricks() {
    game.phase = "tricks";
    // Or an honour played from another place would show that the one set aside is still to come.
    if game.signal?.invitation == true { shuffle(zone("hand", game.signal.seat)); }
    game.pagat_bound = announced(DECLARERS, ULTIMO) || announced(DEFENDERS, ULTIMO);
    give_turn(game.players[0]);
}

// The suits that a follower must play if it can, in order.
fn owed_suits() {
    let led = zone("trick")[0].suit;
    if led == TRUMPS { [TRUMPS] } else { [led, TRUMPS] }
}

// Follow suit; or prove you cannot and play a tarokk; or prove you can do neither.
// Nothing is proved twice, and nothing in the last trick.
fn card_actions(seat) {
    let hand = zone("hand", seat);
    let any_card = play(hand).then(played);
    if hand.len == 1 { return [any_card.automatic()]; }
    if zone("trick").is_empty { return guarding_pagat(seat, any_card); }

    let moves = [];
    for suit in owed_suits() {
        if suit in game.lacks[seat] { continue; }
        let following = any_card.only(#{ suit: suit });
        moves += if suit == TRUMPS { guarding_pagat(seat, following) } else { [following] };
        any_card = any_card.claiming(holds_none(hand, #{ suit: suit }));
    }
    moves + [any_card]
}

// A side that announced the ultimo must keep the Pagát until it is forced out.
fn guarding_pagat(seat, move) {
    if !game.pagat_bound { return [move]; }
    let pagat = matching(tarokk(PAGAT));
    let moves = [move.only(!pagat)];
    for side in [DECLARERS, DEFENDERS] {
        if may_be_on(seat, side) && !announced(side, ULTIMO) {
            moves.push(proving(move.only(pagat), side_claims(seat, side)));
            // Whoever is forced lacks the called tarokk as well. One claim serves both cases, and hides which it is.
            if side == DEFENDERS { return moves; }
        }
    }
    if zone("trick").is_empty { return moves; }
    moves + [move.only(pagat).claiming(holds_none(zone("hand", seat), matching(TAROKKS) & !pagat))]
}

fn played(seat, card) {
    let trick = zone("trick");
    if !trick.is_empty { note_lacks(seat, card); }
    if trick.is_empty || beats(card, game.best) {
        game.best = card.face;
        game.taker = seat;
    }
    move(card, trick);
    if card.suit == TRUMPS { note_tarokk(seat, card); }
    if trick.len == 4 { end_trick(); } else { give_turn(next_player(seat)); }
}

fn note_lacks(seat, card) {
    for suit in owed_suits() {
        if suit == card.suit { return; }
        if suit !in game.lacks[seat] { game.lacks[seat].push(suit); }
    }
}

fn note_tarokk(seat, card) {
    game.tarokks_played[seat] += 1;
    if card.rank == game.called { found_called_card(seat); }
    if card.rank == PAGAT { game.pagat_bound = false; }
    if card.kind == "honour" { game.honours[card.name] = #{ seat: seat, trick: game.trick }; }
}

fn end_trick() {
    let taken = game.taken[game.taker];
    taken.tricks += 1;
    for card in zone("trick") {
        taken.points += card.points;
        if card.kind == "king" { taken.kings += 1; }
        if card.kind == "honour" { taken.honours += 1; }
    }
    game.taken[game.taker] = taken;
    log(`${name(game.taker)} takes trick ${game.trick} with the ${game.best.name}.`);
    pause();
    destroy(zone("last"));
    move(zone("trick"), zone("last"));

    if game.trick == 9 { return settle(); }
    game.trick += 1;
    give_turn(game.taker);
}
