//! Offers, their answers and their seals.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::refusal::{at_most, require};
use crate::{CardId, Id, Key, Refusal, limits};

/// Signed by the proposer. Once the partner accepts, it is a trade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub time: u64,
    pub partner: Key,
    pub transfers: Vec<Transfer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Transfer {
    pub card: CardId,
    pub sender: Key,
    /// The pack or trade that gave the sender the card, or the sender's own earlier attempt to spend it.
    pub follows: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub offer: Id,
    pub reply: Reply,
}

/// The partner accepts or declines; the proposer confirms or withdraws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Accept,
    Decline,
    Confirm,
    Withdraw,
}

/// An issuer's word that this trade of its cards is the one that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub offer: Id,
}

impl Offer {
    pub(super) fn validate(&self, proposer: &Key) -> Result<(), Refusal> {
        at_most("The number of cards in an offer", self.transfers.len(), limits::CARDS_PER_OFFER)?;
        require(!self.transfers.is_empty(), || "An offer needs at least one card".into())?;
        require(self.partner != *proposer, || "An offer needs two different players".into())?;
        let mut cards = BTreeSet::new();
        for Transfer { card, sender, .. } in &self.transfers {
            require(cards.insert(card), || format!("An offer names card {card:.8} twice"))?;
            require(sender == proposer || *sender == self.partner, || {
                format!("An offer moves card {card:.8} from someone who is not a party to it")
            })?;
        }
        Ok(())
    }
}

impl Reply {
    pub const ALL: [Self; 4] = [Self::Accept, Self::Decline, Self::Confirm, Self::Withdraw];

    pub fn is_partners(self) -> bool {
        matches!(self, Self::Accept | Self::Decline)
    }

    /// The reply that the same party must never give as well.
    pub fn opposite(self) -> Self {
        match self {
            Self::Accept => Self::Decline,
            Self::Decline => Self::Accept,
            Self::Confirm => Self::Withdraw,
            Self::Withdraw => Self::Confirm,
        }
    }
}
