fn effect(card, seat, target) { if wins_duel(seat) { slay(target); } else { damage(target, 2); } }
