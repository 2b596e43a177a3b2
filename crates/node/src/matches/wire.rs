//! What a host and its guests say to each other. docs/formats/table.md describes it.
//!
//! Only [`Message::Play`] is signed. All that comes before it ends up in the terms, which every seat signs,
//! so a host that tells two guests different things cannot get the match started.

use std::collections::BTreeMap;
use std::sync::Arc;

use freehold_dealer::Kind;
use freehold_engine::Seat;
use freehold_ledger::{CardId, Key};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::games::{Game, Package};

pub(super) const VERSION: u8 = 1;

pub(super) const NAME_BYTES: usize = freehold_ledger::limits::NAME_BYTES;
/// What fits in one message of the match service, with room for its envelope.
pub(super) const PACKET_BYTES: usize = freehold_net::Service::Match.max_message_bytes() - 16;
pub(super) const TALK_BYTES: usize = 1000;

pub(crate) type Hash = [u8; 32];
/// Tells one host's tables apart.
pub(crate) type Token = [u8; 16];

/// A guest's first message. It has this form in every version, as has [`Greeting::Refused`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(super) version: u8,
    /// The table that the guest was at before it lost its connection.
    pub(super) returning_to: Option<Token>,
    pub(super) watching: bool,
}

impl Hello {
    pub(super) fn new(returning_to: Option<Token>, watching: bool) -> Self {
        Self { version: VERSION, returning_to, watching }
    }
}

/// The host's first message.
#[derive(Serialize, Deserialize)]
pub(crate) enum Greeting {
    Refused(String),
    Proposal(Box<Proposal>),
    WelcomeBack,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Proposal {
    pub(super) token: Token,
    pub(super) game: Package,
    pub(super) settings: Settings,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(super) seats: u8,
    pub(super) dealer: Kind,
    pub(super) options: BTreeMap<String, String>,
    pub(super) sealed: bool,
    pub(super) clock_seconds: Option<u32>,
}

impl Settings {
    pub(super) fn check(&self, game: &Game) -> crate::Result<()> {
        game.check_dealer(self.dealer, self.seats)?;
        game.check_format(&self.options, self.sealed)
    }
}

/// All that follows the greeting. The host passes on what concerns the others.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Message {
    /// To the host: I take a seat.
    Sit {
        name: String,
    },
    /// From the host: who is here. Once every seat is taken, the keys never change.
    Roster(Roster),
    /// The hash of the entry that a seat will open once all have committed.
    Commit {
        seat: Seat,
        hash: Hash,
    },
    Open {
        seat: Seat,
        entry: Arc<Entry>,
    },
    /// To a spectator: the terms that the seats have agreed. Nobody else spends memory on reading them.
    Terms(Arc<ByteBuf>),
    /// Send me every signed message from this step on. Each side asks once on each connection.
    Since(u32),
    /// A signed message of the match.
    Play(Arc<ByteBuf>),
    Talk {
        seat: Seat,
        text: String,
    },
    /// I have the result, and need nothing more.
    Done,
    /// A seat has given up waiting.
    Abandoned,
    /// The sender will not play, for this reason.
    Leaving(String),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub(super) players: Vec<Seated>,
    pub(super) spectators: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Seated {
    pub(super) key: Key,
    pub(super) name: String,
    pub(super) bot: bool,
    pub(super) connected: bool,
}

/// What a seat brings to the table.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(super) nonce: [u8; 32],
    pub(super) deck: Deck,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Deck {
    /// The game has its own cards, or sealed packs are still to be drawn.
    None,
    Owned {
        cards: Vec<CardId>,
        /// A bundle with each card's history.
        provenance: ByteBuf,
    },
    /// Places in the game's own set: a sealed deck, or one lent for practice.
    FromSet(Vec<u32>),
}
