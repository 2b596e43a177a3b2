// What the players read.

fn stats(seat) { [["Life", game.life[seat]], ["Breath", game.breath[seat]]] }

fn status() {
    switch game.phase {
        "mulligan" => `${name(game.active)} goes first.`,
        "main" => `Turn ${round()} for ${name(game.active)}.`,
        "defence" => `${name(game.active)} attacks.`,
    }
}

fn prompt(seat) {
    switch game.phase {
        "mulligan" => "Keep your hand, or pick cards to replace. You start with little breath, so cheap cards help.",
        "main" => `You have ${game.breath[seat]} breath to spend.`,
        "defence" => threat(),
    }
}

fn threat() {
    let power = unblocked_power();
    if power == 0 { "Nothing gets through." } else { `You would lose ${power} life.` }
}

fn card_values(card) {
    if card.zone.name == "board" { #{ power: power(card), health: max(health(card), 0) } }
}

fn badges(card) {
    if card.zone.name == "tales" { return [`${unseen_copies(card.holder, card)} unseen`]; }
    if card.zone.name != "board" { return; }
    let badges = [];
    if is_rumour(card) { badges.push("Rumour"); }
    if card.turned { badges.push(if card.holder == game.active { "Attacks" } else { "Resting" }); }
    if card.holder == game.active && !is_ready(card) { badges.push("New"); }
    badges
}

fn counted(count, noun) { `${if count == 0 { "no" } else { count }} ${noun}${if count == 1 { "" } else { "s" }}` }

fn aimed_at(target) { if target == () { "" } else { ` on ${target.name}` } }

fn listed(cards) {
    let words = cards.map(|card| card.name);
    let text = words[0];
    for place in 1..words.len {
        text += if place == words.len - 1 { " and " } else { ", " };
        text += words[place];
    }
    text
}
