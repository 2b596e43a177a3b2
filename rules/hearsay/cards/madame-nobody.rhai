fn shelters(card, friend) { if friend != card { 1 } }
