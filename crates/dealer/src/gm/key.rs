//! A seat's two primes, and the roots that only they can take. All work on them is constant-time.

use std::num::NonZeroU32;

use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{NonZero, Odd, U1024, U2048};
use crypto_primes::hazmat::{SetBits, SmallFactorsSieve, random_odd_integer};
use crypto_primes::{Flavor, is_prime};
use rand::CryptoRng;
use zeroize::{Zeroize, Zeroizing};

use super::key_proof;
use super::ring::{MODULUS_BITS, Residue, Ring};

type Element = FixedMontyForm<{ U1024::LIMBS }>;

/// `N = p·q` with `p ≡ 3` and `q ≡ 7 (mod 8)`, so that `−1` is a non-residue modulo both primes and
/// `2` is a residue modulo `q` alone.
pub(crate) struct SecretKey {
    primes: [Prime; 2],
    /// `1/q` modulo `p`.
    q_inverse: Element,
    ring: Ring,
    /// The part of the key's proof that is slow to make, and the same in any match.
    pub(super) fourth_roots: Vec<Residue>,
}

impl SecretKey {
    pub(crate) fn generate(rng: &mut impl CryptoRng) -> Self {
        let primes = [3, 7].map(|remainder| random_prime(remainder, rng));
        let mut key = Self::new(primes).expect("two distinct primes with their top two bits set make a key");
        key.fourth_roots = key_proof::fourth_roots(&key);
        key
    }

    pub(super) fn new([p, q]: [U1024; 2]) -> Option<Self> {
        let ring = Ring::new(p.concatenating_mul(&q))?;
        let primes = [Prime::new(&p, &q)?, Prime::new(&q, &p)?];
        let q_inverse = Element::new(&q, &primes[0].params).invert().into_option()?;
        Some(Self { primes, q_inverse, ring, fourth_roots: Vec::new() })
    }

    /// `p`, `q` and the fourth roots, little-endian.
    pub(crate) fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity((1 + self.fourth_roots.len()) * U2048::BYTES));
        self.primes.iter().for_each(|prime| bytes.extend_from_slice(&prime.value().to_le_bytes()));
        self.fourth_roots.iter().for_each(|root| bytes.extend_from_slice(root.to_bytes().as_ref()));
        bytes
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let ([primes, roots @ ..], []) = bytes.as_chunks() else { return None };
        let roots = Some(roots).filter(|roots| roots.len() == key_proof::BLUM_ROUNDS)?;
        let (p, q) = primes.split_at(U1024::BYTES);
        let mut key = Self::new([p, q].map(U1024::from_le_slice))?;
        key.fourth_roots = roots.iter().map(|root| key.ring.parse(root)).collect::<Option<_>>()?;
        Some(key)
    }

    pub(super) fn ring(&self) -> &Ring {
        &self.ring
    }

    /// The sign of an `x = ±r²`.
    pub(super) fn is_negative(&self, x: &Residue) -> bool {
        self.primes[0].reduce(&self.ring.integer(x)).jacobi_symbol().is_minus_one().into()
    }

    /// For `x = ±r²`, a `w` with `w²·x = ±1`.
    pub(super) fn inverse_root(&self, x: &Residue) -> Residue {
        self.power(x, |prime| &prime.inverse_root)
    }

    /// The one fourth root of a square that is itself a square.
    pub(super) fn fourth_root(&self, x: &Residue) -> Residue {
        self.power(x, |prime| &prime.fourth_root)
    }

    pub(super) fn nth_root(&self, x: &Residue) -> Residue {
        self.power(x, |prime| &prime.nth_root)
    }

    /// Raises `x` to a power modulo each prime, and joins the results by Garner's formula.
    fn power(&self, x: &Residue, exponent: impl Fn(&Prime) -> &U1024) -> Residue {
        let x = self.ring.integer(x);
        let [p, q] = &self.primes;
        let [mod_p, mod_q] = [p, q].map(|prime| prime.reduce(&x).pow_amm(exponent(prime)));
        let mod_q = mod_q.retrieve();
        let lift = ((mod_p - Element::new(&mod_q, &p.params)) * self.q_inverse).retrieve();
        let multiple: U2048 = lift.concatenating_mul(q.value());
        self.ring.residue(&multiple.wrapping_add(&mod_q.resize()))
    }
}

impl Drop for SecretKey {
    fn drop(&mut self) {
        self.primes.zeroize();
        self.q_inverse.zeroize();
    }
}

/// A prime `p ≡ 3 (mod 4)` and its exponents, taken modulo `p − 1`.
#[derive(Zeroize)]
struct Prime {
    params: FixedMontyParams<{ U1024::LIMBS }>,
    /// `(p − 3)/4`
    inverse_root: U1024,
    /// `((p + 1)/4)²`
    fourth_root: U1024,
    /// `1/N`
    nth_root: U1024,
}

impl Prime {
    fn new(p: &U1024, other: &U1024) -> Option<Self> {
        let order = NonZero::new(p.wrapping_sub(&U1024::ONE)).into_option()?;
        let inverse_root = p.shr_vartime(2);
        Some(Self {
            params: FixedMontyParams::new(Odd::new(*p).into_option()?),
            inverse_root,
            fourth_root: U1024::rem_wide(inverse_root.wrapping_add(&U1024::ONE).widening_square(), &order),
            nth_root: other.rem(&order).invert_mod(&order).into_option()?,
        })
    }

    fn value(&self) -> &U1024 {
        self.params.modulus()
    }

    fn reduce(&self, x: &U2048) -> Element {
        Element::new(&x.rem(self.params.modulus().as_nz_ref()), &self.params)
    }
}

pub(super) fn random_prime(remainder_mod_8: u8, rng: &mut impl CryptoRng) -> U1024 {
    const BITS: NonZeroU32 = NonZeroU32::new(MODULUS_BITS / 2).expect("it is not zero");
    loop {
        let start = random_odd_integer::<U1024, _>(rng, BITS, SetBits::TwoMsb).expect("the size fits");
        let sieve = SmallFactorsSieve::new(start.get(), BITS, false).expect("the size fits");
        let mut candidates = sieve.filter(|candidate| candidate.as_words()[0] as u8 % 8 == remainder_mod_8);
        if let Some(prime) = candidates.find(|candidate| is_prime(Flavor::Any, candidate)) {
            return prime;
        }
    }
}
