fn on_arrival(card, seat) {
    let choices = secrets(rival(seat)).cards;
    with_target(seat, "Pick a secret to look at.", choices, |secret| look_at_secret(seat, secret));
}
