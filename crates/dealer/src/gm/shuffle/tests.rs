use std::collections::BTreeSet;

use crypto_bigint::U2048;

use super::*;
use crate::gm::Gm;
use crate::homomorphic::Scheme;
use crate::testing::{Clock, GM_KEYS};
use crate::{Face, Seats};

const SHUFFLER: Seat = 1;
const BAD_SHUFFLE: Option<Fault> = Some(Fault { seat: SHUFFLER, offence: Offence::BadShuffle });

fn shuffle_of(scheme: &Gm, faces: &[Face]) -> Shuffle {
    scheme.shuffle(SHUFFLER, vec![faces.iter().map(|&face| vec![scheme.encode(face)]).collect()])
}

/// Runs a shuffle in which `write` stands in for both seats, and gives the observer's result.
fn run(
    start: &Shuffle,
    write: impl Fn(&Shuffle, &[Order], &Private, &mut Writer),
) -> Result<Stack<Cipher>, Fault> {
    let (mut clock, mut parties) = (Clock::new(vec![0, 1]), vec![start.clone(); 3]);
    let orders = [Order::bringing_forward(&[1], start.layout.stacks(&start.input)[0].len())];
    loop {
        let (sender, writer) = (parties[2].sender(), parties[parties[2].sender()].clone());
        let mut results = clock.step(
            Seats::only(sender),
            |me, out| write(&writer, &orders, me, out),
            |party, context, inbox| parties[party].read(context, &mut inbox[0]),
        )?;
        if let Some(mut stacks) = results.remove(2) {
            return Ok(stacks.remove(0));
        }
    }
}

#[test]
fn a_swapped_or_doubled_card_is_named() {
    let scheme = &Gm::for_all()[0];
    let verdict = |used: [Face; 3]| {
        let input = shuffle_of(scheme, &used).input;
        let write = |shuffle: &Shuffle, orders: &[Order], me: &Private, out: &mut Writer| {
            Shuffle { input: input.clone(), ..shuffle.clone() }.write(orders, me, out);
        };
        run(&shuffle_of(scheme, &[0, 1, 2]), write).err()
    };
    assert_eq!(verdict([0, 1, 2]), None);
    assert_eq!(verdict([0, 3, 2]), BAD_SHUFFLE);
    assert_eq!(verdict([0, 2, 2]), BAD_SHUFFLE);
}

/// Zeros satisfy every equation, so only the test for units refuses them.
#[test]
fn a_shuffle_of_zeros_is_named() {
    let write = |shuffle: &Shuffle, orders: &[Order], me: &Private, out: &mut Writer| match shuffle.next {
        Step::Mix { .. } => shuffle.write_output(
            &[[shuffle.rings[0].parse(&[0; 256]).unwrap(); 2]; 2],
            &[[0; 32]; ROUNDS],
            out,
        ),
        Step::Answer { from_input, .. } => {
            let long = [&[0, 0, 1, 0][..], &[0; 2 * 513]].concat();
            out.bytes(&[0]);
            (0..ROUNDS)
                .for_each(|round| out.bytes(if from_input >> round & 1 == 1 { &long } else { &[0; 32] }));
        }
        _ => shuffle.write(orders, me, out),
    };
    assert_eq!(run(&shuffle_of(&Gm::for_all()[0], &[0, 1]), write).err(), BAD_SHUFFLE);
}

#[test]
fn a_checker_that_changes_its_challenge_is_named() {
    let write = |shuffle: &Shuffle, orders: &[Order], me: &Private, out: &mut Writer| match shuffle.next {
        Step::Challenge { .. } => out.bytes(&[7; 32]),
        _ => shuffle.write(orders, me, out),
    };
    assert_eq!(
        run(&shuffle_of(&Gm::for_all()[0], &[0, 1]), write).err(),
        Some(Offence::BrokenCommitment.by(0))
    );
}

#[test]
fn a_factor_found_in_a_mask_convicts_the_owner_of_the_modulus() {
    let multiple_of_three = Ring::new(U2048::MAX).unwrap();
    let scheme = Gm { rings: Arc::new([multiple_of_three, GM_KEYS[1].ring().clone()]), key: None };
    assert_eq!(run(&shuffle_of(&scheme, &[0, 1]), Shuffle::write).err(), Some(Offence::BadKey.by(0)));
}

#[test]
fn a_complaint_with_no_factor_names_its_sender() {
    for number in [[0; 256], [1; 256]] {
        let write = |shuffle: &Shuffle, orders: &[Order], me: &Private, out: &mut Writer| match shuffle.next {
            Step::Mix { .. } => out.bytes(&[&[1], &number[..]].concat()),
            _ => shuffle.write(orders, me, out),
        };
        let verdict = run(&shuffle_of(&Gm::for_all()[0], &[0, 1]), write).err();
        assert_eq!(verdict, Some(Offence::FalseComplaint.by(SHUFFLER)));
    }
}

#[test]
fn the_owner_of_a_modulus_cannot_follow_a_card_by_its_signs_or_width() {
    let checker = &Gm::for_all()[0];
    let faces = [0, 0, 0, 0, 0, 0, 0, 255];
    let output = run(&shuffle_of(checker, &faces), Shuffle::write).unwrap().concat();
    assert!(output.iter().all(|cipher| cipher.len() == 8));
    let signs: BTreeSet<_> = output.iter().map(|cipher| checker.own_share(cipher)).collect();
    assert!(signs.len() >= 7, "equal cards must show unrelated signs");
}
