// What the table shows.

fn stats(seat) {
    let lines = [["Score", game.balance[seat]]];
    if role(seat) != () { lines.push(["Role", role(seat)]); }
    if game.phase == "tricks" && seat in game.players {
        lines += [["Tricks", game.taken[seat].tricks], ["Points", game.taken[seat].points]];
    }
    lines
}

fn role(seat) {
    if seat !in game.players { return "Sits out"; }
    if game.phase == "bidding" {
        if seat in game.passed { return "Passed"; }
        return if seat == game.declarer { `Bids ${bid_name(game.bid)}` };
    }
    if seat == game.declarer { return "Declarer"; }
    if game.sides[seat] != () { ["Partner", "Defender"][game.sides[seat]] }
}

fn stake_name(stake) {
    if stake.kontras == 0 { stake.figure } else { `${stake.figure} (${KONTRAS[stake.kontras - 1].to_lower()})` }
}

fn status() {
    if game.phase == "between deals" { return "The deal is over"; }
    let line = `Deal ${game.deal}`;
    if game.last_deal != () { line += ` of ${game.last_deal}`; }
    if multiplier() > 1 { line += ` · counts ×${multiplier()}`; }
    if game.bid > 0 { line += ` · ${bid_name(game.bid)}`; }
    if game.called == () { return line; }

    line += ` · the ${tarokk_name(game.called)} is called`;
    for stake in game.stakes {
        if stake.figure == GAME && stake.kontras == 0 { continue; }
        line += ` · ${stake_name(stake)}${if stake.side == DEFENDERS { " by the defenders" } else { "" }}`;
    }
    line
}

fn prompt(seat) {
    switch game.phase {
        "bidding" if bids_on_trial() => "Bid or pass. You may bid with no honour, but you lose unless you draw one.",
        "bidding" if seat in game.bidders => "Will you go on bidding?",
        "bidding" => "Bid or pass. To bid you need an honour: the Skíz, the XXI or the Pagát.",
        "calling" => "Call a tarokk. Whoever holds it is your partner.",
        "announcing" => announcing_prompt(seat),
        "tricks" if zone("trick").is_empty => "Lead a card.",
        "tricks" if zone("trick")[0].suit == TRUMPS => "Play a tarokk if you can.",
        "tricks" => `Follow ${zone("trick")[0].suit}. If you cannot, play a tarokk.`,
        _ => "",
    }
}

fn announcing_prompt(seat) {
    let line = "Announce or double what you like, then pass.";
    if may_owe_kontra(seat) { line += ` If you laid away the ${tarokk_name(game.called)}, you must double the game.`; }
    if may_owe_ultimo(seat) { line += " If you invited with the Pagát, you must announce the ultimo."; }
    line
}
