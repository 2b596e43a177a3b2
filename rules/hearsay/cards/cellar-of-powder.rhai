fn effect(card, seat) { for attacker in attackers() { damage(attacker, 2); } }

fn appeal(card, seat) { sweep_appeal(attackers(), 2) }
