use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};

use super::*;

fn giving(card: u8) -> Swap {
    Swap { give: [CardId([card; 32])].into(), want: BTreeSet::new() }
}

fn give(card: u8, added: bool) -> Edit {
    Edit { tray: Tray::Give, card: CardId([card; 32]), added }
}

fn deliver(sides: &mut [Bargain; 2], inboxes: &mut [VecDeque<Step>; 2], to: usize) {
    let answer = inboxes[to].pop_front().and_then(|step| sides[to].hear(step));
    inboxes[1 - to].extend(answer);
}

#[test]
fn whoever_sees_agreement_sees_terms_that_both_confirmed_however_messages_cross() {
    let mut agreements = 0;
    for seed in 0..500 {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut sides = [Bargain::new(Side::Host), Bargain::new(Side::Guest)];
        let mut inboxes = [VecDeque::new(), VecDeque::new()];
        let mut confirmed = [Vec::new(), Vec::new()];
        for turn in 0..40 {
            let me = random.random_range(0..2);
            match random.random_range(0..6) {
                0 => inboxes[1 - me].push_back(sides[me].change(giving(turn))),
                1 | 2 => {
                    inboxes[1 - me].push_back(sides[me].confirm());
                    confirmed[me].push(sides[me].swap.clone());
                }
                _ => deliver(&mut sides, &mut inboxes, me),
            }
            if sides[me].is_agreed() {
                let Swap { give, want } = sides[me].swap.clone();
                assert_eq!(confirmed[me].last(), Some(&sides[me].swap), "seed {seed}");
                assert!(confirmed[1 - me].contains(&Swap { give: want, want: give }), "seed {seed}");
                agreements += 1;
            }
        }
        for (side, inbox) in sides.iter_mut().zip(inboxes) {
            assert!(inbox.into_iter().all(|step| side.hear(step).is_none()));
        }
        assert_eq!((&sides[0].swap.give, &sides[0].swap.want), (&sides[1].swap.want, &sides[1].swap.give));
    }
    assert!(agreements > 500);
}

#[test]
fn terms_cannot_be_swapped_under_a_confirmation() {
    let (mut cheat, mut honest) = (Bargain::new(Side::Host), Bargain::new(Side::Guest));
    honest.hear(cheat.change(giving(1)));
    honest.confirm();
    for changes in [0, 1, u32::MAX] {
        honest.hear(Step::Change { changes, swap: giving(2) });
        assert_eq!(honest.swap.want, giving(1).give);
    }
    honest.hear(cheat.change(giving(2)));
    honest.hear(cheat.confirm());
    assert!(!honest.i_confirmed && !honest.is_agreed());
}

/// Both sides put in and take back cards of their own, while messages are on their way. A side that is
/// `forgetful` redoes nothing, as in release 0.1.0. Tells for each side whether it gives what its player meant.
fn haggle(seed: u64, forgetful: [bool; 2]) -> [bool; 2] {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut sides = [Bargain::new(Side::Host), Bargain::new(Side::Guest)];
    let mut inboxes = [VecDeque::new(), VecDeque::new()];
    let mut meant = [Swap::default(), Swap::default()];
    for _ in 0..30 {
        let me = random.random_range(0..2);
        if random.random() {
            deliver(&mut sides, &mut inboxes, me);
            continue;
        }
        let edit = give(10 * me as u8 + random.random_range(0..5), random.random_ratio(2, 3));
        meant[me] = meant[me].clone().edited(edit);
        inboxes[1 - me].extend(sides[me].edit(edit));
        if forgetful[me] {
            sides[me].unheard.clear();
        }
    }
    for turn in 0..200 {
        deliver(&mut sides, &mut inboxes, turn % 2);
    }
    assert!(inboxes.iter().all(VecDeque::is_empty), "seed {seed}");
    let [host, guest] = sides.map(|side| side.swap);
    assert_eq!((&host.give, &host.want), (&guest.want, &guest.give), "seed {seed}");
    [host.give == meant[0].give, guest.give == meant[1].give]
}

#[test]
fn no_edit_is_lost_however_messages_cross() {
    for seed in 0..2000 {
        assert_eq!(haggle(seed, [false; 2]), [true; 2], "seed {seed}");
    }
}

#[test]
fn a_side_keeps_its_own_edits_against_one_that_redoes_none() {
    for seed in 0..1000 {
        assert!(haggle(seed, [false, true])[0] && haggle(seed, [true, false])[1], "seed {seed}");
    }
    assert!((0..20).any(|seed| haggle(seed, [true; 2]) != [true; 2]));
}

#[test]
fn a_card_that_the_other_side_saw_and_took_out_stays_out() {
    let (mut host, mut guest) = (Bargain::new(Side::Host), Bargain::new(Side::Guest));
    guest.hear(host.edit(give(1, true)).unwrap());
    let refusal = guest.edit(Edit { tray: Tray::Want, ..give(1, false) }).unwrap();
    assert!(host.hear(refusal).is_none());
    assert_eq!(host.swap, Swap::default());
}
