fn effect(card, seat) {
    let held = hand(rival(seat));
    if held.is_empty { return; }
    look_at_hand(seat);
    let card = choose(seat, "Discard a card from your rival's hand.", [play(held).label("Discard")]).card;
    move(card, discards(rival(seat)));
    log(`${name(rival(seat))} discards ${card.name}.`);
}

fn appeal(card, seat) { min(2 * hand(rival(seat)).len, 4) }
