fn strength(seat) { friends(seat).reduce(|most, friend| max(most, power(friend)), 0) }

fn effect(card, seat, target) { damage(target, strength(seat)); }

fn appeal(card, seat, target) { damage_appeal(target, strength(seat)) }
