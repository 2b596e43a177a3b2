//! What the rule concludes, and why.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Seq;
use crate::{CardId, Id, Key, Transfer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Open,
    Declined,
    Withdrawn,
    Standing,
    Final,
    RolledBack,
}

impl Status {
    pub fn stands(self) -> bool {
        matches!(self, Self::Standing | Self::Final)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    pub card: CardId,
    /// None if the card is burnt.
    pub owner: Option<Key>,
    /// The last pack or trade of the card that stands.
    pub source: Seq,
}

/// Proof that a key has cheated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cheat {
    pub who: Key,
    pub offence: Offence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offence {
    /// Signed the same card away from the same point in two offers.
    DoubleSpend { card: CardId, offers: [Id; 2] },
    /// Answered one offer both yes and no.
    TwoAnswers { offer: Id },
    /// Sealed two accepted attempts on one holding.
    DoubleSeal { card: CardId, offers: [Id; 2] },
    /// Signed two different mints for one request.
    DoubleMint { pack: Id },
    /// Gave two packs, or two copies of a design, the same number.
    DoubleSerial { packs: [Id; 2] },
}

/// Why a trade does not stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fall {
    /// Where the trouble began: the trade itself, or one that it was built on.
    pub origin: Id,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Fork(Cheat),
    /// The origin is an offer that nobody is known to have accepted.
    NotAccepted,
    /// The card's sender had given it away in `by`, which stands. Nobody need have cheated: an acceptance
    /// may have crossed with a withdrawal.
    Superseded {
        card: CardId,
        by: Id,
    },
}

/// What lies between an offer and finality: itself and every earlier trade that is not final.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exposure {
    pub trades: usize,
    /// The issuers of all the cards in those trades.
    pub issuers: BTreeSet<Key>,
    /// The issuers who have yet to seal one of them.
    pub awaited: BTreeSet<Key>,
    /// Everyone who could undo one of them by forking.
    pub parties: BTreeSet<Key>,
    /// One of them retries an earlier attempt, which could yet turn out to stand.
    pub has_retry: bool,
    /// An issuer has sealed a rival of one of them, so it can never be final.
    pub is_hopeless: bool,
}

/// What an honest owner signs next for a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextTransfer {
    pub transfer: Transfer,
    /// The open offer that must be declined or withdrawn first.
    pub locked_by: Option<Id>,
}
