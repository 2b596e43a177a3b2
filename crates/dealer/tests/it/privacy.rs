//! Ways to learn a card without breaking any proof.

use std::collections::BTreeSet;

use freehold_dealer::Ability::{Compare, HoldsAtLeast, ShuffleHidden};
use freehold_dealer::{Card, FaceSet, Kind, Op, Refusal, Shuffler};

use crate::table::{Entry, Table, tables};

#[test]
fn nobody_may_claim_or_compare_with_a_card_that_it_has_not_seen() {
    for mut table in tables(&[]) {
        let hands = table.deal(2);
        let (seat, cards, faces) = (0, hands[1].clone(), FaceSet::from_iter([0, 1]));
        let mut attempts = vec![Op::HoldsOnly { seat, cards: cards.clone(), faces }];
        if table.kind.can(HoldsAtLeast) {
            attempts.push(Op::HoldsAtLeast { seat, cards: cards.clone(), faces, count: 1 });
        }
        if table.kind.can(Compare) {
            attempts.push(table.comparison((cards[0], 0), (cards[1], 1), |_, _| 0));
            attempts.push(table.comparison((cards[0], 1), (cards[1], 0), |_, _| 0));
        }
        for attempt in attempts {
            assert_eq!(table.run(attempt), Err(Refusal::UnseenCard.into()));
        }
    }
}

#[test]
fn another_seat_s_shuffle_ends_the_right_to_make_claims() {
    for mut table in tables(&[ShuffleHidden]) {
        let cards = table.hand(0, 0..3);
        table.must(Op::Shuffle { cards: cards.clone(), by: Shuffler::One(1) });
        assert_eq!(
            table.run(Op::holds_none(0, cards, FaceSet::from_iter([0]))),
            Err(Refusal::UnseenCard.into())
        );
    }
}

#[test]
fn a_seat_s_own_shuffle_keeps_a_slot_from_giving_its_card_away() {
    for mut table in tables(&[ShuffleHidden]) {
        let cards = table.create(0..3);
        assert_eq!(table.observer.possible(cards[0]), FaceSet::from_iter([0]));
        let mut first_faces = BTreeSet::new();
        for _ in 0..16 {
            table.must(Op::Shuffle { cards: cards.clone(), by: Shuffler::One(0) });
            assert_eq!(table.observer.possible(cards[0]), (0..3).collect());
            first_faces.extend(table.faces(0, &cards[..1]));
        }
        assert_eq!(first_faces.len(), 3);
    }
}

#[test]
fn a_seat_that_asks_to_see_a_card_gets_no_share_and_is_named() {
    for kind in [Kind::Gm, Kind::Elgamal] {
        let mut table = Table::new(kind, 2);
        let pile = table.shuffled(0..3);
        let mut peeker = table.seats[1].clone();
        peeker.begin(&Op::Show { cards: vec![(pile[1], 0)] }, b"the log so far").unwrap();
        assert_eq!(table.seats[0].message(), None);
        table.begin(Op::Show { cards: vec![(pile[0], 0)] }).unwrap();
        let verdict = table.apply(Entry::Step(vec![peeker.message().unwrap()]));
        assert!(matches!(verdict, Err(freehold_dealer::Error::Fault(fault)) if fault.seat == 1));
    }
}

#[test]
fn after_a_whole_match_each_party_holds_only_the_cards_that_it_was_shown() {
    for mut table in tables(&[]).filter(|table| table.kind != Kind::Plain) {
        table.play_everything();
        assert_eq!([table.readers(Card(1)), table.readers(Card(2))], [[0], [1]]);
        assert!(table.seats.iter().chain([&table.observer]).all(|dealer| dealer.peek(Card(1)).is_none()));
    }
}
