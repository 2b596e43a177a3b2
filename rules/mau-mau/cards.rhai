// The 32-card pack.

const SUITS = ["Clubs", "Diamonds", "Spades", "Hearts"];
const RANKS = ["7", "8", "9", "10", "Jack", "Queen", "King", "Ace"];
const LOOKS = #{
    Clubs: #{ symbol: "club", colour: "#1d2430" },
    Diamonds: #{ symbol: "diamond", colour: "#c0272d" },
    Spades: #{ symbol: "spade", colour: "#1d2430" },
    Hearts: #{ symbol: "heart", colour: "#c0272d" },
};
const POWERS = #{
    "7": "The next player draws two.",
    "8": "The next player misses a turn.",
    Jack: "Goes on any card but a jack. Name a suit.",
};

fn faces() {
    let all = [];
    for suit in SUITS {
        for rank in RANKS {
            let card = LOOKS[suit] + #{ name: `${rank} of ${suit}`, suit: suit, rank: rank };
            card.corner = if rank == "10" { rank } else { rank.sub_string(0, 1) };
            if rank in POWERS { card.text = POWERS[rank]; }
            all.push(card);
        }
    }
    all
}
