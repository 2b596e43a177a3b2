fn effect(card, seat) { for enemy in enemies(seat) { damage(enemy, 3); } }

fn appeal(card, seat) { sweep_appeal(enemies(seat), 3) }
