fn power_bonus(card, friend) { if friend == card && !set_cards(card.holder).is_empty { 2 } }
