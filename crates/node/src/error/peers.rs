//! Errors of meeting other homes.

use super::Error;
use crate::words::listed;

#[derive(Debug, thiserror::Error)]
pub enum PeerError {
    #[error("{0:?} is not an address and port; write one like 0.0.0.0:7878.")]
    NotAnAddress(String),
    #[error("{0:?} is not a ticket, a key or a contact; a ticket starts with \"freehold1\".")]
    Unknown(String),
    #[error("That is your own ticket; give it to a friend, or ask for theirs.")]
    Myself,
    #[error("Several players answer to {0:?}; give the key of the one you mean.")]
    Ambiguous(String),
    #[error("Another key is already your contact {0:?}; choose a different name for this one.")]
    NameTaken(String),
    #[error("A line of chat has 1 to {most} characters; change yours to fit.")]
    ChatLength { most: usize },
    #[error("That invitation is no longer open.")]
    InvitationClosed,
    #[error("The invitation leads to somebody else.")]
    ForeignInvitation,
    #[error("The other side stopped, saying: {0}")]
    SyncStopped(String),
    #[error("You can open 1 to {most} packs at a time; choose a count in that range.")]
    PackCount { most: u32 },
    #[error("That home issues no sets; check that you have the issuer's ticket.")]
    IssuesNothing,
    #[error("That home issues no set {wanted:?}; choose {}.", listed(offered, "or"))]
    NoSuchSet { wanted: String, offered: Vec<String> },
    #[error("The issuer refused, saying: {0}")]
    IssuerRefused(String),
    #[error("The issuer answered with no pack for you; ask them what went wrong.")]
    NoPack,
    #[error("That redeem code has been used, and you have opened its pack; ask again with another.")]
    AlreadyOpened,
    #[error("Only {opened} of {wanted} packs were opened, and you keep those. {cause}")]
    SomePacks { opened: usize, wanted: u32, cause: Box<Error> },
}

/// Errors of a live trade, which players know as a trade table.
#[derive(Debug, thiserror::Error)]
pub enum DeskError {
    #[error("You are not at a table with that player; invite them to trade first.")]
    NotThere,
    #[error("The other player has not sat down yet; wait for them.")]
    NotSeated,
    #[error("Both of you have confirmed, and the trade is being signed.")]
    Signing,
    #[error("This table is closed; open a new one.")]
    Closed,
    #[error("The other player left the table.")]
    Left,
    #[error("A trade holds at most {most} cards; split this one.")]
    TooManyCards { most: usize },
    #[error("The offer has just changed; look at it again before you confirm.")]
    Changed,
    /// The signed trade came to nothing, as its summary says.
    #[error("{summary}")]
    Fell { summary: String },
}
