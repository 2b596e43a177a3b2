use super::shuffle::{self, Pair};
use super::*;
use crate::group::{Point, random_scalars, sigma};
use crate::testing::{Circle, Clock, PROVER, assert_one_honest_seat_is_enough, exchange, rng};
use crate::{FaceSet, Op};

fn keyed(clock: Clock) -> Circle<Keyed> {
    let parties = vec![Keyed::default(); clock.everyone().len() + 1];
    Circle::new(clock, parties)
}

/// Four seats and the deal of two cards to each.
fn table(seed: u64) -> (Circle<Keyed>, Op) {
    let mut circle = keyed(Clock::new(vec![seed, 1, 2, 3]));
    let hands = circle.create(&[0, 1, 2, 3, 4, 5, 6, 7]).chunks(2).map(<[Card]>::to_vec).collect();
    (circle, Op::Deal { hands })
}

fn dealt(seed: u64) -> Circle<Keyed> {
    let (mut circle, deal) = table(seed);
    circle.run(&deal).unwrap();
    circle
}

/// Judges a shuffle of three keys in which new pair `j` is old pair `sources[j]` times `factors[j]`.
fn judge(sources: [usize; 3], factors: [u64; 3]) -> Option<Fault> {
    let old: Vec<_> =
        random_scalars(3, &mut rng(0)).iter().map(|key| Pair([G, Point::mul_base(key)])).collect();
    let new = [0, 1, 2].map(|j| Pair(old[sources[j]].0.map(|point| Scalar::from(factors[j]) * point)));
    let witnesses = [0, 1, 2].map(|from| {
        let to = sources.iter().position(|&source| source == from).unwrap_or(0);
        (to, Scalar::from(factors[to]))
    });
    exchange(
        |out| shuffle::prove(&old, &new, &witnesses, &mut rng(1), out),
        |message| shuffle::read(&old, message),
    )
    .err()
}

#[test]
fn a_pair_doubled_and_another_dropped_is_named_with_no_complaint_needed() {
    assert_eq!(judge([2, 0, 1], [5, 6, 7]), None);
    assert_eq!(judge([2, 0, 0], [5, 6, 7]), Some(Offence::BadShuffle.by(PROVER)));
}

/// The pair of identities is a multiple of every old pair, so its proof holds.
#[test]
fn a_pair_of_identities_is_named() {
    assert_eq!(judge([2, 0, 1], [0, 6, 7]), Some(Offence::BadShuffle.by(PROVER)));
}

#[test]
fn equal_keys_are_named_even_between_partners() {
    for keys_of in [|seat| [seat + 1, if seat == 2 { 3 } else { seat + 9 }], |seat| [seat + 1, seat % 2 + 9]]
    {
        let (mut circle, deal) = table(0);
        circle.begin(&deal).unwrap();
        let verdict = circle.step(Seats::all(4), |_, me, out| {
            out.commit(&[0; 32]);
            sigma::write_keys(&keys_of(me.seat as u64).map(Scalar::from), &mut rng(0), out);
        });
        assert_eq!(verdict, Err(Offence::BadKey.by(2)));
    }
}

#[test]
fn a_partner_s_card_cannot_be_played_even_with_the_partner_s_secret() {
    let honest = dealt(0);
    let (own, (stolen, partner_secret)) = (Card(0), honest.parties[2].0.secret(Card(4)));
    for secret in [honest.parties[0].0.secret(own).1, partner_secret] {
        let mut circle = honest.clone();
        circle.begin(&Op::Reveal { cards: vec![own] }).unwrap();
        let verdict = circle.step(Seats::only(0), |keyed, _, out| {
            out.index(stolen);
            keyed.statement(&[(own, vec![stolen])]).prove(&[(0, secret)], &mut rng(0), out);
        });
        assert_eq!(verdict, Err(Offence::WrongCard.by(0)));
    }
}

#[test]
fn the_last_seat_cannot_steer_the_deal_with_another_seed() {
    let (mut circle, deal) = table(0);
    circle.begin(&deal).unwrap();
    for senders in [Seats::all(4)].into_iter().chain((0..4).map(Seats::only)) {
        circle.step(senders, Keyed::write).unwrap();
    }
    let verdict =
        circle.step(
            Seats::all(4),
            |keyed, me, out| if me.seat == 3 { out.bytes(&[9; 32]) } else { keyed.write(me, out) },
        );
    assert_eq!(verdict, Err(Offence::BrokenCommitment.by(3)));
}

#[test]
fn one_honest_seat_makes_the_deal_uniform() {
    assert_one_honest_seat_is_enough(2, keyed);
}

/// All the others, with every secret that they have, can place their own keys and no more.
#[test]
fn a_hand_is_linked_to_no_pair_that_the_other_seats_could_predict() {
    let mut pairs_of_first_card = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let circle = dealt(seed);
        let (deal, key) = &circle.observer().0.held[&Card(0)];
        assert!(
            deal.own.is_empty()
                && deal.pairs.iter().all(|pair| pair.0[0] != G && pair.0[1] != deal.keys[*key])
        );
        pairs_of_first_card.insert(circle.parties[0].0.secret(Card(0)).0);
    }
    assert!(pairs_of_first_card.len() > 4);
}

#[test]
fn an_off_suit_proof_covers_every_unplayed_card_and_has_one_shape_for_any_hand() {
    let mut circle = dealt(0);
    let suit: FaceSet =
        [Card(2), Card(3)].iter().filter_map(|&card| circle.parties[1].1.face(card)).collect();
    circle.begin(&Op::holds_none(0, vec![Card(0), Card(1)], suit)).unwrap();
    for (keyed, _) in &circle.parties {
        let Some(Task::Claim(0, options)) = &keyed.current else { panic!("the claim needs a proof") };
        assert_eq!(options.iter().map(|option| option.1.len()).collect::<Vec<_>>(), [6, 6]);
    }
    assert_eq!(circle.step(Seats::only(0), Keyed::write), Ok(Progress::Done));
}
