fn power_bonus(card, friend) { if friend != card { 1 } }
