fn extra_rumour(card) {}
