fn power_bonus(card, friend) { if friend == card && is_rumour(card) { 2 } }
