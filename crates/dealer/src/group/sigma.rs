//! Proofs about discrete logarithms: Schnorr's, Chaum and Pedersen's, and the OR of several.
//!
//! A *branch* says that one secret `x` gives `x·B = I` for each of its pairs `(B, I)`. A *clause* says
//! that the prover knows the `x` of one of its branches, without saying which. A statement is a list of
//! clauses, all true. Following Cramer, Damgård and Schoenmakers:
//!
//! 1. For every branch the prover draws `c` and `z`, and sends `T = z·B − c·I` for each pair.
//! 2. The challenge `e` is a hash.
//! 3. In each clause the `c` must add up to `e`. The prover adds the shortfall `d` to the `c` of the true
//!    branch and `d·x` to its `z`, which leaves its `T` as they were, and sends every `c` and `z`.
//!
//! All branches take the same steps, so the time does not tell the true one. The verifier checks all the
//! equations in one sum with random weights.

use curve25519_dalek::traits::{IsIdentity, MultiscalarMul};
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;
use subtle::{ConditionallySelectable, ConstantTimeEq};

use super::{G, Point, Scalar, Sum, random_scalar, random_weight};
use crate::wire::{Reader, Writer};
use crate::{Fault, Offence};

/// Below this many commitments, waking other threads costs more than it saves.
const PARALLEL_FROM: usize = 64;

/// Pairs `(B, I)`, as indices into the statement's points.
pub(crate) type Branch<const PAIRS: usize> = [(usize, usize); PAIRS];

/// The points must follow from the transcript, since they are not hashed again.
pub(crate) struct Statement<const PAIRS: usize> {
    pub(crate) points: Vec<Point>,
    pub(crate) clauses: Vec<Vec<Branch<PAIRS>>>,
}

/// Which branch of a clause is true, and its `x`.
pub(crate) type Witness = (usize, Scalar);

impl<const PAIRS: usize> Statement<PAIRS> {
    pub(crate) fn prove(&self, witnesses: &[Witness], rng: &mut ChaCha20Rng, out: &mut Writer) {
        let mut draw =
            |clause: &Vec<_>| clause.iter().map(|_| [random_scalar(rng), random_scalar(rng)]).collect();
        let answers: Vec<Vec<[Scalar; 2]>> = self.clauses.iter().map(&mut draw).collect();
        let branches: Vec<_> = self.clauses.iter().flatten().zip(answers.iter().flatten()).collect();
        let commit = |&(branch, [c, z]): &(&Branch<PAIRS>, &[Scalar; 2])| {
            branch.map(|(base, image)| {
                Point::multiscalar_mul([*z, -c], [base, image].map(|at| self.points[at])).compress()
            })
        };
        let commitments: Vec<_> = branches.par_iter().with_min_len(PARALLEL_FROM).map(commit).collect();
        commitments.iter().flatten().for_each(|commitment| out.bytes(commitment.as_bytes()));
        let e = random_scalar(&mut out.challenge("sigma"));
        for (clause, (true_branch, x)) in answers.iter().zip(witnesses) {
            let shortfall = e - clause.iter().map(|[c, _]| c).sum::<Scalar>();
            for (branch, [c, z]) in clause.iter().enumerate() {
                let d = Scalar::conditional_select(&Scalar::ZERO, &shortfall, branch.ct_eq(true_branch));
                out.scalar(&(c + d));
                out.scalar(&(z + d * x));
            }
        }
    }

    pub(crate) fn check(&self, message: &mut Reader, otherwise: Offence) -> Result<(), Fault> {
        let branches = self.clauses.iter().map(Vec::len).sum::<usize>();
        let commitments = message.list(branches * PAIRS, Reader::point)?;
        let e = random_scalar(&mut message.challenge("sigma"));
        let mut answers = Vec::with_capacity(branches);
        for clause in &self.clauses {
            let clause = message.list(clause.len(), |message| Ok([message.scalar()?, message.scalar()?]))?;
            message.require(clause.iter().map(|[c, _]| c).sum::<Scalar>() == e, otherwise)?;
            answers.extend(clause);
        }
        let mut weights = message.weights();
        let mut factors = vec![Scalar::ZERO; self.points.len()];
        let mut sum = Sum::default();
        for ((branch, [c, z]), commitments) in
            self.clauses.iter().flatten().zip(answers).zip(commitments.chunks(PAIRS))
        {
            for (&(base, image), &commitment) in branch.iter().zip(commitments) {
                let weight = random_weight(&mut weights);
                sum.add(weight, commitment);
                factors[base] -= weight * z;
                factors[image] += weight * c;
            }
        }
        factors.into_iter().zip(&self.points).for_each(|(factor, &point)| sum.add(factor, point));
        message.require(sum.is_zero(), otherwise)
    }
}

/// Writes the public key of each secret, and a proof that the sender holds them.
pub(crate) fn write_keys(secrets: &[Scalar], rng: &mut ChaCha20Rng, out: &mut Writer) {
    let keys: Vec<_> = secrets.iter().map(Point::mul_base).collect();
    keys.iter().for_each(|key| out.point(key));
    possession(&keys).prove(&secrets.iter().map(|&secret| (0, secret)).collect::<Vec<_>>(), rng, out);
}

/// Without the proof, a seat could choose its key to cancel the others'.
pub(crate) fn read_keys(count: usize, message: &mut Reader) -> Result<Vec<Point>, Fault> {
    let keys = message.list(count, Reader::point)?;
    message.require(!keys.iter().any(Point::is_identity), Offence::BadKey)?;
    possession(&keys).check(message, Offence::BadKey).map(|()| keys)
}

fn possession(keys: &[Point]) -> Statement<1> {
    Statement {
        points: [&[G], keys].concat(),
        clauses: (1..=keys.len()).map(|key| vec![[(0, key)]]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::group::random_scalars;
    use crate::testing::{PROVER, assert_uniform, exchange, rng};

    /// Three keys, and the clause that the prover holds one of them.
    fn one_of_three() -> (Statement<1>, Vec<Scalar>) {
        let secrets = random_scalars(3, &mut rng(0));
        let points = [G].into_iter().chain(secrets.iter().map(Point::mul_base)).collect();
        (Statement { points, clauses: vec![(1..=3).map(|key| [(0, key)]).collect()] }, secrets)
    }

    fn verdict(statement: &Statement<1>, write: impl FnOnce(&mut Writer)) -> Result<(), Fault> {
        exchange(write, |message| statement.check(message, Offence::FalseClaim))
    }

    #[test]
    fn only_the_secret_of_the_named_branch_makes_a_proof() {
        let (statement, secrets) = one_of_three();
        for (branch, known) in (0..9).map(|pair| (pair / 3, pair % 3)) {
            let verdict =
                verdict(&statement, |out| statement.prove(&[(branch, secrets[known])], &mut rng(1), out));
            assert_eq!(verdict.is_ok(), branch == known);
        }
    }

    #[test]
    fn a_proof_with_every_branch_simulated_fails() {
        let (statement, _) = one_of_three();
        let verdict = verdict(&statement, |out| statement.prove(&[(3, Scalar::ZERO)], &mut rng(1), out));
        assert_eq!(verdict, Err(Offence::FalseClaim.by(PROVER)));
    }

    #[test]
    fn a_clause_with_no_branches_is_false() {
        let statement = Statement { points: vec![G], clauses: vec![vec![]] };
        assert_eq!(verdict(&statement, |_| {}), Err(Offence::FalseClaim.by(PROVER)));
    }

    #[test]
    fn the_true_branch_does_not_stand_out() {
        let (statement, secrets) = one_of_three();
        let largest_challenge = |trial| {
            let write = |out: &mut Writer| statement.prove(&[(1, secrets[1])], &mut rng(trial), out);
            let values = exchange(write, |message| message.list(9, Reader::array::<32>)).unwrap();
            (0..3).max_by_key(|branch| values[3 + 2 * branch])
        };
        assert_uniform(3, 13.8, (0..150).map(largest_challenge));
    }

    #[test]
    fn a_scalar_or_point_with_a_second_encoding_is_refused() {
        let malformed = Some(Offence::Malformed.by(PROVER));
        assert_eq!(exchange(|out| out.bytes(&[0xff; 32]), |message| message.scalar()).err(), malformed);
        assert_eq!(exchange(|out| out.bytes(&[0xff; 32]), |message| message.point()).err(), malformed);
    }
}
