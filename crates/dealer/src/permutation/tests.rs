use std::collections::BTreeSet;

use super::relay::View;
use super::*;
use crate::order::Order;
use crate::testing::{Circle, Clock, assert_one_honest_seat_is_enough, assert_uniform};
use crate::{Op, Shuffler};

fn permutation(mut clock: Clock) -> Circle<Permutation> {
    let read = |_, context: &Context, inbox: &mut [Reader]| Permutation::read_keys(context, inbox);
    let parties = clock.step(clock.everyone(), Permutation::write_key, read).unwrap();
    Circle::new(clock, parties)
}

/// A seat's own choices, and every letter that it read.
type Sight = (View, Vec<usize>);

/// Shuffles three cards with these choices and shows some. Gives what each seat saw, and the deck.
fn play(seats: usize, mut choices: usize, viewings: &[(usize, Seat)]) -> (Vec<Sight>, Vec<usize>) {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut draw = || {
        let order = ORDERS[choices % 6];
        choices /= 6;
        Order::from_sources(order.to_vec()).unwrap()
    };
    let mut views: Vec<_> = (0..seats).map(|seat| View::new(seat, seats, &mut draw)).collect();
    let mut sights: Vec<Sight> = views.iter().map(|view| (view.clone(), Vec::new())).collect();
    let mut send = |letter: Letter| {
        let (from, Some(to)) = letter.route(seats) else { unreachable!() };
        let values = views[from].write(letter);
        views[to].read(letter, seats, values.clone());
        (to, values)
    };
    let shown = viewings.iter().map(|&(place, viewer)| Letter::Card { place, viewer });
    for (to, values) in Letter::shuffle(seats).concat().into_iter().chain(shown).map(&mut send) {
        sights[to].1.extend(values);
    }
    (0..3).for_each(|place| drop(send(Letter::Card { place, viewer: seats - 1 })));
    let deck: Vec<_> = views[seats - 1].seen.values().copied().collect();
    assert!(viewings.iter().all(|&(place, viewer)| views[viewer].seen[&place] == deck[place]));
    (sights, deck)
}

/// Over every choice that the seats could make, whatever one seat sees goes equally often with each deck
/// that agrees with the cards which it was shown.
fn assert_no_seat_learns_more(seats: usize, viewings: &[(usize, Seat)]) {
    let mut tallies = vec![BTreeMap::<Sight, BTreeMap<Vec<usize>, usize>>::new(); seats];
    for choices in 0..6usize.pow(2 * seats as u32 - 1) {
        let (sights, deck) = play(seats, choices, viewings);
        for (tally, sight) in tallies.iter_mut().zip(sights) {
            *tally.entry(sight).or_default().entry(deck.clone()).or_default() += 1;
        }
    }
    for (seat, tally) in tallies.iter().enumerate() {
        let decks_that_agree = [6, 2, 1][viewings.iter().filter(|viewing| viewing.1 == seat).count()];
        for decks in tally.values() {
            assert_eq!((decks.len(), decks.values().collect::<BTreeSet<_>>().len()), (decks_that_agree, 1));
        }
    }
}

#[test]
fn by_enumeration_no_seat_of_three_learns_a_card_that_it_was_not_shown() {
    assert_no_seat_learns_more(3, &[(0, 0), (1, 1), (2, 2)]);
    for blind in 0..3 {
        let [one, other] = [1, 2].map(|offset| (blind + offset) % 3);
        assert_no_seat_learns_more(3, &[(0, one), (1, one), (1, other)]);
    }
}

#[test]
fn by_enumeration_no_seat_of_four_learns_a_card_that_it_was_not_shown() {
    assert_no_seat_learns_more(4, &[(0, 0), (1, 1), (2, 2), (0, 3)]);
}

#[test]
fn one_honest_seat_makes_the_deal_uniform() {
    assert_one_honest_seat_is_enough(3, permutation);
}

#[test]
fn the_log_shows_an_onlooker_only_padded_numbers() {
    let mut circle = permutation(Clock::new(vec![0, 1, 2]));
    let cards = circle.create(&[0, 1, 2, 3, 4, 5]);
    circle.run(&Op::Shuffle { cards, by: Shuffler::All }).unwrap();
    let (sender, moment) = (circle.parties[1].0.me.clone().unwrap(), Transcript::new("test"));
    let post = Post { deck: 0, deck_size: 6, letter: Letter::Card { place: 0, viewer: 2 } };
    assert_uniform(6, 20.5, (0..600).map(|step| sender.seal(post, 0, &moment.with("step", &step))));
    assert_uniform(6, 20.5, (0..600).map(|index| sender.seal(post, index, &moment)));
}

/// The first seat announces `lie`, given the numbers of the cards in the first two places.
fn lie_in_a_reveal(lie: fn(usize, usize) -> usize) -> (Circle<Permutation>, Progress) {
    let mut circle = permutation(Clock::new(vec![0, 1, 2]));
    let hands = circle.create(&[0, 1, 2]).into_iter().map(|card| vec![card]).collect();
    circle.run(&Op::Deal { hands }).unwrap();
    circle.run(&Op::Reveal { cards: vec![Card(1)] }).unwrap();
    let [own, public] = [0, 1].map(|card| usize::from(circle.parties[0].1.face(Card(card)).unwrap()));
    circle.begin(&Op::Reveal { cards: vec![Card(0)] }).unwrap();
    let progress = circle.step(Seats::only(0), |_, _, out| out.index(lie(own, public))).unwrap();
    (circle, progress)
}

#[test]
fn a_card_played_twice_brings_the_audit_forward() {
    let (mut circle, progress) = lie_in_a_reveal(|_, public| public);
    assert_eq!(progress, Progress::Waiting(Seats::all(3)));
    assert_eq!(circle.step(Seats::all(3), Permutation::write), Err(Offence::BadOpening.by(0)));
}

#[test]
fn the_thief_is_named_and_not_the_true_holder_who_plays_the_card_later() {
    let (circle, progress) = lie_in_a_reveal(|own, public| 3 - own - public);
    assert_eq!(progress, Progress::Done);
    for op in [Op::Audit, Op::Reveal { cards: vec![Card(2)] }] {
        assert_eq!(circle.clone().run(&op), Err(Offence::BadOpening.by(0).into()));
    }
}

/// If the lie stood, the holder would be blamed at once for playing a card that the rules forbid.
#[test]
fn a_seat_that_has_seen_another_s_card_cannot_misname_it() {
    let mut circle = permutation(Clock::new(vec![0, 1, 2]));
    let hands = circle.create(&[0, 1, 2]).into_iter().map(|card| vec![card]).collect();
    circle.run(&Op::Deal { hands }).unwrap();
    circle.run(&Op::Show { cards: vec![(Card(1), 0), (Card(1), 2)] }).unwrap();
    let Ok(Progress::Waiting(senders)) = circle.begin(&Op::Reveal { cards: vec![Card(1)] }) else {
        panic!("somebody must announce the card")
    };
    let lie = usize::from(circle.parties[0].1.face(Card(0)).unwrap());
    for cheat in [0, 2] {
        let mut circle = circle.clone();
        let progress =
            circle.step(
                senders,
                |party, me, out| if me.seat == cheat { out.index(lie) } else { party.write(me, out) },
            );
        assert_eq!(progress, Ok(Progress::Waiting(Seats::all(3))));
        assert_eq!(circle.step(Seats::all(3), Permutation::write), Err(Offence::BadOpening.by(cheat)));
    }
    assert_eq!(circle.step(senders, Permutation::write), Ok(Progress::Done));
    assert_eq!(circle.run(&Op::Audit), Ok(Progress::Done));
}
