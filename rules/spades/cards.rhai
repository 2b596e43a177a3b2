// The 52-card pack. Ranks run from 2 to 14, the ace.

const SUITS = [
    #{ suit: "Diamonds", symbol: "diamond", colour: "#c0272d" },
    #{ suit: "Clubs", symbol: "club", colour: "#1d2430" },
    #{ suit: "Hearts", symbol: "heart", colour: "#c0272d" },
    #{ suit: "Spades", symbol: "spade", colour: "#1d2430" },
];
const COURTS = ["Jack", "Queen", "King", "Ace"];
const TRUMPS = "Spades";

fn faces() {
    let all = [];
    for look in SUITS {
        for rank in 2..=14 {
            let word = if rank > 10 { COURTS[rank - 11] } else { `${rank}` };
            let corner = if rank > 10 { word.sub_string(0, 1) } else { word };
            all.push(look + #{ name: `${word} of ${look.suit}`, rank: rank, corner: corner });
        }
    }
    all
}

// Whether `card` takes the trick from `best`, the card that is winning it so far.
fn beats(card, best) {
    if card.suit == best.suit { card.rank > best.rank } else { card.suit == TRUMPS }
}
