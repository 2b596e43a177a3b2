//! Commitments to a list of scalars: `com(v; r) = r·G + Σ v_j·H_j`.
//!
//! Each `H_j` is hashed to the group, so nobody knows a relation among them.

use std::sync::OnceLock;

use curve25519_dalek::traits::MultiscalarMul;

use crate::MAX_BATCH;
use crate::group::{G, Point, Scalar};
use crate::transcript::{Transcript, random_bytes};

static GENERATORS: [OnceLock<Box<Point>>; MAX_BATCH] = [const { OnceLock::new() }; MAX_BATCH];

/// `H_j`
pub(super) fn generator(j: usize) -> Point {
    **GENERATORS[j].get_or_init(|| {
        let mut hash = Transcript::new("pedersen").with("index", &j).stream("generator");
        Box::new(Point::from_uniform_bytes(&random_bytes(&mut hash)))
    })
}

/// Constant-time.
pub(super) fn commit(values: &[Scalar], blinding: &Scalar) -> Point {
    Point::multiscalar_mul(values.iter().chain([blinding]), (0..values.len()).map(generator).chain([G]))
}
