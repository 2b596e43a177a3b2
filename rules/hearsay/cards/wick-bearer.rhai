fn on_arrival(card, seat) { for secret in secrets(rival(seat)) { question(secret); } }
