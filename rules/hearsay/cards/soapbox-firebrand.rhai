fn power_bonus(card, friend) { if friend != card && friend.turned { 1 } }
