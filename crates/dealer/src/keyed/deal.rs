//! The steps of a deal: keys, a shuffle by each seat, and last the order of the faces.

use std::collections::BTreeMap;

use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use super::shuffle::{self, Pair};
use crate::group::{G, Point, Scalar, random_scalars, sigma};
use crate::knowledge::Knowledge;
use crate::order::Order;
use crate::protocol::{Context, Private};
use crate::transcript::{Digest, random_bytes};
use crate::wire::{Commitment, Reader, Writer};
use crate::{Card, Face, Fault, Offence, Seat, Seats};

#[derive(Clone)]
pub(super) struct Deal {
    /// For each key, its card and its seat. The seats come in order.
    pub(super) holders: Vec<(Card, Seat)>,
    pub(super) keys: Vec<Point>,
    pub(super) pairs: Vec<Pair>,
    /// The face of each pair.
    pub(super) faces: Vec<Face>,
    /// This seat's keys, by their place in `keys`.
    pub(super) own: BTreeMap<usize, OwnKey>,
}

#[derive(Clone)]
pub(super) struct OwnKey {
    pub(super) secret: Zeroizing<Scalar>,
    pub(super) pair: usize,
}

/// A deal under way.
#[derive(Clone)]
pub(super) struct Dealing {
    deal: Deal,
    seats: usize,
    next: Step,
    commitments: Vec<Commitment>,
    seed: Digest,
}

#[derive(Clone, Copy)]
enum Step {
    Keys,
    Shuffle(Seat),
    Seeds,
}

impl Dealing {
    pub(super) fn new(holders: &[(Card, Seat)], knowledge: &Knowledge) -> Self {
        let faces = holders.iter().filter_map(|&(card, _)| knowledge.public_face(card)).collect();
        let deal = Deal {
            holders: holders.to_vec(),
            keys: Vec::new(),
            pairs: Vec::new(),
            faces,
            own: BTreeMap::new(),
        };
        Self {
            deal,
            seats: knowledge.seats(),
            next: Step::Keys,
            commitments: Vec::new(),
            seed: Digest::default(),
        }
    }

    pub(super) fn senders(&self) -> Seats {
        match self.next {
            Step::Keys | Step::Seeds => Seats::all(self.seats),
            Step::Shuffle(seat) => Seats::only(seat),
        }
    }

    pub(super) fn write(&self, me: &Private, out: &mut Writer) {
        match self.next {
            Step::Keys => {
                out.commit(&seed(me));
                sigma::write_keys(&self.secrets(me), &mut me.rng("possession"), out);
            }
            Step::Shuffle(_) => shuffle::write(&self.deal.pairs, &mut me.rng("shuffle"), out),
            Step::Seeds => out.bytes(&self.seed),
        }
    }

    /// Gives the deal once it is complete.
    pub(super) fn receive(&mut self, context: &Context, inbox: &mut [Reader]) -> Result<Option<Deal>, Fault> {
        self.next = match self.next {
            Step::Keys => {
                inbox.iter_mut().try_for_each(|message| self.receive_keys(context, message))?;
                Step::Shuffle(0)
            }
            Step::Shuffle(seat) => {
                self.deal.pairs = shuffle::read(&self.deal.pairs, &mut inbox[0])?;
                if seat + 1 < self.seats { Step::Shuffle(seat + 1) } else { Step::Seeds }
            }
            Step::Seeds => return self.receive_seeds(context, inbox).map(Some),
        };
        Ok(None)
    }

    fn receive_keys(&mut self, context: &Context, message: &mut Reader) -> Result<(), Fault> {
        if let Some(me) = context.private_if(message.sender) {
            let own =
                self.secrets(me).into_iter().map(|secret| OwnKey { secret: Zeroizing::new(secret), pair: 0 });
            self.deal.own = (self.deal.keys.len()..).zip(own).collect();
            self.seed = seed(me);
        }
        self.commitments.push(message.commitment()?);
        for key in sigma::read_keys(self.hand_size(message.sender), message)? {
            message.require(!self.deal.keys.contains(&key), Offence::BadKey)?;
            self.deal.keys.push(key);
            self.deal.pairs.push(Pair([G, key]));
        }
        Ok(())
    }

    fn receive_seeds(&self, context: &Context, inbox: &mut [Reader]) -> Result<Deal, Fault> {
        let mut joint = context.public.clone();
        for (commitment, message) in self.commitments.iter().zip(inbox) {
            joint.append("seed", &commitment.open(message)?);
        }
        let mut deal = self.deal.clone();
        deal.faces = Order::random(deal.faces.len(), &mut joint.stream("deck")).apply(&deal.faces);
        for own in deal.own.values_mut() {
            let select =
                |found, (Pair([h, p]), at)| u32::conditional_select(&found, &at, (*own.secret * h).ct_eq(&p));
            own.pair = deal.pairs.iter().copied().zip(0..).fold(0, select) as usize;
        }
        Ok(deal)
    }

    fn hand_size(&self, seat: Seat) -> usize {
        self.deal.holders.iter().filter(|holder| holder.1 == seat).count()
    }

    fn secrets(&self, me: &Private) -> Vec<Scalar> {
        random_scalars(self.hand_size(me.seat), &mut me.rng("keys"))
    }
}

fn seed(me: &Private) -> Digest {
    random_bytes(&mut me.rng("deck seed"))
}
