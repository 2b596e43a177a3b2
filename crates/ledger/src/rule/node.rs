//! What the rule remembers of one pack or offer.
//!
//! Each node also sums up the attempts to spend what it gave, so judging one never lists its rivals, and a
//! card offered a thousand times costs no more to judge than one offered once.

use serde::{Deserialize, Serialize};

use super::{Seq, Status};
use crate::{CardId, Id, Key, Reply};

/// A pack counts as a final gift from its issuer, the proposer, to its player, the partner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub name: Id,
    pub proposer: Key,
    pub partner: Key,
    pub legs: Vec<Leg>,
    /// Indexed by [`Reply`].
    pub(super) replies: [bool; 4],
    pub(super) stands: bool,
    pub(super) is_final: bool,
}

/// One card's part in a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    pub card: CardId,
    pub issuer: Key,
    pub from_proposer: bool,
    /// How many offers lie between the pack and this one, itself included.
    pub depth: u32,
    /// Whether the card's issuer has sealed the offer.
    pub sealed: bool,
    /// What the sender gave up. A pack has none.
    pub(super) spend: Option<Spend>,
    /// What the receiver got.
    pub(super) holding: Holding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Spend {
    pub(super) follows: Seq,
    /// What gave the sender the card. It differs from `follows` in a retry.
    pub(super) source: Seq,
    /// The attempt on the same holding that was signed before this one.
    pub(super) previous: Option<Seq>,
    /// The first signed retry of this attempt.
    pub(super) retried_by: Option<Seq>,
    /// Another offer in which the sender signed the same slot.
    pub(super) twin: Option<Seq>,
    /// The sender held the card, and this attempt neither stands nor is forked, so a retry can stand.
    pub(super) released: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Holding {
    /// The first signed attempt that follows this holding directly.
    pub(super) spent_by: Option<Seq>,
    /// The head of the list of signed attempts, retries included.
    pub(super) latest: Option<Seq>,
    /// The attempt that stands.
    pub(super) onward: Option<Seq>,
    /// The first accepted attempt that the issuer sealed.
    pub(super) sealed: Option<Seq>,
    pub(super) sealed_twice: bool,
    pub(super) forked: bool,
}

impl Node {
    pub fn is_pack(&self) -> bool {
        self.legs.first().is_some_and(|leg| leg.spend.is_none())
    }

    pub fn status(&self) -> Status {
        match self {
            Self { is_final: true, .. } => Status::Final,
            Self { stands: true, .. } => Status::Standing,
            _ if self.has(Reply::Accept) => Status::RolledBack,
            _ if self.has(Reply::Decline) => Status::Declined,
            _ if self.has(Reply::Withdraw) => Status::Withdrawn,
            _ => Status::Open,
        }
    }

    pub fn has(&self, reply: Reply) -> bool {
        self.replies[reply as usize]
    }

    /// The party whose part it is to give `reply`.
    pub fn author(&self, reply: Reply) -> Key {
        if reply.is_partners() { self.partner } else { self.proposer }
    }

    pub fn leg(&self, card: &CardId) -> Option<&Leg> {
        self.legs.iter().find(|leg| leg.card == *card)
    }

    pub fn sender(&self, leg: &Leg) -> Key {
        if leg.from_proposer { self.proposer } else { self.partner }
    }

    pub fn receiver(&self, leg: &Leg) -> Key {
        if leg.from_proposer { self.partner } else { self.proposer }
    }

    /// Whether two nodes of one numbering say the same, leaving aside which rival happened to arrive first.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let blurred = |node: &Self| {
            let mut node = node.clone();
            for Leg { spend, holding, .. } in &mut node.legs {
                let unordered = spend.iter_mut().flat_map(|spend| [&mut spend.retried_by, &mut spend.twin]);
                let contested = holding.sealed_twice.then_some(&mut holding.sealed);
                for link in unordered.chain([&mut holding.spent_by, &mut holding.latest]).chain(contested) {
                    *link = link.and(Some(0));
                }
                spend.iter_mut().for_each(|spend| spend.previous = None);
            }
            node
        };
        blurred(self) == blurred(other)
    }

    /// Whether the sender has put their name to this leg.
    pub(super) fn is_signed(&self, leg: &Leg) -> bool {
        leg.from_proposer || self.has(Reply::Accept)
    }

    pub(super) fn said_both(&self, reply: Reply) -> bool {
        self.has(reply) && self.has(reply.opposite())
    }

    pub(super) fn two_faced(&self) -> Option<Key> {
        let reply = [Reply::Accept, Reply::Confirm].into_iter().find(|&reply| self.said_both(reply))?;
        Some(self.author(reply))
    }

    pub(super) fn is_forked(&self, leg: &Leg) -> bool {
        leg.spend.is_some_and(|spend| spend.twin.is_some())
            || self.said_both(if leg.from_proposer { Reply::Confirm } else { Reply::Accept })
    }

    pub(super) fn spends(&self) -> impl Iterator<Item = (&Leg, Spend)> {
        self.legs.iter().filter_map(|leg| Some((leg, leg.spend?)))
    }

    // Admission has checked that a node names every card that is traced to it.

    pub(super) fn traced(&self, card: &CardId) -> &Leg {
        self.leg(card).expect("admission linked this card")
    }

    pub(super) fn spend(&self, card: &CardId) -> Spend {
        self.traced(card).spend.expect("an attempt is an offer")
    }

    pub(super) fn holding_mut(&mut self, card: &CardId) -> &mut Holding {
        &mut self.traced_mut(card).holding
    }

    pub(super) fn spend_mut(&mut self, card: &CardId) -> &mut Spend {
        self.traced_mut(card).spend.as_mut().expect("an attempt is an offer")
    }

    fn traced_mut(&mut self, card: &CardId) -> &mut Leg {
        self.legs.iter_mut().find(|leg| leg.card == *card).expect("admission linked this card")
    }
}

impl Leg {
    pub fn is_retry(&self) -> bool {
        self.spend.is_some_and(|spend| spend.is_retry())
    }
}

impl Holding {
    /// Whether a seal on another attempt keeps `attempt` from ever being final.
    pub(super) fn is_sealed_against(&self, attempt: Seq) -> bool {
        self.sealed_twice || self.sealed.is_some_and(|sealed| sealed != attempt)
    }
}

impl Spend {
    pub(super) fn is_retry(&self) -> bool {
        self.follows != self.source
    }
}
