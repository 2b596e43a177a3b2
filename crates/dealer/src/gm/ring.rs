//! Arithmetic modulo one public modulus.

use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{Choice, CtSelect, Odd, U2048};
use rand_chacha::ChaCha20Rng;

use crate::transcript::random_bytes;
use crate::wire::{Reader, Writer};
use crate::{Fault, Offence};

pub(super) const MODULUS_BITS: u32 = 2048;
pub(super) const RESIDUE_BYTES: usize = U2048::BYTES;

type Element = FixedMontyForm<{ U2048::LIMBS }>;

/// A number `x` modulo `N`. It is held, hashed and sent as `x · 2^2048 mod N`, its Montgomery form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Residue(U2048);

impl Residue {
    pub(super) fn to_bytes(self) -> impl AsRef<[u8]> {
        self.0.to_le_bytes()
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.bytes(self.to_bytes().as_ref());
    }
}

#[derive(Clone)]
pub(super) struct Ring(FixedMontyParams<{ U2048::LIMBS }>);

impl Ring {
    /// Gives none unless the modulus is odd and of full size.
    pub(super) fn new(modulus: U2048) -> Option<Self> {
        let modulus =
            Odd::new(modulus).into_option().filter(|odd| odd.bit_width_vartime() == MODULUS_BITS)?;
        Some(Self(FixedMontyParams::new_vartime(modulus)))
    }

    pub(super) fn modulus(&self) -> &Odd<U2048> {
        self.0.modulus()
    }

    pub(super) fn one(&self) -> Residue {
        Residue(*self.0.one())
    }

    pub(super) fn residue(&self, integer: &U2048) -> Residue {
        Residue(Element::new(integer, &self.0).to_montgomery())
    }

    pub(super) fn integer(&self, x: &Residue) -> U2048 {
        self.element(x).retrieve()
    }

    /// Gives none unless these are the bytes of a number below the modulus.
    pub(super) fn parse(&self, bytes: &[u8; RESIDUE_BYTES]) -> Option<Residue> {
        let x = U2048::from_le_slice(bytes);
        x.cmp_vartime(self.modulus()).is_lt().then_some(Residue(x))
    }

    pub(super) fn read(&self, message: &mut Reader) -> Result<Residue, Fault> {
        self.parse(&message.array()?).ok_or(Offence::Malformed.by(message.sender))
    }

    pub(super) fn random(&self, rng: &mut ChaCha20Rng) -> Residue {
        loop {
            if let Some(x) = self.parse(&random_bytes(rng)) {
                return x;
            }
        }
    }

    pub(super) fn mul(&self, x: &Residue, y: &Residue) -> Residue {
        Residue(self.element(x).mul(&self.element(y)).to_montgomery())
    }

    pub(super) fn square(&self, x: &Residue) -> Residue {
        Residue(self.element(x).square().to_montgomery())
    }

    pub(super) fn double(&self, x: &Residue) -> Residue {
        Residue(self.element(x).double().to_montgomery())
    }

    pub(super) fn negate_if(&self, x: &Residue, negate: bool) -> Residue {
        Residue(x.0.ct_select(&x.0.neg_mod(self.modulus().as_nz_ref()), Choice::from_u8_lsb(negate.into())))
    }

    pub(super) fn product<'a>(&self, factors: impl IntoIterator<Item = &'a Residue>) -> Residue {
        factors.into_iter().fold(self.one(), |product, factor| self.mul(&product, factor))
    }

    /// `x^N`, for a public `x`.
    pub(super) fn to_the_modulus(&self, x: &Residue) -> Residue {
        Residue(self.element(x).pow_vartime(self.modulus().as_ref()).to_montgomery())
    }

    /// For a public `x`. A product is a unit only if all its factors are.
    pub(super) fn is_unit(&self, x: &Residue) -> bool {
        x.0.gcd_vartime(self.modulus()) == U2048::ONE
    }

    /// Whether `x` shares a factor with the modulus without being zero, which factors the modulus.
    pub(super) fn is_zero_divisor(&self, x: &Residue) -> bool {
        x.0 != U2048::ZERO && !self.is_unit(x)
    }

    /// For a public `x`. The Montgomery factor is a square, and so does not change the symbol.
    pub(super) fn has_jacobi_symbol_one(&self, x: &Residue) -> bool {
        x.0.jacobi_symbol_vartime(self.modulus()).is_one().into()
    }

    fn element(&self, x: &Residue) -> Element {
        Element::from_montgomery(x.0, &self.0)
    }
}
