//! The owner of a modulus gives the signs of numbers `x_j = ±r²`, and proves them in one message.
//!
//! Let `y_j` be `x_j` with its stated sign removed. The claim is that every `y_j` is a square, and the
//! owner knows `w_j` with `w_j²·y_j = 1`. In each of 128 rounds `i`:
//!
//! 1. The prover draws `r_i` and commits to `t_i = r_i²`.
//! 2. A hash of all the `t_i` picks a subset `S_i` of the numbers.
//! 3. The prover answers `z_i = r_i · ∏ w_j` over `S_i`, and the verifier finds `t_i = z_i² · ∏ y_j`.
//!
//! If any `y_j` is not a square, the product is a square for just half of all subsets, so a lie passes
//! with chance `2^−128`. Each round has its own subset because two lies would cancel in a single product.
//! The `z_i` must be units, since zero answers every challenge. They are uniform, and show no root.
//! Only the hash is sent in place of the `t_i`.

use rand::Rng;
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;

use super::key::SecretKey;
use super::ring::{Residue, Ring};
use crate::transcript::{Digest, Transcript};
use crate::wire::{Reader, Writer};
use crate::{Fault, Offence};

pub(super) const ROUNDS: usize = u128::BITS as usize;

pub(super) fn write(key: &SecretKey, numbers: &[Residue], rng: &mut ChaCha20Rng, out: &mut Writer) {
    let ring = key.ring();
    let roots: Vec<_> = numbers.par_iter().map(|x| key.inverse_root(x)).collect();
    for (x, w) in numbers.iter().zip(&roots) {
        out.bytes(&[u8::from(ring.mul(&ring.square(w), x) != ring.one())]);
    }
    prove(ring, &roots, rng, out);
}

fn prove(ring: &Ring, roots: &[Residue], rng: &mut ChaCha20Rng, out: &mut Writer) {
    let nonces: Vec<_> = (0..ROUNDS).map(|_| ring.random(rng)).collect();
    let commitment = digest(out.transcript(), nonces.iter().map(|r| ring.square(r)));
    out.bytes(&commitment);
    let subsets = subsets(roots.len(), out.challenge("subsets"));
    for (round, r) in nonces.iter().enumerate() {
        times_subset(ring, *r, roots, &subsets, round).write(out);
    }
}

/// Gives `true` for each number that is not a square.
pub(super) fn read(ring: &Ring, numbers: &[Residue], message: &mut Reader) -> Result<Vec<bool>, Fault> {
    let signs = message.list(numbers.len(), Reader::flag)?;
    if message.skip_own_proof() {
        return Ok(signs);
    }
    let squares: Vec<_> = numbers.iter().zip(&signs).map(|(x, &sign)| ring.negate_if(x, sign)).collect();
    let statement = message.transcript().clone();
    let commitment: Digest = message.array()?;
    let subsets = subsets(numbers.len(), message.challenge("subsets"));
    let answers = message.list(ROUNDS, |message| ring.read(message))?;
    let recover = |(round, z)| times_subset(ring, ring.square(z), &squares, &subsets, round);
    let holds = digest(&statement, answers.iter().enumerate().map(recover)) == commitment;
    message.require(holds && ring.is_unit(&ring.product(&answers)), Offence::BadOpening).map(|()| signs)
}

fn digest(statement: &Transcript, commitments: impl Iterator<Item = Residue>) -> Digest {
    let mut transcript = statement.clone();
    commitments.for_each(|t| transcript.append_bytes("t", t.to_bytes().as_ref()));
    transcript.digest()
}

/// For each number, the rounds in whose subsets it is.
fn subsets(count: usize, mut rng: ChaCha20Rng) -> Vec<u128> {
    (0..count).map(|_| u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())).collect()
}

fn times_subset(ring: &Ring, start: Residue, numbers: &[Residue], subsets: &[u128], round: usize) -> Residue {
    let members = numbers.iter().zip(subsets).filter(|(_, rounds)| *rounds >> round & 1 == 1);
    members.fold(start, |product, (x, _)| ring.mul(&product, x))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{GM_KEYS, PROVER, exchange, rng};

    const SIGNS: [bool; 3] = [false, true, true];
    const LIE: Result<Vec<bool>, Fault> = Err(Fault { seat: PROVER, offence: Offence::BadOpening });

    fn numbers(ring: &Ring) -> [Residue; 3] {
        let mut rng = rng(0);
        SIGNS.map(|sign| ring.negate_if(&ring.square(&ring.random(&mut rng)), sign))
    }

    fn verdict(
        stated: [bool; 3],
        prove: impl FnOnce(&Ring, &[Residue], &mut Writer),
    ) -> Result<Vec<bool>, Fault> {
        let key = &GM_KEYS[0];
        let numbers = numbers(key.ring());
        let write = |out: &mut Writer| {
            out.bytes(&stated.map(u8::from));
            prove(key.ring(), &numbers.map(|x| key.inverse_root(&x)), out);
        };
        exchange(write, |message| read(key.ring(), &numbers, message))
    }

    #[test]
    fn a_lie_is_named_even_if_a_second_would_cancel_it() {
        let verdict = |stated| verdict(stated, |ring, roots, out| prove(ring, roots, &mut rng(1), out));
        assert_eq!(verdict(SIGNS), Ok(SIGNS.to_vec()));
        assert_eq!(verdict([true, true, true]), LIE);
        assert_eq!(verdict([false, false, false]), LIE);
    }

    #[test]
    fn a_proof_of_zeros_is_named() {
        let zeros = |ring: &Ring, _: &[Residue], out: &mut Writer| {
            let zeros = [ring.parse(&[0; 256]).unwrap(); ROUNDS];
            let commitment = digest(out.transcript(), zeros.into_iter());
            out.bytes(&commitment);
            zeros.iter().for_each(|zero| zero.write(out));
        };
        assert_eq!(verdict([true; 3], zeros), LIE);
    }

    #[test]
    fn no_root_of_an_opened_number_is_sent() {
        let key = &GM_KEYS[0];
        let (ring, numbers) = (key.ring(), numbers(key.ring()));
        let answers = exchange(
            |out| write(key, &numbers, &mut rng(1), out),
            |message| message.bytes(3 + 32).and_then(|_| message.list(ROUNDS, |message| ring.read(message))),
        );
        for (z, x) in answers.unwrap().iter().flat_map(|z| numbers.map(|x| (ring.square(z), x))) {
            let forbidden = [x, ring.one()].map(|value| [value, ring.negate_if(&value, true)]).concat();
            assert!(!forbidden.contains(&z) && !forbidden.contains(&ring.mul(&z, &x)));
        }
    }
}
