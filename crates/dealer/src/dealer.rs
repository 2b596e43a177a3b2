//! One party's copy of a dealer: the checks and bookkeeping that every protocol shares.

use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use crate::knowledge::Knowledge;
use crate::plain::Plain;
use crate::protocol::Protocol;
use crate::transcript::Transcript;
use crate::{
    Ability, Card, Error, Face, FaceSet, Fault, Kind, MAX_BATCH, MAX_CARDS, MAX_FACES, Op, Progress, Refusal,
    Seat, Seats, Secret, Shuffler,
};

/// No honest message is longer. Only a `gm` shuffle of hundreds of cards comes near it.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub struct Dealer {
    kind: Kind,
    knowledge: Knowledge,
    plain: Plain,
    fault: Option<Fault>,
}

impl Dealer {
    /// The dealer of one seat. Its first operation must be [`Op::SetUp`].
    pub fn seated(secret: &Secret, match_id: &[u8], seats: usize, seat: Seat) -> Result<Self, Refusal> {
        if seat >= seats {
            return Err(Refusal::NoSuchSeat);
        }
        Self::new(secret.kind, match_id, seats, Some(seat))
    }

    /// A dealer with no seat, which checks every message and learns only what is public.
    pub fn observer(kind: Kind, match_id: &[u8], seats: usize) -> Result<Self, Refusal> {
        Self::new(kind, match_id, seats, None)
    }

    fn new(kind: Kind, match_id: &[u8], seats: usize, me: Option<Seat>) -> Result<Self, Refusal> {
        kind.check(seats, [])?;
        let rng = Some(Transcript::new("match").with("id", match_id).stream("plain"));
        Ok(Self {
            kind,
            knowledge: Knowledge::new(seats, me),
            plain: Plain { faces: Vec::new(), rng },
            fault: None,
        })
    }

    /// A `plain` observer whose shuffles hide cards but leave them in order. See [`Self::arrange`].
    pub fn stacked(seats: usize) -> Result<Self, Refusal> {
        let mut dealer = Self::new(Kind::Plain, &[], seats, None)?;
        dealer.plain.rng = None;
        Ok(dealer)
    }

    /// A `plain` observer for looking ahead, set up and between operations. It agrees with all that
    /// this party sees and with every `holds_only` so far; the other faces are drawn from `rng`.
    pub fn imagine(&self, rng: &mut impl Rng) -> Self {
        let plain = Plain { faces: self.knowledge.guess(rng), rng: Some(ChaCha20Rng::from_rng(rng)) };
        Self { kind: Kind::Plain, knowledge: self.knowledge.for_observer(), plain, fault: None }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Adds public cards, between operations. It takes no messages.
    pub fn create(&mut self, faces: &[Face]) -> Result<Vec<Card>, Refusal> {
        if self.knowledge.len() + faces.len() > MAX_CARDS
            || faces.iter().any(|&face| usize::from(face) >= MAX_FACES)
        {
            return Err(Refusal::TooLarge);
        }
        self.plain.faces.extend(faces);
        Ok(faces.iter().map(|&face| self.knowledge.create(face)).collect())
    }

    /// Starts an operation. `binding` is the hash of the match's log so far, and goes into every proof.
    pub fn begin(&mut self, op: &Op, _binding: &[u8]) -> Result<Progress, Error> {
        self.fault.map_or(Ok(()), Err)?;
        self.check(op)?;
        let result = self.plain.begin(op, &mut self.knowledge);
        if let Err(Error::Fault(fault)) = result {
            self.fault = Some(fault);
        }
        result
    }

    /// The seats from which the current step takes a message: none between operations.
    pub fn senders(&self) -> Seats {
        Seats::NONE
    }

    /// This seat's message for the current step, if it is a sender. It is the same however often it is
    /// asked for, even after a restart. A seat asked to prove a false claim tries, and is caught.
    pub fn message(&mut self) -> Option<Vec<u8>> {
        None
    }

    /// Completes the current step with one message from each sender, in seat order, this seat's included.
    pub fn advance(&mut self, _messages: &[impl AsRef<[u8]>]) -> Result<Progress, Error> {
        Err(Refusal::OutOfTurn.into())
    }

    /// Whether a seat has seen a card. Every party gives the same answer.
    pub fn knows(&self, seat: Seat, card: Card) -> bool {
        self.knowledge.knows(seat, card)
    }

    /// A card's face, if it is public or this seat has seen it.
    pub fn face(&self, card: Card) -> Option<Face> {
        self.knowledge.face(card)
    }

    pub fn public_face(&self, card: Card) -> Option<Face> {
        self.knowledge.public_face(card)
    }

    /// The faces that a card could have, going by public events alone.
    pub fn possible(&self, card: Card) -> FaceSet {
        self.knowledge.possible(card)
    }

    /// Any card's face under `plain`, and nothing under a dealer that hides cards.
    pub fn peek(&self, card: Card) -> Option<Face> {
        self.plain.faces.get(card.index()).copied()
    }

    /// Under `plain`, gives cards these faces by exchanging them with others from the same shuffles.
    pub fn arrange(&mut self, wanted: &[(Card, Face)]) -> Result<(), Refusal> {
        self.plain.arrange(wanted, &mut self.knowledge)
    }

    fn check(&self, op: &Op) -> Result<(), Refusal> {
        let knowledge = &self.knowledge;
        let shuffling = |cards: &[Card], ability| {
            if cards.iter().any(|&card| knowledge.is_hidden(card)) { Ability::ShuffleHidden } else { ability }
        };
        let need = match op {
            Op::SetUp | Op::Audit => None,
            Op::Shuffle { cards, by: Shuffler::All } => {
                self.check_cards(cards)?;
                Some(shuffling(cards, Ability::Shuffle))
            }
            Op::Shuffle { cards, by: Shuffler::One(seat) } => {
                self.check_cards(cards)?;
                self.check_known(*seat, &[])?;
                Some(Ability::ShuffleHidden)
            }
            Op::Deal { hands } if hands.len() != knowledge.seats() => return Err(Refusal::NoSuchSeat),
            Op::Deal { hands } => {
                self.check_cards(&hands.concat())?;
                Some(shuffling(&hands.concat(), Ability::Deal))
            }
            Op::Show { cards } => {
                for &(card, seat) in cards {
                    self.check_cards(&[card])?;
                    self.check_known(seat, &[])?;
                }
                Some(Ability::Show)
            }
            Op::Reveal { cards } => self.check_cards(cards).map(|()| None)?,
            Op::HoldsOnly { seat, cards, .. } => {
                self.check_known(*seat, cards).map(|()| Some(Ability::HoldsOnly))?
            }
            Op::HoldsAtLeast { seat, cards, .. } => {
                self.check_known(*seat, cards).map(|()| Some(Ability::HoldsAtLeast))?
            }
            Op::Compare(comparison) => {
                let sides = [comparison.first, comparison.second];
                sides.iter().try_for_each(|&(card, seat)| self.check_known(seat, &[card]))?;
                let [rows, columns] = sides.map(|(card, _)| knowledge.possible(card).iter().count());
                if comparison.outcomes.len() != rows
                    || comparison.outcomes.iter().any(|row| row.len() != columns)
                {
                    return Err(Refusal::IncompleteTable);
                }
                Some(Ability::Compare)
            }
        };
        self.kind.check(knowledge.seats(), need)
    }

    fn check_cards(&self, cards: &[Card]) -> Result<(), Refusal> {
        if cards.len() > MAX_BATCH {
            Err(Refusal::TooLarge)
        } else if cards.iter().any(|card| card.index() >= self.knowledge.len()) {
            Err(Refusal::NoSuchCard)
        } else if cards.iter().collect::<BTreeSet<_>>().len() < cards.len() {
            Err(Refusal::RepeatedCard)
        } else {
            Ok(())
        }
    }

    fn check_known(&self, seat: Seat, cards: &[Card]) -> Result<(), Refusal> {
        self.check_cards(cards)?;
        if seat >= self.knowledge.seats() {
            Err(Refusal::NoSuchSeat)
        } else if cards.iter().all(|&card| self.knows(seat, card)) {
            Ok(())
        } else {
            Err(Refusal::UnseenCard)
        }
    }
}
