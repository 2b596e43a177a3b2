//! One proved and checked shuffle, beside a peer's and beside its own bare arithmetic.

use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{Odd, Random, U2048};
use freehold_dealer::{Face, Op, Shuffler};
use ziffle::{AggregatePublicKey, Shuffle};

use crate::table::{Cost, Table, timed};

/// The second seat shuffles so many packs of 52, which the first has masked, and the first checks it.
pub(crate) fn shuffler(mut table: Table, packs: Face) -> impl FnMut() -> Cost {
    let cards = table.create((0..52 * packs).map(|card| card % 52));
    table.run(&Op::Shuffle { cards: cards.clone(), by: Shuffler::One(0) });
    move || table.run(&Op::Shuffle { cards: cards.clone(), by: Shuffler::One(1) })
}

/// The same work under `ziffle`, in milliseconds.
pub(crate) fn ziffle() -> impl FnMut() -> f64 {
    const CONTEXT: &[u8] = b"benchmark";
    let (shuffle, mut rng) = (Shuffle::<52>::default(), ark_std::test_rng());
    let key = AggregatePublicKey::new(&[(); 2].map(|()| {
        let (_, key, proof) = shuffle.keygen(&mut rng, CONTEXT);
        proof.verify(key, CONTEXT).expect("the key is honest")
    }));
    let (deck, proof) = shuffle.shuffle_initial_deck(&mut rng, key, CONTEXT);
    let masked = shuffle.verify_initial_shuffle(key, deck, proof, CONTEXT).expect("the shuffle is honest");
    move || {
        let work = || {
            let (deck, proof) = shuffle.shuffle_deck(&mut rng, key, &masked, CONTEXT);
            shuffle.verify_shuffle(key, &masked, deck, proof, CONTEXT).expect("the shuffle is honest")
        };
        timed(work).1
    }
}

/// The time of just the modular products in a `gm` shuffle of one pack that sent so many bytes.
pub(crate) fn gm_floor(bytes: usize) -> f64 {
    const NUMBERS: usize = 52 * 6 * 2;
    const ROUNDS: usize = 40;
    // The new stack and each long answer are one list of numbers apiece.
    let long_answers = bytes / (NUMBERS * U2048::BYTES) - 1;
    // A mask is a square and a product: for the new stack, and for each round at both seats.
    let masking = 2 * NUMBERS * (1 + 2 * ROUNDS);
    // The shuffler joins two masks for a long answer, and the checker multiplies them up for its gcd.
    let answering = 2 * NUMBERS * long_answers;
    // The shuffler makes the same test of what it sends under the checker's modulus.
    let self_checking = NUMBERS / 2 * (1 + long_answers);

    let random = || U2048::random_from_rng(&mut rand::rng());
    let modulus = Odd::new(random() | U2048::ONE | U2048::ONE.shl_vartime(2047)).expect("it is odd");
    let params = FixedMontyParams::new_vartime(modulus);
    let [start, factor] = [(); 2].map(|()| FixedMontyForm::new(&random(), &params));
    timed(|| (0..masking + answering + self_checking).fold(start, |product, _| product.mul(&factor))).1
}
