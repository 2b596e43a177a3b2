fn effect(card, seat) { for attacker in attackers() { weaken(attacker, 2); } }

fn appeal(card, seat) { 2 * attackers().len }
