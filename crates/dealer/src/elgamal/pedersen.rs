//! Commitments to a list of scalars: `com(v; r) = r·G + Σ v_j·H_j`.
//!
//! Each `H_j` is hashed to the group, so nobody knows a relation among them.

use std::sync::OnceLock;

use curve25519_dalek::traits::{Identity, MultiscalarMul};

use crate::MAX_BATCH;
use crate::group::{G, Point, Scalar};
use crate::order::Order;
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

/// As [`commit`] to the order's sources, in two additions a card. Also constant-time.
///
/// `Σ π(j)·H_j = Σ i·H_π⁻¹(i)`, and that is the sum of all the tails of the reordered generators.
pub(super) fn commit_to_order(order: &Order, blinding: &Scalar) -> Point {
    let generators: Vec<_> = (0..order.sources().len()).map(generator).collect();
    let (mut tail, mut total) = (Point::identity(), Point::mul_base(blinding));
    for generator in order.inverse().apply(&generators).iter().skip(1).rev() {
        tail += generator;
        total += tail;
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::group::random_scalar;
    use crate::testing::rng;

    #[test]
    fn the_short_way_to_commit_to_an_order_gives_the_same_point() {
        for len in [1, 2, 3, 52] {
            let (order, blinding) = (Order::random(len, &mut rng(0)), random_scalar(&mut rng(1)));
            let sources: Vec<_> = order.sources().iter().map(|&source| Scalar::from(source as u64)).collect();
            assert_eq!(commit_to_order(&order, &blinding), commit(&sources, &blinding));
        }
    }
}
