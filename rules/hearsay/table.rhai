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
    switch game.phase {
        "mulligan" => "Keep your hand, or replace some of it.",
        "main" => `You have ${game.breath[seat]} breath: ${joined(main_choices(seat), "or")}.`,
        "defence" => `You would lose ${unblocked_power()} life: ${joined(defence_choices(seat), "or")}.`,
    }
}

fn main_choices(seat) {
    let choices = [];
    if game.breath[seat] > 0 && !hand(seat).is_empty { choices.push("play a card"); }
    if !rumour_actions(seat).is_empty { choices.push("spread a rumour"); }
    if !doubt_actions(enemies(seat)).is_empty { choices.push("doubt"); }
    if !attack_actions(seat).is_empty { choices.push("attack"); }
    choices + ["end your turn"]
}

fn defence_choices(seat) {
    let choices = [];
    if !free_blockers(seat).is_empty && !unblocked().is_empty { choices.push("block"); }
    if !secrets(seat).is_empty { choices.push("spring a trap if you have one"); }
    if !doubt_actions(attackers()).is_empty { choices.push("doubt"); }
    choices + ["go on"]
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
