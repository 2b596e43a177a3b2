fn shelters(card, friend) { friend != card }
