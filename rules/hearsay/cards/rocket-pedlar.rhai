fn on_death(face, seat) { for enemy in enemies(seat) { damage(enemy, 2); } }
