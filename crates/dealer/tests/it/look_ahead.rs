//! What rule tests and bots need from `plain`.

use std::collections::BTreeSet;

use freehold_dealer::{Card, Dealer, Face, FaceSet, Kind, Op, Refusal, Shuffler};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::table::Table;

fn peek(dealer: &Dealer, cards: &[Card]) -> Vec<Face> {
    cards.iter().map(|&card| dealer.peek(card).expect("plain hides nothing")).collect()
}

#[test]
fn a_stacked_deck_stays_in_order_until_it_is_arranged() {
    let mut dealer = Dealer::stacked(2).unwrap();
    let cards = dealer.create(&[0, 1, 2, 2]).unwrap();
    dealer.begin(&Op::Shuffle { cards: cards.clone(), by: Shuffler::All }, &[]).unwrap();
    assert_eq!((peek(&dealer, &cards), dealer.face(cards[0])), (vec![0, 1, 2, 2], None));
    dealer.arrange(&[(cards[0], 2), (cards[1], 2)]).unwrap();
    assert_eq!(dealer.arrange(&[(cards[0], 1), (cards[1], 1)]), Err(Refusal::CannotArrange));
    assert_eq!(peek(&dealer, &cards), [2, 2, 0, 1]);
}

#[test]
fn an_imagined_deal_keeps_what_the_seat_knows_and_varies_the_rest() {
    for kind in [Kind::Elgamal, Kind::Plain] {
        let mut table = Table::new(kind, 3);
        let hands = table.deal(4);
        let (own, played) = (table.faces(0, &hands[0]), table.reveal(&hands[2][..1]));
        let lacking: FaceSet = table.faces(2, &hands[2][1..3]).into_iter().collect();
        table.must(Op::holds_none(1, hands[1].clone(), lacking));
        let mut rng = ChaCha20Rng::seed_from_u64(0);
        let mut deals = BTreeSet::new();
        for _ in 0..50 {
            let imagined = table.seats[0].imagine(0, &mut rng).imagine(0, &mut rng);
            let faces = peek(&imagined, &hands.concat());
            assert_eq!((&faces[..4], &faces[8..9]), (&own[..], &played[..]));
            assert!(faces[4..8].iter().all(|&face| !lacking.contains(face)));
            assert_eq!(faces.iter().copied().collect::<FaceSet>(), (0..12).collect());
            deals.insert(faces);
        }
        assert!(deals.len() > 40);
    }
}
