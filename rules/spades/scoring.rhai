const BAG_LIMIT = 10;
const BAG_PENALTY = 100;

// Ducking five tricks out of thirteen cards is easy, so it earns less.
fn nil_bonus() { if option("five_tricks") { 20 } else { 100 } }

// The points and new bags of two partners, from their bids and the tricks that each took.
fn reckon(bids, tricks) {
    let points = 0;
    let bags = 0;
    let taken = 0;
    for (bid, i) in bids {
        if bid == NIL {
            points += if tricks[i] == 0 { nil_bonus() } else { -nil_bonus() };
            bags += tricks[i];
        } else {
            taken += tricks[i];
        }
    }
    let contract = total(bids);
    if taken >= contract {
        points += 10 * contract;
        bags += taken - contract;
    } else {
        points -= 10 * contract;
    }
    #{ points: points + bags, bags: bags }
}

fn score_team(side) {
    let bids = [game.bids[side], game.bids[partner(side)]];
    let tricks = [game.tricks[side], game.tricks[partner(side)]];
    let result = reckon(bids, tricks);
    game.scores[side] += result.points;
    game.bags[side] += result.bags;
    log(`${team_name(side)} bid ${total(bids)}, took ${total(tricks)} and score ${result.points}.`);

    while game.bags[side] >= BAG_LIMIT {
        game.bags[side] -= BAG_LIMIT;
        game.scores[side] -= BAG_PENALTY;
        log(`${team_name(side)} lose ${BAG_PENALTY} for ${BAG_LIMIT} bags.`);
    }
}

fn end_deal() {
    for hand in zones("hand") { assert(hand.len == 13 - tricks_in_a_deal(), "a seat missed a trick"); }
    for side in 0..2 { score_team(side); }

    let scores = game.scores;
    let standing = `${team_name(0)} have ${scores[0]}; ${team_name(1)} have ${scores[1]}.`;
    let won = scores[0] != scores[1] && max(scores[0], scores[1]) >= option("target");
    if won || game.deals == option("deals") {
        return finish(seats().filter(|seat| scores[team(seat)] > scores[1 - team(seat)]), standing);
    }
    choose_all(seats(), standing, |seat| ["Next deal"]);
    game.opener = next_seat(game.opener);
    new_deal();
}
