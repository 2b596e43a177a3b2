//! The dealer's share of the work in real games.

use freehold_dealer::{Card, Face, FaceSet, Kind, Op, Secret, Shuffler};

use crate::table::{Cost, Table, timed};

/// Makes two `gm` keys, has each seat prove its own and check the other's, and halves the time.
pub(crate) fn gm_key_ms() -> f64 {
    timed(|| Table::ready(Kind::Gm, 2)).1 / 2.0
}

pub(crate) fn gm_key_making_ms() -> f64 {
    timed(|| Secret::generate(Kind::Gm, &mut rand::rng())).1
}

/// From keys made ahead: the set-up, two decks of different cards shuffled by both seats, and the
/// opening hands. Gives the cost of that, and of one more draw.
pub(crate) fn duel(mut table: Table, deck: Face, hand: usize) -> (Cost, Cost) {
    let mut ready = table.run(&Op::SetUp);
    let decks = [0, deck].map(|first| table.create(first..first + deck));
    for (seat, cards) in decks.iter().enumerate() {
        ready = ready + table.run(&Op::Shuffle { cards: cards.clone(), by: Shuffler::All });
        ready =
            ready + table.run(&Op::Show { cards: cards[..hand].iter().map(|&card| (card, seat)).collect() });
    }
    (ready, table.run(&Op::Show { cards: vec![(decks[1][hand], 1)] }))
}

pub(crate) struct Trick {
    pub(crate) deal: Cost,
    pub(crate) play: Cost,
    pub(crate) off_suit: Cost,
    pub(crate) audit: Cost,
}

/// Deals out 52 cards. The first seat plays one of 13, and for an off-suit play also proves that the
/// other 12 have none of 13 faces. That is the dearest case, since later hands are smaller.
pub(crate) fn trick(mut table: Table) -> Trick {
    let cards = table.create(0..52);
    let hands: Vec<_> = cards.chunks(52 / table.seats.len()).map(<[Card]>::to_vec).collect();
    let deal = table.run(&Op::Deal { hands: hands.clone() });
    let hand = &hands[0][..13];
    let suit: FaceSet = hands[1][..13].iter().filter_map(|&card| table.seats[1].face(card)).collect();
    let play = table.run(&Op::Reveal { cards: vec![hand[0]] });
    let off_suit = play + table.run(&Op::holds_none(0, hand[1..].to_vec(), suit));
    Trick { deal, play, off_suit, audit: table.run(&Op::Audit) }
}
