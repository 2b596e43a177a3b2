//! Ristretto255, a group of prime order, as `elgamal`, `keyed` and `permutation` use it.

pub(crate) mod sigma;

pub(crate) use curve25519_dalek::constants::RISTRETTO_BASEPOINT_POINT as G;
use curve25519_dalek::ristretto::CompressedRistretto;
use curve25519_dalek::traits::{IsIdentity, VartimeMultiscalarMul};
pub(crate) use curve25519_dalek::{RistrettoPoint as Point, Scalar};
use rand_chacha::ChaCha20Rng;

use crate::Fault;
use crate::transcript::random_bytes;
use crate::wire::{Reader, Writer};

pub(crate) fn random_scalar(rng: &mut ChaCha20Rng) -> Scalar {
    Scalar::from_bytes_mod_order_wide(&random_bytes(rng))
}

pub(crate) fn random_scalars(count: usize, rng: &mut ChaCha20Rng) -> Vec<Scalar> {
    (0..count).map(|_| random_scalar(rng)).collect()
}

/// A 128-bit factor by which to add up equations: a false one survives with chance `2^−128`.
pub(crate) fn random_weight(rng: &mut ChaCha20Rng) -> Scalar {
    Scalar::from(u128::from_le_bytes(random_bytes(rng)))
}

impl Writer {
    pub(crate) fn point(&mut self, point: &Point) {
        self.bytes(point.compress().as_bytes());
    }

    pub(crate) fn scalar(&mut self, scalar: &Scalar) {
        self.bytes(scalar.as_bytes());
    }
}

/// Only the one canonical encoding of a point or a scalar is accepted.
impl Reader<'_> {
    pub(crate) fn point(&mut self) -> Result<Point, Fault> {
        CompressedRistretto(self.array()?).decompress().ok_or(self.malformed())
    }

    pub(crate) fn scalar(&mut self) -> Result<Scalar, Fault> {
        Scalar::from_canonical_bytes(self.array()?).into_option().ok_or(self.malformed())
    }
}

/// A sum of multiples of public points, worked out in one variable-time product.
#[derive(Default)]
pub(crate) struct Sum {
    scalars: Vec<Scalar>,
    points: Vec<Point>,
}

impl Sum {
    pub(crate) fn add(&mut self, scalar: Scalar, point: Point) {
        self.scalars.push(scalar);
        self.points.push(point);
    }

    pub(crate) fn total(&self) -> Point {
        Point::vartime_multiscalar_mul(&self.scalars, &self.points)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.total().is_identity()
    }
}
