//! One seat's shuffle of the pairs, and its proof.
//!
//! The paper proves of each *new* pair that it is a multiple of some old one. That lets a shuffler double
//! one pair and drop another, which only the owners of those keys can notice, and they may be its partners.
//! Here the same OR-proof runs the other way: each *old* pair has a multiple among the new ones.
//! All keys differ and no `H` is the identity, so no new pair is a multiple of two old ones; `n` old pairs
//! then need all `n` new ones, and every party sees that each key survives exactly once.

use curve25519_dalek::traits::IsIdentity;
use rand_chacha::ChaCha20Rng;
use subtle::{Choice, ConditionallySelectable};

use crate::group::sigma::{Statement, Witness};
use crate::group::{Point, random_scalars};
use crate::order::Order;
use crate::wire::{Reader, Writer};
use crate::{Fault, Offence};

/// `(H, P)`
#[derive(Clone, Copy)]
pub(super) struct Pair(pub(super) [Point; 2]);

impl ConditionallySelectable for Pair {
    fn conditional_select(one: &Self, other: &Self, choice: Choice) -> Self {
        Self([0, 1].map(|half| Point::conditional_select(&one.0[half], &other.0[half], choice)))
    }
}

pub(super) fn write(old: &[Pair], rng: &mut ChaCha20Rng, out: &mut Writer) {
    let order = Order::random(old.len(), rng);
    let factors = random_scalars(old.len(), rng);
    let masked: Vec<_> =
        old.iter().zip(&factors).map(|(pair, r)| Pair(pair.0.map(|point| r * point))).collect();
    let witnesses: Vec<_> = order.inverse().sources().iter().copied().zip(factors).collect();
    prove(old, &order.apply(&masked), &witnesses, rng, out);
}

pub(super) fn prove(
    old: &[Pair],
    new: &[Pair],
    witnesses: &[Witness],
    rng: &mut ChaCha20Rng,
    out: &mut Writer,
) {
    new.iter().flat_map(|pair| &pair.0).for_each(|point| out.point(point));
    statement(old, new).prove(witnesses, rng, out);
}

pub(super) fn read(old: &[Pair], message: &mut Reader) -> Result<Vec<Pair>, Fault> {
    let new = message.list(old.len(), |message| Ok(Pair([message.point()?, message.point()?])))?;
    message.require(!new.iter().any(|pair| pair.0[0].is_identity()), Offence::BadShuffle)?;
    if !message.skip_own_proof() {
        statement(old, &new).check(message, Offence::BadShuffle)?;
    }
    Ok(new)
}

fn statement(old: &[Pair], new: &[Pair]) -> Statement<2> {
    let n = old.len();
    let clause =
        |from: usize| (n..2 * n).map(|to| [0, 1].map(|half| (2 * from + half, 2 * to + half))).collect();
    Statement {
        points: old.iter().chain(new).flat_map(|pair| pair.0).collect(),
        clauses: (0..n).map(clause).collect(),
    }
}
