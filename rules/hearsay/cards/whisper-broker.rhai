fn power_bonus(card, friend) { if is_rumour(friend) { 1 } }
