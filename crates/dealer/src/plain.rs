//! The dealer with no secrets: every copy holds every face, and no operation needs a message.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha20Rng;

use crate::knowledge::Knowledge;
use crate::protocol::Protocol;
use crate::{Card, Error, Face, Offence, Op, Progress, Refusal, Seat, Shuffler};

#[derive(Clone)]
pub(crate) struct Plain {
    pub(crate) faces: Vec<Face>,
    /// With none, a shuffle hides the cards and leaves them in order.
    pub(crate) rng: Option<ChaCha20Rng>,
}

impl Plain {
    pub(crate) fn arrange(
        &mut self,
        wanted: &[(Card, Face)],
        knowledge: &mut Knowledge,
    ) -> Result<(), Refusal> {
        let mut faces = self.faces.clone();
        for (done, &(card, face)) in wanted.iter().enumerate() {
            if *faces.get(card.index()).ok_or(Refusal::NoSuchCard)? == face {
                continue;
            }
            let is_free = |other: Card| wanted[..done].iter().all(|placed| placed.0 != other);
            let source = (0..faces.len() as u32)
                .map(Card)
                .find(|&other| {
                    faces[other.index()] == face && knowledge.same_pool(card, other) && is_free(other)
                })
                .ok_or(Refusal::CannotArrange)?;
            faces.swap(card.index(), source.index());
        }
        if faces.iter().zip(0..).any(|(&face, card)| !knowledge.possible(Card(card)).contains(face)) {
            return Err(Refusal::CannotArrange);
        }
        knowledge.refresh(&faces);
        self.faces = faces;
        Ok(())
    }

    fn face(&self, card: Card) -> Face {
        self.faces[card.index()]
    }

    fn shuffle(&mut self, cards: &[Card], lone: Option<Seat>, knowledge: &mut Knowledge) {
        if cards.len() < 2 {
            return;
        }
        let mut order: Vec<_> = (0..cards.len()).collect();
        if let Some(rng) = &mut self.rng {
            order.shuffle(rng);
        }
        let before: Vec<_> = cards.iter().map(|&card| self.face(card)).collect();
        cards.iter().zip(&order).for_each(|(card, &source)| self.faces[card.index()] = before[source]);
        knowledge.shuffled(cards, lone, Some(&order));
    }
}

impl Protocol for Plain {
    fn begin(&mut self, op: &Op, knowledge: &mut Knowledge) -> Result<Progress, Error> {
        match op {
            Op::SetUp | Op::Audit => {}
            Op::Shuffle { cards, by: Shuffler::All } => self.shuffle(cards, None, knowledge),
            Op::Shuffle { cards, by: Shuffler::One(seat) } => self.shuffle(cards, Some(*seat), knowledge),
            Op::Deal { hands } => {
                self.shuffle(&hands.concat(), None, knowledge);
                for (seat, hand) in hands.iter().enumerate() {
                    hand.iter().for_each(|&card| knowledge.shown(card, seat, Some(self.face(card))));
                }
            }
            Op::Show { cards } => {
                cards.iter().for_each(|&(card, seat)| knowledge.shown(card, seat, Some(self.face(card))));
            }
            Op::Reveal { cards } => cards.iter().for_each(|&card| knowledge.revealed(card, self.face(card))),
            Op::HoldsOnly { seat, cards, faces } => {
                if !cards.iter().all(|&card| faces.contains(self.face(card))) {
                    return Err(Offence::FalseClaim.by(*seat).into());
                }
                knowledge.narrowed(cards, faces);
            }
            Op::HoldsAtLeast { seat, cards, faces, count } => {
                if cards.iter().filter(|&&card| faces.contains(self.face(card))).count() < *count {
                    return Err(Offence::FalseClaim.by(*seat).into());
                }
            }
            Op::Compare(comparison) => {
                let cards = [comparison.first.0, comparison.second.0];
                let outcome = comparison
                    .outcome(cards.map(|card| knowledge.possible(card)), cards.map(|card| self.face(card)));
                return Ok(Progress::Compared(outcome.ok_or(Refusal::IncompleteTable)?));
            }
        }
        Ok(Progress::Done)
    }
}
