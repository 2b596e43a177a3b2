// Each rule is a pair of actions: obey it, or prove that you cannot.
fn card_actions(seat) {
    let hand = zone("hand", seat);
    let any_card = play(hand).then(played);
    let wanted = if !zone("trick").is_empty {
        matching(#{ suit: zone("trick")[0].suit })
    } else if !game.broken {
        !matching(#{ suit: TRUMPS })
    } else {
        return [any_card];
    };
    [any_card.only(wanted), any_card.claiming(holds_none(hand, wanted))]
}

fn played(seat, card) {
    let trick = zone("trick");
    if trick.is_empty || beats(card, game.best) {
        game.best = card.face;
        game.taker = seat;
    }
    move(card, trick);
    if card.suit == TRUMPS && !game.broken {
        game.broken = true;
        log("Spades are broken.");
    }
    if trick.len == 4 { end_trick(); } else { end_turn(); }
}

fn end_trick() {
    game.tricks[game.taker] += 1;
    log(`${name(game.taker)} takes the trick with the ${game.best.name}.`);
    pause();
    destroy(zone("last"));
    move(zone("trick"), zone("last"));
    if total(game.tricks) == tricks_in_a_deal() { end_deal(); } else { start_turn(game.taker); }
}
