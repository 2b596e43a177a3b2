//! One suite for every dealer. Each test runs under all that have the abilities it needs.

use freehold_dealer::Ability::{self, Compare, HoldsAtLeast, HoldsOnly, Show, Shuffle, ShuffleHidden};
use freehold_dealer::{
    Card, Comparison, Dealer, Error, Face, FaceSet, Fault, Kind, MAX_BATCH, Offence, Op, Progress, Refusal,
    Seat, Secret, Shuffler,
};

use crate::table::{Entry, MATCH_ID, Table, secret, tables};

fn sorted(mut faces: Vec<Face>) -> Vec<Face> {
    faces.sort_unstable();
    faces
}

fn set(faces: &[Face]) -> FaceSet {
    faces.iter().copied().collect()
}

/// A false claim is caught as it is made, except by the dealer that checks afterwards.
fn assert_false(table: &Table, seat: Seat, claim: Op) {
    let mut table = table.clone();
    let mut result = table.run(claim);
    if table.kind == Kind::Permutation {
        assert_eq!(result, Ok(Progress::Done));
        result = table.run(Op::Audit);
    }
    let fault = Err(Error::Fault(Fault { seat, offence: Offence::FalseClaim }));
    assert_eq!(result, fault, "{}", table.kind);
    assert_eq!(table.run(Op::Audit), fault, "a fault is final");
}

#[test]
fn a_deal_gives_each_card_to_one_seat_and_reveals_what_that_seat_saw() {
    for mut table in tables(&[]) {
        let hands = table.deal(3);
        let mut all = Vec::new();
        for (seat, hand) in hands.iter().enumerate() {
            assert!(hand.iter().all(|&card| table.readers(card) == [seat]));
            all.extend(table.faces(seat, hand));
        }
        assert_eq!(table.reveal(&hands.concat()), all);
        assert_eq!(sorted(all), (0..3 * hands.len() as Face).collect::<Vec<_>>());
        table.must(Op::Audit);
    }
}

#[test]
fn every_size_of_table_deals_unequal_hands_with_repeated_faces_twice() {
    for kind in Kind::SECURE.into_iter().chain([Kind::Plain]) {
        for seats in kind.seats() {
            let mut table = Table::new(kind, seats);
            let mut cards = table.create([0, 1, 1, 5]);
            for _ in 0..2 {
                let mut hands = vec![Vec::new(); seats];
                cards.iter().enumerate().for_each(|(index, &card)| hands[(seats - 1) * index / 3].push(card));
                cards = hands.concat();
                table.must(Op::Deal { hands });
                assert_eq!(sorted(table.reveal(&cards)), [0, 1, 1, 5], "{kind} with {seats}");
            }
            table.must(Op::Audit);
        }
    }
}

#[test]
fn a_draw_takes_one_step_and_only_its_viewer_learns_the_card() {
    for mut table in tables(&[Shuffle, Show]) {
        let pile = table.shuffled([0, 1, 2, 700]);
        let mut drawn = Vec::new();
        for (seat, &card) in pile.iter().enumerate().take(table.seats.len()) {
            assert_eq!(table.readers(card), []);
            assert!(table.must(Op::Show { cards: vec![(card, seat)] }) <= 1);
            assert_eq!(table.readers(card), [seat]);
            drawn.extend(table.faces(seat, &[card]));
        }
        let revealed = table.reveal(&pile);
        assert!(revealed.starts_with(&drawn));
        assert_eq!(sorted(revealed), [0, 1, 2, 700]);
        table.must(Op::Audit);
    }
}

#[test]
fn a_card_can_be_shown_to_several_seats_at_once_or_in_turn() {
    for mut table in tables(&[Shuffle, Show]) {
        let pile = table.shuffled(0..3);
        table.must(Op::Show { cards: vec![(pile[0], 0), (pile[0], 1), (pile[1], 1), (pile[0], 1)] });
        table.must(Op::Show { cards: vec![(pile[1], 0)] });
        assert_eq!([table.readers(pile[0]), table.readers(pile[1])], [[0, 1], [0, 1]]);
        assert_eq!(table.must(Op::Show { cards: vec![(pile[1], 0)] }), 0);
        let seen = table.faces(0, &pile[..2]);
        assert_eq!(table.faces(1, &pile[..2]), seen);
        assert_eq!(table.reveal(&pile[..2]), seen);
    }
}

#[test]
fn discards_can_be_shuffled_into_a_new_pile_while_hands_are_held() {
    for mut table in tables(&[Shuffle, Show]) {
        let pile = table.shuffled(0..4);
        table.must(Op::Show { cards: vec![(pile[0], 1)] });
        let discards = sorted(table.reveal(&pile[1..]));
        table.must(Op::Shuffle { cards: pile[1..].to_vec(), by: Shuffler::All });
        assert_eq!(table.observer.possible(pile[1]), set(&discards));
        assert_eq!(table.readers(pile[1]), []);
        assert_eq!(sorted(table.reveal(&pile[1..])), discards);
        assert_eq!(table.faces(1, &pile[..1]), table.reveal(&pile[..1]));
        table.must(Op::Audit);
    }
}

#[test]
fn a_lone_shuffler_keeps_its_knowledge_only_if_it_knew_every_card() {
    for mut table in tables(&[ShuffleHidden]) {
        let hands = table.deal(2);
        let mut cards = hands[0].clone();
        cards.extend(table.create([9]));
        table.must(Op::Shuffle { cards: cards.clone(), by: Shuffler::One(0) });
        assert_eq!(table.readers(cards[2]), [0]);
        assert_eq!(table.clone().reveal(&cards), table.faces(0, &cards));

        let mut by_another = table.clone();
        by_another.must(Op::Shuffle { cards: cards.clone(), by: Shuffler::One(1) });
        assert_eq!(by_another.readers(cards[0]), []);

        cards.push(hands[1][0]);
        table.must(Op::Shuffle { cards: cards.clone(), by: Shuffler::One(0) });
        assert_eq!(table.readers(cards[0]), []);
    }
}

#[test]
fn true_claims_about_a_whole_hand_pass_and_a_renege_is_named() {
    for mut table in tables(&[HoldsOnly]) {
        let hands = table.deal(3);
        let (hand, held, others) = (&hands[1], table.faces(1, &hands[1]), table.faces(0, &hands[0]));
        assert_false(&table, 1, Op::holds_none(1, hand.clone(), set(&held[1..2])));
        assert_false(&table, 1, Op::HoldsOnly { seat: 1, cards: hand.clone(), faces: set(&held[..2]) });
        assert_false(&table, 1, Op::HoldsOnly { seat: 1, cards: hand.clone(), faces: set(&[]) });
        table.reveal(&hand[..1]);
        table.must(Op::holds_none(1, hand.clone(), set(&others[..2])));
        assert!(!table.observer.possible(hand[1]).contains(others[0]));
        assert_eq!(table.reveal(hand), held);
        table.must(Op::Audit);
    }
}

#[test]
fn a_claim_counts_repeated_faces_and_leaves_the_hand_in_place() {
    for mut table in tables(&[Show, HoldsAtLeast]) {
        let mut hand = table.shuffled([1, 1, 1, 0, 2]);
        table.must(Op::Show { cards: hand.iter().map(|&card| (card, 0)).collect() });
        hand.extend(table.create([1]));
        let held = table.faces(0, &hand);
        let at_least = |count| Op::HoldsAtLeast { seat: 0, cards: hand.clone(), faces: set(&[1, 7]), count };
        for count in [0, 1, 4] {
            table.must(at_least(count));
        }
        assert_false(&table, 0, at_least(5));
        let ones = hand.iter().zip(&held).filter(|pair| *pair.1 == 1).map(|pair| *pair.0).collect();
        table.must(Op::HoldsOnly { seat: 0, cards: ones, faces: set(&[1]) });
        assert_eq!(table.reveal(&hand), held);
        table.must(Op::Audit);
    }
}

#[test]
fn a_claim_to_hold_a_card_that_another_seat_has_is_named() {
    for mut table in tables(&[HoldsAtLeast]) {
        let hands = table.deal(2);
        let faces = set(&table.faces(1, &hands[1]));
        assert_false(&table, 0, Op::HoldsAtLeast { seat: 0, cards: hands[0].clone(), faces, count: 1 });
    }
}

fn duel(a: Face, b: Face) -> u8 {
    [7, 200, 9][usize::from((3 + a - b) % 3)]
}

#[test]
fn a_comparison_gives_the_entry_for_every_pair_and_nothing_else() {
    for mut table in tables(&[Compare]) {
        let hands = [table.hand(0, 0..3), table.hand(1, 0..2)];
        for (first, second) in hands[0].iter().flat_map(|&a| hands[1].iter().map(move |&b| (a, b))) {
            let expected = duel(table.faces(0, &[first])[0], table.faces(1, &[second])[0]);
            let comparison = table.comparison((first, 0), (second, 1), duel);
            assert_eq!(table.run(comparison), Ok(Progress::Compared(expected)), "{}", table.kind);
            assert_eq!([table.readers(first), table.readers(second)], [[0], [1]]);
        }
        let public = table.create([2])[0];
        let expected = duel(2, table.faces(1, &hands[1])[0]);
        let comparison = table.comparison((public, 1), (hands[1][0], 1), duel);
        assert_eq!(table.run(comparison), Ok(Progress::Compared(expected)));
    }
}

#[test]
fn a_comparison_can_have_sixteen_faces_a_side() {
    let mut table = Table::new(Kind::Elgamal, 2);
    let cards = [table.hand(0, 0..16)[3], table.hand(1, 0..16)[8]];
    let expected = (16 * table.faces(0, &cards[..1])[0] + table.faces(1, &cards[1..])[0]) as u8;
    let comparison = table.comparison((cards[0], 0), (cards[1], 1), |a, b| (16 * a + b) as u8);
    assert_eq!(table.run(comparison), Ok(Progress::Compared(expected)));
}

#[test]
fn under_keyed_a_play_and_its_proof_need_no_other_seat() {
    let mut table = Table::new(Kind::Keyed, 4);
    let hands = table.deal(3);
    let lacking = set(&table.faces(0, &hands[0]));
    for op in [Op::Reveal { cards: vec![hands[2][1]] }, Op::holds_none(2, hands[2].clone(), lacking)] {
        assert_eq!(table.begin(op), Ok(Progress::Waiting([2].into_iter().collect())));
        let messages = table.messages();
        assert_eq!(table.apply(Entry::Step(messages)), Ok(Progress::Done));
    }
}

#[test]
fn a_seat_restarted_before_any_step_sends_the_same_message() {
    for mut table in tables(&[]) {
        table.play_everything();
        let saved = Secret::from_bytes(&secret(table.kind, 0).to_bytes()).unwrap();
        let mut replaying = Dealer::seated(&saved, MATCH_ID, table.seats.len(), 0).unwrap();
        for entry in &table.log {
            if let Entry::Step(messages) = entry {
                let expected = replaying.senders().contains(0).then(|| messages[0].clone());
                assert!(replaying.clone().message() == expected, "{}", table.kind);
            }
            entry.apply(&mut replaying).unwrap();
        }
        assert_eq!(replaying.face(Card(1)), table.seats[0].face(Card(1)));
    }
}

#[test]
fn a_damaged_secret_is_refused() {
    for kind in Kind::SECURE {
        let bytes = secret(kind, 0).to_bytes();
        let mut flipped = bytes.to_vec();
        flipped[bytes.len() / 2] ^= 1;
        for damaged in [&flipped[..], &bytes[1..], &[]] {
            assert_eq!(Secret::from_bytes(damaged).err(), Some(Refusal::BadSecret));
        }
    }
}

#[test]
fn a_senseless_operation_is_refused_and_changes_nothing() {
    for mut table in tables(&[]) {
        let hands = table.deal(2);
        let (card, faces) = (hands[0][0], set(&[0]));
        let too_many = table.create(vec![0; MAX_BATCH + 1]);
        let refusals = [
            (Op::Reveal { cards: vec![Card(u32::MAX)] }, Refusal::NoSuchCard),
            (Op::Reveal { cards: vec![card, card] }, Refusal::RepeatedCard),
            (Op::Reveal { cards: too_many }, Refusal::TooLarge),
            (Op::HoldsOnly { seat: 99, cards: vec![card], faces }, Refusal::NoSuchSeat),
            (Op::Deal { hands: vec![] }, Refusal::NoSuchSeat),
        ];
        for (op, refusal) in refusals {
            assert_eq!(table.run(op), Err(refusal.into()));
        }
        if table.kind.can(Compare) {
            let short = Comparison { first: (card, 0), second: (hands[1][0], 1), outcomes: vec![vec![0]] };
            assert_eq!(table.run(Op::Compare(short)), Err(Refusal::IncompleteTable.into()));
        }
        assert_eq!(table.apply(Entry::Create(vec![Face::MAX])), Err(Refusal::TooLarge.into()));
        assert_eq!(table.apply(Entry::Step(vec![vec![]])), Err(Refusal::OutOfTurn.into()));
        assert_eq!(table.faces(0, &hands[0]), table.reveal(&hands[0]));
    }
}

#[test]
fn calls_out_of_turn_are_refused() {
    let out_of_turn = Err(Refusal::OutOfTurn.into());
    let mut table = Table::seated(Kind::Elgamal, 2);
    assert_eq!(table.run(Op::Audit), out_of_turn);
    let progress = table.begin(Op::SetUp).unwrap();
    assert_eq!(table.begin(Op::Audit), out_of_turn);
    assert_eq!(table.apply(Entry::Step(vec![vec![]])), out_of_turn);
    table.finish(progress).unwrap();
    assert_eq!(table.run(Op::SetUp), out_of_turn);
    table.must(Op::Audit);
    assert_eq!(table.apply(Entry::Create(vec![0])), out_of_turn);
}

#[test]
fn a_dealer_that_does_not_fit_says_why() {
    let reason =
        |kind: Kind, seats, needs: &[Ability]| kind.check(seats, needs.to_vec()).unwrap_err().to_string();
    assert_eq!(reason(Kind::Gm, 4, &[]), "the gm dealer seats exactly 2, not 4");
    assert_eq!(reason(Kind::Permutation, 2, &[]), "the permutation dealer seats 3 to 8, not 2");
    assert_eq!(
        reason(Kind::Keyed, 4, &[HoldsOnly, Compare]),
        "the keyed dealer cannot compare two hidden cards, which this game needs"
    );
    for kind in [Kind::Keyed, Kind::Permutation] {
        let mut table = Table::new(kind, 3);
        let hands = table.deal(1);
        assert_eq!(
            table.run(Op::Deal { hands }),
            Err(Refusal::Lacks { kind, ability: ShuffleHidden }.into())
        );
    }
}
