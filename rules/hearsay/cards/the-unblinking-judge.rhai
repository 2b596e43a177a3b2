fn on_arrival(card, seat) {
    for secret in secrets(rival(seat)) { look_at_secret(seat, secret); }
    gain_life(seat, 4);
}
