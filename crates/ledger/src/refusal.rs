//! Why a record or a bundle is not admitted, in a player's words.

use crate::{CardId, Id};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0} is 64 hex digits; check that you copied all of it.")]
    NotHex(&'static str),
    #[error("This is not a Freehold bundle; choose a .freehold file.")]
    NotABundle,
    #[error("The data is damaged or cut short; ask for a fresh copy.")]
    Damaged,
    #[error("The data comes from a newer version of Freehold; update to read it.")]
    Newer,
    #[error("{what} is over the limit of {limit}; make it smaller.")]
    TooLarge { what: &'static str, limit: usize },
    #[error("{0}.")]
    Invalid(String),
    #[error("A signature on record {0:.8} is false, so it was forged or altered; ask for a fresh copy.")]
    Forged(Id),
    #[error("Record {0:.8} is signed by someone who has no say in it; do not trust its sender.")]
    WrongSigner(Id),
    #[error("Pack {0:.8} was not drawn as its set prescribes; do not trust its issuer.")]
    UnfairDraw(Id),
    #[error("The records build on {0:.8}, which is missing; ask the sender for a full export, or sync.")]
    Missing(Id),
    #[error("An offer spends card {0:.8}, which its sender never received; do not trust that offer.")]
    NeverHeld(CardId),
    #[error(
        "An offer reuses a card that is still promised in offer {0:.8}; that one must be answered first."
    )]
    StillOpen(Id),
}

pub(crate) fn at_most(what: &'static str, size: usize, limit: usize) -> Result<(), Refusal> {
    if size > limit { Err(Refusal::TooLarge { what, limit }) } else { Ok(()) }
}

pub(crate) fn require(holds: bool, complaint: impl FnOnce() -> String) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Invalid(complaint())) }
}
