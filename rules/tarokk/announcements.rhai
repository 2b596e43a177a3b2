// The round of announcements: tarokk counts, figures and kontras. A seat says what it likes, then passes.

const GAME = "Game";
const TRULL = "Trull";
const FOUR_KINGS = "Four kings";
const DOUBLE = "Double game";
const VOLAT = "Volát";
const ULTIMO = "Pagát ultimo";
const CATCH = "XXI catch";
const FIGURES = [TRULL, FOUR_KINGS, DOUBLE, VOLAT, ULTIMO, CATCH];
const KONTRAS = ["Kontra", "Rekontra", "Szubkontra", "Hirskontra", "Mordkontra"];

fn start_announcements() {
    game.stakes = [new_stake(DECLARERS, GAME, 0)]; // The game, and each figure announced.
    game.speaking_side = DECLARERS; // The side that last announced or doubled.
    game.said = []; // In this turn.
    game.spoken = []; // The seats that have had a turn.
    game.counted = []; // The seats that have declared eight or nine tarokks.
    game.silent_turns = 0;
}

fn new_stake(side, figure, kontras) { #{ side: side, figure: figure, kontras: kontras } }

fn announced(side, figure) { game.stakes.some(|stake| stake.side == side && stake.figure == figure) }

fn announcing_actions(seat) {
    let done = proving(action("Pass"), duty_claims(seat)).group("When you have no more to say").then(ended_speech);
    count_actions(seat) + figure_actions(seat) + kontra_actions(seat) + [done]
}

fn count_actions(seat) {
    if seat in game.counted { return []; }
    let hand = zone("hand", seat);
    [
        action("Eight tarokks").group("Announce").then(declared_count, 8)
            .claiming(holds_at_least(hand, 8, TAROKKS))
            .claiming(holds_at_least(hand, 1, SUIT_CARDS)),
        action("Nine tarokks").group("Announce").then(declared_count, 9).claiming(holds_only(hand, TAROKKS)),
    ]
}

fn count_value(tarokks) { tarokks - 7 }

fn declared_count(seat, tarokks) {
    for other in players_from(seat).extract(1) { pay(other, seat, count_value(tarokks)); }
    game.counted.push(seat);
    game.said.push("Count");
    log(`${name(seat)} has ${tarokks} tarokks, and each player pays ${count_value(tarokks) * multiplier()}.`);
    give_turn(seat);
}

// Whoever announces an ultimo, or first doubles one, must have declared eight or nine tarokks if they hold them.
fn ultimo_claims(seat) {
    if seat in game.counted { [] } else { [holds_at_least(zone("hand", seat), 2, SUIT_CARDS)] }
}

// A seat whose side is unknown speaks for the side that spoke last. To speak for the other, it must double first.
fn figure_actions(seat) {
    let side = game.sides[seat] ?? game.speaking_side;
    let moves = [];
    for figure in FIGURES {
        if !may_announce(side, figure) { continue; }
        let claims = side_claims(seat, side);
        if figure == ULTIMO { claims += ultimo_claims(seat); }
        moves.push(proving(action(figure), claims).group("Announce").then(announced_figure, side, figure));
    }
    moves
}

fn may_announce(side, figure) {
    if figure == VOLAT && DOUBLE in game.said { return false; }
    if figure == DOUBLE && (announced(DECLARERS, VOLAT) || announced(DEFENDERS, VOLAT)) { return false; }
    !announced(side, figure)
}

fn announced_figure(seat, side, figure) {
    game.stakes.push(new_stake(side, figure, 0));
    log(`${name(seat)} announces: ${figure}.`);
    spoke_for(seat, side, figure);
}

// The sides take turns to double a stake, beginning with the one that did not announce it.
fn doubling_side(stake) { (stake.side + stake.kontras + 1) % 2 }

fn kontra_label(stake) { `${KONTRAS[stake.kontras]}: ${stake.figure}` }

fn kontra_actions(seat) {
    let moves = [];
    for (stake, index) in game.stakes {
        let side = doubling_side(stake);
        if stake.kontras == KONTRAS.len || !may_be_on(seat, side) { continue; }
        let claims = side_claims(seat, side);
        if stake.figure == ULTIMO && stake.kontras == 0 { claims += ultimo_claims(seat); }
        moves.push(proving(action(kontra_label(stake)), claims).group("Double").then(doubled, index));
    }
    moves
}

fn doubled(seat, index) {
    let stake = game.stakes[index];
    game.stakes[index].kontras += 1;
    log(`${name(seat)} says ${kontra_label(stake)}.`);
    spoke_for(seat, doubling_side(stake), "Kontra");
}

fn spoke_for(seat, side, words) {
    declare_side(seat, side);
    game.speaking_side = side;
    game.said.push(words);
    give_turn(seat);
}

// Two duties fall on a seat's first turn. To pass without doing one, it proves that the duty is not its own.
fn duty_claims(seat) {
    let claims = [];
    if may_owe_kontra(seat) { claims.push(holds_none(zone("discard", seat), tarokk(game.called))); }
    if may_owe_ultimo(seat) { claims.push(holds_only(game.signal.honour, HIGH_HONOURS)); }
    claims
}

// Whoever laid away the called tarokk must double the game.
fn may_owe_kontra(seat) {
    seat !in game.spoken && seat in game.buriers && game.stakes[0].kontras == 0 && !partner_signalled()
}

// Whoever invited with the Pagát must announce the ultimo.
fn may_owe_ultimo(seat) {
    seat !in game.spoken && game.signal?.seat == seat && game.signal.invitation && !announced(DECLARERS, ULTIMO)
}

fn ended_speech(seat) {
    if game.said.is_empty { log(`${name(seat)} passes.`); }
    game.silent_turns = if game.said.is_empty { game.silent_turns + 1 } else { 0 };
    game.said = [];
    if seat !in game.spoken { game.spoken.push(seat); }
    if game.silent_turns == 3 { start_tricks(); } else { give_turn(next_player(seat)); }
}
