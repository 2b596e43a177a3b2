// What the players read.

fn stats(seat) { [["Life", game.life[seat]], ["Breath", game.breath[seat]]] }

fn status() {
    switch game.phase {
        "mulligan" => `${name(game.active)} goes first.`,
        "main" => `Turn ${round()} for ${name(game.active)}.`,
        "defence" => `${name(game.active)} attacks: ${unblocked_power()} damage is unblocked.`,
    }
}

fn prompt(seat) {
    if game.phase == "defence" { return `${unblocked_power()} damage is coming. ${defence_advice(seat)}`; }
    let rumour = if rumour_actions(seat).is_empty { "" } else { ", spread a rumour" };
    `You have ${game.breath[seat]} breath. Play cards${rumour}, then attack or end your turn.`
}

fn defence_advice(seat) {
    let ways = ["Block"];
    if !secrets(seat).is_empty { ways.push("spring a trap"); }
    if !doubt_actions(attackers()).is_empty { ways.push("doubt a rumour"); }
    `${joined(ways + ["let it through"], "or")}.`
}

fn card_values(card) {
    if card.zone.name == "board" { #{ power: power(card), health: max(health(card), 0) } }
}

fn badges(card) {
    if card.zone.name == "tales" { return [`${unseen_copies(card.holder, card)} unseen`]; }
    if card.zone.name != "board" { return; }
    let badges = [];
    if is_rumour(card) { badges.push("Rumour"); }
    if card.holder == game.active && !is_ready(card) { badges.push("New"); }
    badges
}

fn counted(count, noun) { `${if count == 0 { "no" } else { count }} ${noun}${if count == 1 { "" } else { "s" }}` }

fn aimed_at(target) { if target == () { "" } else { ` on ${target.name}` } }

fn listed(cards) { joined(cards.map(|card| card.name), "and") }

fn joined(words, conjunction) {
    let text = words[0];
    for place in 1..words.len {
        text += if place == words.len - 1 { ` ${conjunction} ` } else { ", " };
        text += words[place];
    }
    text
}
