// The 42 cards, and the sets of them that the rules speak of.

const PAGAT = 1;
const XX = 20;
const XXI = 21;
const SKIZ = 22;
const TAROKK_NAMES = [
    "Pagát", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI",
    "XII", "XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX", "XXI", "Skíz",
];
const SUITS = [
    #{ suit: "Diamonds", symbol: "diamond", colour: "#c0272d", lowest: "Ace" },
    #{ suit: "Clubs", symbol: "club", colour: "#1d2430", lowest: "10" },
    #{ suit: "Hearts", symbol: "heart", colour: "#c0272d", lowest: "Ace" },
    #{ suit: "Spades", symbol: "spade", colour: "#1d2430", lowest: "10" },
];

const TRUMPS = "Tarokk";
const TAROKKS = #{ suit: "Tarokk" };
const SUIT_CARDS = #{ kind: ["king", "plain"] };
const KINGS = #{ kind: "king" };
const HONOURS = #{ kind: "honour" };
const HIGH_HONOURS = #{ name: ["XXI", "Skíz"] };
const SMALL_TAROKKS = #{ kind: "small tarokk" };

fn faces() {
    let all = [];
    for suit in SUITS {
        for rank in 1..=5 { all.push(suit_card(suit, rank)); }
    }
    for rank in PAGAT..=SKIZ { all.push(tarokk_card(rank)); }
    all
}

// A suit card is worth its rank.
fn suit_card(look, rank) {
    let word = [look.lowest, "Jack", "Rider", "Queen", "King"][rank - 1];
    #{
        name: `${word} of ${look.suit}`, suit: look.suit, rank: rank, points: rank,
        kind: if word == "King" { "king" } else { "plain" },
        corner: if word == "10" { word } else { word.sub_string(0, 1) },
        symbol: look.symbol, colour: look.colour,
    }
}

fn tarokk_card(rank) {
    let small = #{
        name: tarokk_name(rank), suit: TRUMPS, rank: rank, points: 1, kind: "small tarokk",
        corner: tarokk_name(rank), symbol: "star", colour: "#27508f",
    };
    let honour = small + #{ points: 5, kind: "honour", colour: "#9a6a12" };
    switch rank {
        1 => honour + #{ corner: "I", symbol: "sun", text: "The lowest tarokk, and an honour." },
        21 => honour + #{ symbol: "moon", text: "An honour. Only the Skíz can catch it." },
        22 => honour + #{ corner: "S", symbol: "crown", text: "The highest tarokk, and an honour." },
        _ => small,
    }
}

fn tarokk_name(rank) { TAROKK_NAMES[rank - 1] }

// The filter for one tarokk, or for an array of them.
fn tarokk(rank) { #{ suit: TRUMPS, rank: rank } }

// Whether `card` takes the trick from `best`, the card that is winning it so far.
fn beats(card, best) {
    if card.suit == best.suit { card.rank > best.rank } else { card.suit == TRUMPS }
}
