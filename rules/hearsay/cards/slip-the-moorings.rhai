fn effect(card, seat, target) { send_back(target); }

fn appeal(card, seat, target) { worth(target) - 3 }
