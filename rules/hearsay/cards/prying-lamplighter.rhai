fn on_arrival(card, seat) {
    with_target(seat, "Pick a secret to look at.", secrets(rival(seat)).cards, |secret| look_at_secret(seat, secret));
}
