//! The messages of the talk, sync and booster services. docs/formats/wire.md describes them.

use freehold_ledger::Key;
use freehold_net::Ticket;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::PlayInvitation;
use crate::Error;
use crate::error::Rebuff;
use crate::words::clipped;

const MAX_REFUSAL_CHARS: usize = 400;

/// A message of a sync or an issuer's answer, or else why the sender has stopped.
pub(super) type Turn = Result<ByteBuf, String>;

/// A greeting is answered with a greeting, and the rest with an empty message.
#[derive(Serialize, Deserialize)]
pub(super) enum Remark {
    Greet(Greeting),
    Say(String),
    InviteToPlay(PlayInvitation),
    DeclineToPlay,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) name: String,
    /// Present if the sender takes calls.
    pub(super) ticket: Option<Ticket>,
    /// The key under which the sender issues the built-in sets.
    pub(super) local_issuer: Key,
}

/// The turn with which this home stops.
pub(super) fn rebuff(cause: &Error) -> Turn {
    Err(Rebuff::from(cause).to_string())
}

/// A peer's reason for stopping, cut to a length that is fit to show.
pub(super) fn their_reason(why: &str) -> String {
    clipped(why, MAX_REFUSAL_CHARS)
}
