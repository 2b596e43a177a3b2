// Advice for bots. A move has a rank, and each rank doubles its weight, so a bot doubts first, then
// spends its breath on the dearest cards, and attacks last.

const NEVER = -1;
const PASS = 4;
const SPEND = 13;
const AT_ONCE = 30;

fn hint(seat, move) {
    let rank = switch move.label {
        "Play" => play_rank(seat, move.card, move.cards.get(1)),
        "Set face down" => set_rank(seat, move.card),
        "Spread a rumour" => rumour_rank(seat, move.card),
        "Name" => tale_rank(seat, move.card),
        "Doubt" => doubt_rank(seat, move.card),
        "Attack" => attack_rank(seat, move.cards),
        "Block" => block_rank(seat, move.cards[0], move.cards[1]),
        "Spring" => spring_rank(seat, move.card, move.cards.get(1)),
        "Replace" => PASS + move.cards.reduce(|sum, card| sum + if card.cost > 4 { 3 } else { -4 }, 0),
        "Target" => if move.card.zone.name == "board" { worth(move.card) } else { secret_rank(move.card) },
        "Stake" | "Take" | "Discard" => 2 * move.card.cost,
        "Swear" => AT_ONCE,
        "Take nothing" => NEVER,
        _ => PASS,
    };
    if rank < 0 { 0 } else { 2 ** min(rank, AT_ONCE) }
}

fn worth(creature) { power(creature) + max(health(creature), 0) + if creature.text == "" { 0 } else { 1 } }

fn spend_rank(cost) { SPEND + 2 * cost }

// A card's script may say with `appeal` how much it would gain now. It is kept unless that beats its cost.
fn appeal_of(seat, card, target) {
    if !card.has("appeal") { return if target == () { 2 * card.cost + 1 } else { worth(target) }; }
    if target == () { card.run("appeal", seat) } else { card.run("appeal", seat, target) }
}

fn damage_appeal(target, amount) { if health(target) <= amount { worth(target) } else { amount / 2 } }

fn sweep_appeal(targets, amount) { targets.reduce(|sum, target| sum + damage_appeal(target, amount), 0) }

fn play_rank(seat, card, target) {
    if card.kind == "creature" { return spend_rank(card.cost); }
    let appeal = appeal_of(seat, card, target);
    if appeal <= 0 { NEVER } else if appeal <= card.cost { 0 } else { SPEND + appeal }
}

fn set_rank(seat, card) {
    if card.kind == "trap" { spend_rank(1) } else if card.cost > game.breath[seat] { SPEND - 3 } else { NEVER }
}

fn spring_rank(seat, trap, target) {
    let cover = if trap.target == () { 0 } else { worth(trap.target) };
    let gain = appeal_of(seat, trap, target) - cover + if is_doomed(seat) { 10 } else { 0 };
    if gain >= 4 { SPEND + gain } else { 0 }
}

fn is_doomed(seat) { game.phase == "defence" && unblocked_power() >= game.life[seat] }

fn attack_rank(seat, creatures) {
    let blockers = free_blockers(rival(seat));
    if sure_damage(creatures, blockers.len) >= game.life[rival(seat)] { return AT_ONCE; }
    let merit = 3 * max(creatures.len - blockers.len, 0);
    for creature in creatures { merit += attack_merit(creature, blockers); }
    if sure_damage(enemies(seat), board(seat).len - creatures.len) >= game.life[seat] { merit -= 8; }
    min(PASS + merit, SPEND - 1)
}

// What gets through if the strongest attackers are blocked.
fn sure_damage(attackers, blockers) {
    if attackers.len <= blockers { return 0; }
    let powers = attackers.map(|attacker| power(attacker));
    powers.sort();
    powers.truncate(powers.len - blockers);
    powers.reduce(|sum, power| sum + power, 0)
}

// An attack is as good as the worst block that it could meet.
fn attack_merit(creature, blockers) {
    let flies = has_keyword(creature, "Flying");
    let merit = 3;
    for blocker in blockers {
        if !flies || has_keyword(blocker, "Flying") { merit = min(merit, 2 + trade(creature, blocker) / 2); }
    }
    merit
}

// What a fight costs the other creature, less what it costs this one.
fn trade(own, other) {
    let own_power = power(own);
    let own_health = health(own);
    let other_power = power(other);
    let other_health = health(other);
    let kills = own_power >= other_health || own.keywords == "Deadly";
    let dies = other_power >= own_health || other.keywords == "Deadly";
    let gain = if kills { other_power + other_health } else { own_power / 2 };
    gain - if dies { own_power + own_health } else { other_power / 2 }
}

fn block_rank(seat, blocker, attacker) {
    let saved = power(attacker);
    let urgency = if is_doomed(seat) { 12 + saved } else { 6 * saved / game.life[seat] };
    PASS + 1 + 2 * (trade(blocker, attacker) + urgency)
}

fn score(seat) { max(min(standing(seat) - standing(rival(seat)), 100), -100) }

fn standing(seat) {
    let creatures = friends(seat).reduce(|sum, creature| sum + worth(creature), 0);
    2 * game.life[seat] + min(game.life[seat], 8) + 2 * creatures + 4 * hand(seat).len + 6 * set_cards(seat).len
}

fn rate_card(face) {
    let rarity = ["common", "uncommon", "rare", "legendary"].index_of(face.rarity);
    let role = if face.kind == "creature" { 4 } else if face.aim == "enemy" { 3 } else { 0 };
    role + rarity - abs(face.cost - 3)
}
