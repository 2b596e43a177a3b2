//! The proof that a modulus `N` is the product of two distinct primes, both `≡ 3 (mod 4)`.
//!
//! Then `−1` is a non-residue of Jacobi symbol `+1`, so a number `±r²` has exactly one sign.
//! The verifier first sees for itself that `N` has 2048 bits, is `≡ 5 (mod 8)`, is not prime, and has
//! no factor below `2^16`. The rest follows van de Graaf and Peralta, and Goldberg, Reyzin, Sagga and Baldimtsi:
//!
//! - **Square-free.** For 8 hashed units `y`, the prover gives `x` with `x^N = y`. If `p²` divides `N`, at
//!   most one unit in `p > 2^16` has such a root, so a false proof passes with chance `2^−128`.
//!   These `y` hash the match and the seat, so the proof also shows that this seat holds the key now.
//! - **Two Blum primes.** For 128 hashed units `y`, the prover gives `x` with `x⁴ ∈ {±y, ±2y}`. Modulo any other
//!   square-free composite the fourth powers have index 8 or more, so at most half of all `y` have an answer.
//!   These `y` hash `N` alone, so the roots are made with the key.
//!
//! A simulator that chooses the hash picks each `x` first, so the roots teach nothing. Only one root of
//! each `y` is ever given, which matters because a second would factor `N`.

use std::num::NonZeroU32;

use crypto_bigint::{NonZero, U2048};
use crypto_primes::{Flavor, is_prime};
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;

use super::key::SecretKey;
use super::ring::{RESIDUE_BYTES, Residue, Ring};
use crate::transcript::Transcript;
use crate::wire::{Reader, Writer};
use crate::{Fault, Offence};

pub(super) const BLUM_ROUNDS: usize = 128;
pub(super) const SQUARE_FREE_ROUNDS: usize = 8;
const LEAST_FACTOR: u32 = 1 << 16;

pub(super) fn fourth_roots(key: &SecretKey) -> Vec<Residue> {
    let ring = key.ring();
    let root = |y: Residue| {
        let y = if ring.has_jacobi_symbol_one(&y) { y } else { ring.double(&y) };
        key.fourth_root(&ring.negate_if(&y, key.is_negative(&y)))
    };
    blum_challenges(ring).into_par_iter().map(root).collect()
}

pub(super) fn write(key: &SecretKey, out: &mut Writer) {
    out.bytes(&key.ring().modulus().to_le_bytes());
    for y in challenges(key.ring(), SQUARE_FREE_ROUNDS, out.challenge("square-free")) {
        key.nth_root(&y).write(out);
    }
    key.fourth_roots.iter().for_each(|root| root.write(out));
}

pub(super) fn read(message: &mut Reader) -> Result<Ring, Fault> {
    let modulus = U2048::from_le_slice(message.bytes(RESIDUE_BYTES)?);
    let ring = Ring::new(modulus).ok_or(Offence::BadKey.by(message.sender))?;
    if message.skip_own_proof() {
        return Ok(ring);
    }
    let challenges = challenges(&ring, SQUARE_FREE_ROUNDS, message.challenge("square-free"));
    let nth_roots = message.list(SQUARE_FREE_ROUNDS, |message| ring.read(message))?;
    let fourth_roots = message.list(BLUM_ROUNDS, |message| ring.read(message))?;
    let is_sound = is_blum(&ring, &fourth_roots)
        && has_the_right_shape(&modulus)
        && is_square_free(&ring, &challenges, &nth_roots);
    message.require(is_sound, Offence::BadKey).map(|()| ring)
}

fn has_the_right_shape(modulus: &U2048) -> bool {
    let remainder = |divisor: NonZeroU32| modulus.rem_limb(NonZero::from(divisor)).0;
    let mut small_divisors = (3..LEAST_FACTOR).step_by(2).filter_map(NonZeroU32::new);
    modulus.as_words()[0] % 8 == 5
        && small_divisors.all(|divisor| remainder(divisor) != 0)
        && !is_prime(Flavor::Any, modulus)
}

fn is_square_free(ring: &Ring, challenges: &[Residue], roots: &[Residue]) -> bool {
    ring.is_unit(&ring.product(challenges))
        && challenges.par_iter().zip(roots).all(|(y, x)| ring.to_the_modulus(x) == *y)
}

fn is_blum(ring: &Ring, roots: &[Residue]) -> bool {
    let challenges = blum_challenges(ring);
    let answers = |(y, x): (&Residue, &Residue)| {
        let power = ring.square(&ring.square(x));
        [*y, ring.double(y)].iter().any(|y| power == *y || power == ring.negate_if(y, true))
    };
    ring.is_unit(&ring.product(&challenges)) && challenges.iter().zip(roots).all(answers)
}

fn blum_challenges(ring: &Ring) -> Vec<Residue> {
    let transcript = Transcript::new("gm key").with("modulus", ring.modulus().to_le_bytes().as_slice());
    challenges(ring, BLUM_ROUNDS, transcript.stream("blum"))
}

fn challenges(ring: &Ring, count: usize, mut rng: ChaCha20Rng) -> Vec<Residue> {
    (0..count).map(|_| ring.random(&mut rng)).collect()
}

#[cfg(test)]
mod tests {
    use crypto_bigint::U1024;
    use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};

    use super::super::key::random_prime;
    use super::*;
    use crate::testing::{GM_KEYS, PROVER, exchange, rng};

    fn verdict(write: impl FnOnce(&mut Writer)) -> Option<Fault> {
        exchange(write, read).err()
    }

    const BAD_KEY: Option<Fault> = Some(Fault { seat: PROVER, offence: Offence::BadKey });

    /// Here `−1` is a square, so the owner could open any bit either way.
    #[test]
    fn primes_that_are_not_blum_are_named() {
        let mut key =
            SecretKey::new([1, 5].map(|remainder| random_prime(remainder, &mut rng(remainder.into()))))
                .unwrap();
        key.fourth_roots = fourth_roots(&key);
        assert!(has_the_right_shape(key.ring().modulus()));
        assert_eq!(verdict(|out| write(&key, out)), BAD_KEY);
        assert_eq!(verdict(|out| write(&GM_KEYS[0], out)), None);
    }

    #[test]
    fn a_short_or_even_modulus_is_named() {
        for modulus in [U2048::ZERO, U2048::MAX.shr_vartime(1), U2048::MAX.shl_vartime(1)] {
            assert_eq!(verdict(|out| out.bytes(&modulus.to_le_bytes())), BAD_KEY);
        }
    }

    /// Modulo a prime `4m + 1` with `m ≡ 1 (mod 4)`, `−1` is a square, every number is its own `N`th root,
    /// and the power `(3m + 1)/4` is a fourth root.
    #[test]
    fn a_prime_is_named_though_it_answers_every_challenge() {
        let prime = U2048::ZERO.wrapping_sub(&U2048::from_u32(8507));
        let ring = Ring::new(prime).unwrap();
        let params = FixedMontyParams::new_vartime(*ring.modulus());
        let exponent = prime.shr_vartime(2).wrapping_sub(&prime.shr_vartime(4));
        let root = |y: Residue| {
            let y = if ring.has_jacobi_symbol_one(&y) { y } else { ring.double(&y) };
            ring.residue(&FixedMontyForm::new(&ring.integer(&y), &params).pow_vartime(&exponent).retrieve())
        };
        let fourth_roots: Vec<_> = blum_challenges(&ring).into_iter().map(root).collect();
        let verdict = verdict(|out| {
            out.bytes(&prime.to_le_bytes());
            let nth_roots = challenges(&ring, SQUARE_FREE_ROUNDS, out.challenge("square-free"));
            assert!(is_blum(&ring, &fourth_roots) && is_square_free(&ring, &nth_roots, &nth_roots));
            nth_roots.iter().chain(&fourth_roots).for_each(|root| root.write(out));
        });
        assert_eq!(verdict, BAD_KEY);
    }

    /// It could answer every challenge.
    #[test]
    fn a_small_factor_is_the_wrong_shape() {
        let with_small_factor: U2048 =
            random_prime(3, &mut rng(0)).concatenating_mul(&U1024::from_u32(65_519));
        assert_eq!(with_small_factor.as_words()[0] % 8, 5);
        assert!(!has_the_right_shape(&with_small_factor));
    }

    #[test]
    fn a_proof_made_for_another_match_is_named() {
        let mut elsewhere = Writer::new(&Transcript::new("another match"), PROVER);
        write(&GM_KEYS[0], &mut elsewhere);
        assert_eq!(verdict(|out| out.bytes(&elsewhere.finish())), BAD_KEY);
    }
}
