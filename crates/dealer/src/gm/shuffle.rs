//! The cut-and-choose proof that `output` is a [mix](Mix) `M` of `input`, in four steps.
//!
//! 1. The checker, who is the other seat, commits to a 256-bit seed.
//! 2. The shuffler sends `output`. For each of 40 rounds it draws a mix `M_i` from a seed of its own,
//!    and it sends one hash of all the stacks `T_i = M_i(output)`.
//! 3. The checker opens its seed, which gives one bit for each round.
//! 4. The shuffler leads to `T_i` from `output`, by sending the seed of `M_i`, or from `input`, by sending
//!    `M` joined with `M_i`, as the bit asks.
//!
//! Both answers together would give `M`, so a cheat passes with chance `2^−40`. That is enough because it
//! has one try: the challenge is no hash that it could try again. Either answer alone is a uniform
//! mix, and the challenge was fixed beforehand, so even a cheating checker learns nothing.
//!
//! The roots in a long answer must be units, or else a zero modulo one prime would leave the sign
//! modulo that prime free. One gcd of their product shows that, and then `T_i` and `output` are units too.
//! A modulus with a small factor could make an honest shuffler's numbers fail that test, or mark a card. So
//! the shuffler makes the test first, and if it fails sends the product instead, which convicts the owner.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use rand::Rng;
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;

use super::mix::{Layout, Mix, read_bit, write_bit};
use super::ring::{Residue, Ring};
use super::{Bit, Cipher};
use crate::homomorphic::{Shuffling, Stack};
use crate::order::Order;
use crate::protocol::{Context, Private};
use crate::transcript::{Digest, Transcript, random_bytes};
use crate::wire::{Commitment, Reader, Writer};
use crate::{Fault, Offence, Seat};

pub(super) const ROUNDS: usize = 40;

#[derive(Clone)]
pub(crate) struct Shuffle {
    rings: Arc<[Ring; 2]>,
    shuffler: Seat,
    layout: Layout,
    input: Vec<Bit>,
    output: Vec<Bit>,
    /// This seat's secret: the checker's challenge, or the source of the shuffler's masks and mixes.
    seed: Digest,
    next: Step,
}

#[derive(Clone)]
enum Step {
    Commit,
    Mix {
        challenge: Commitment,
    },
    Challenge {
        challenge: Commitment,
        rounds: Digest,
    },
    /// `from_input` has one bit for each round.
    Answer {
        from_input: u64,
        rounds: Digest,
    },
}

enum Answer {
    FromOutput(Digest),
    FromInput(Mix),
}

impl Shuffle {
    pub(super) fn new(rings: Arc<[Ring; 2]>, shuffler: Seat, stacks: &[Stack<Cipher>]) -> Self {
        let (layout, input) = Layout::flatten(stacks, &super::zero(&rings));
        Self {
            rings,
            shuffler,
            layout,
            input,
            output: Vec::new(),
            seed: Digest::default(),
            next: Step::Commit,
        }
    }

    fn checker(&self) -> Seat {
        1 - self.shuffler
    }

    /// `M`, and the seed of each `M_i`.
    fn secrets(&self, seed: &Digest, orders: &[Order]) -> (Mix, Vec<Digest>) {
        let mut rng = expand(seed, "shuffle");
        let seeds = (0..ROUNDS).map(|_| random_bytes(&mut rng)).collect();
        (Mix::masking(orders.to_vec(), &self.rings, &self.layout, &mut rng), seeds)
    }

    fn round_mix(&self, seed: &Digest) -> Mix {
        Mix::random(&self.rings, &self.layout, &mut expand(seed, "round"))
    }

    fn write_output(&self, output: &[Bit], seeds: &[Digest], out: &mut Writer) {
        if self.complain(self.product(self.checker(), output.iter()), out) {
            return;
        }
        output.iter().for_each(|bit| write_bit(bit, out));
        let answers: Vec<_> = seeds.iter().copied().map(Answer::FromOutput).collect();
        out.bytes(&self.hash_rounds(&answers, output));
    }

    fn write_answers(&self, orders: &[Order], from_input: u64, out: &mut Writer) {
        let (mix, seeds) = self.secrets(&self.seed, orders);
        let answer = |(round, seed): (usize, Digest)| match from_input >> round & 1 {
            0 => Answer::FromOutput(seed),
            _ => Answer::FromInput(mix.then(&self.round_mix(&seed), &self.rings)),
        };
        let answers: Vec<_> = seeds.into_par_iter().enumerate().map(answer).collect();
        if self.complain(self.product_of_roots(self.checker(), &answers), out) {
            return;
        }
        for answer in &answers {
            match answer {
                Answer::FromOutput(seed) => out.bytes(seed),
                Answer::FromInput(mix) => mix.write(out),
            }
        }
    }

    fn check_answers(&self, from_input: u64, rounds: &Digest, message: &mut Reader) -> Result<(), Fault> {
        let read = |round| match from_input >> round & 1 {
            0 => message.array().map(Answer::FromOutput),
            _ => Mix::read(&self.rings, &self.layout, message).map(Answer::FromInput),
        };
        let answers = (0..ROUNDS).map(read).collect::<Result<Vec<_>, _>>()?;
        let are_units = |seat: Seat| self.rings[seat].is_unit(&self.product_of_roots(seat, &answers));
        let holds = are_units(0) && are_units(1) && self.hash_rounds(&answers, &self.output) == *rounds;
        message.require(holds, Offence::BadShuffle)
    }

    /// The hash of every `T_i`, each reached as its answer says.
    fn hash_rounds(&self, answers: &[Answer], output: &[Bit]) -> Digest {
        let hash = |mix: &Mix, bits: &[Bit]| {
            let mut transcript = Transcript::new("gm round");
            mix.apply(&self.rings, bits)
                .flatten()
                .for_each(|x| transcript.append_bytes("", x.to_bytes().as_ref()));
            transcript.digest()
        };
        let round = |answer: &Answer| match answer {
            Answer::FromOutput(seed) => hash(&self.round_mix(seed), output),
            Answer::FromInput(mix) => hash(mix, &self.input),
        };
        Transcript::new("gm rounds")
            .with("stacks", &answers.par_iter().map(round).collect::<Vec<_>>())
            .digest()
    }

    fn product<'a>(&self, seat: Seat, bits: impl Iterator<Item = &'a Bit>) -> Residue {
        self.rings[seat].product(bits.map(|bit| &bit[seat]))
    }

    fn product_of_roots(&self, seat: Seat, answers: &[Answer]) -> Residue {
        let product = |answer: &Answer| match answer {
            Answer::FromOutput(_) => None,
            Answer::FromInput(mix) => Some(self.product(seat, mix.roots())),
        };
        self.rings[seat].product(&answers.par_iter().filter_map(product).collect::<Vec<_>>())
    }

    /// Starts the shuffler's message by saying whether it has stumbled on a factor of the checker's modulus.
    fn complain(&self, product: Residue, out: &mut Writer) -> bool {
        let has_factor = self.rings[self.checker()].is_zero_divisor(&product);
        out.bytes(&[has_factor.into()]);
        if has_factor {
            product.write(out);
        }
        has_factor
    }

    fn hear_complaint(&self, message: &mut Reader) -> Result<(), Fault> {
        if !message.flag()? {
            return Ok(());
        }
        let ring = &self.rings[self.checker()];
        let product = ring.read(message)?;
        message.require(ring.is_zero_divisor(&product), Offence::FalseComplaint)?;
        Err(Offence::BadKey.by(self.checker()))
    }

    fn keep_seed(&mut self, context: &Context) {
        if let Some(me) = context.private_if(self.sender()) {
            self.seed = fresh_seed(me);
        }
    }
}

impl Shuffling<Cipher> for Shuffle {
    fn sender(&self) -> Seat {
        match self.next {
            Step::Commit | Step::Challenge { .. } => self.checker(),
            Step::Mix { .. } | Step::Answer { .. } => self.shuffler,
        }
    }

    fn write(&self, orders: &[Order], me: &Private, out: &mut Writer) {
        match self.next {
            Step::Commit => out.commit(&fresh_seed(me)),
            Step::Mix { .. } => {
                let (mix, seeds) = self.secrets(&fresh_seed(me), orders);
                self.write_output(&mix.apply(&self.rings, &self.input).collect::<Vec<_>>(), &seeds, out);
            }
            Step::Challenge { .. } => out.bytes(&self.seed),
            Step::Answer { from_input, .. } => self.write_answers(orders, from_input, out),
        }
    }

    fn read(&mut self, context: &Context, message: &mut Reader) -> Result<Option<Vec<Stack<Cipher>>>, Fault> {
        self.next = match self.next.clone() {
            Step::Commit => {
                self.keep_seed(context);
                Step::Mix { challenge: message.commitment()? }
            }
            Step::Mix { challenge } => {
                self.keep_seed(context);
                self.hear_complaint(message)?;
                self.output = message.list(self.input.len(), |message| read_bit(&self.rings, message))?;
                Step::Challenge { challenge, rounds: message.array()? }
            }
            Step::Challenge { challenge, rounds } => {
                Step::Answer { from_input: expand(&challenge.open(message)?, "challenge").next_u64(), rounds }
            }
            Step::Answer { from_input, rounds } => {
                self.hear_complaint(message)?;
                if !message.skip_own_proof() {
                    self.check_answers(from_input, &rounds, message)?;
                }
                return Ok(Some(self.layout.stacks(&self.output)));
            }
        };
        Ok(None)
    }
}

fn fresh_seed(me: &Private) -> Digest {
    random_bytes(&mut me.rng("shuffle seed"))
}

fn expand(seed: &Digest, purpose: &'static str) -> ChaCha20Rng {
    Transcript::new("gm shuffle").with("seed", seed).stream(purpose)
}
