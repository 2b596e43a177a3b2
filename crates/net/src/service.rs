//! What a stream can be for, and the limits of each use.

use std::time::Duration;

use crate::rate::Rate;

/// The first byte of every stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Service {
    /// Greetings, chat and invitations between two homes.
    Talk = 1,
    Sync = 2,
    Booster = 3,
    Trade = 4,
    Match = 5,
    /// Presence and chat at a hub.
    Lobby = 6,
    /// A hub tells two homes each other's address.
    Introduction = 7,
    /// A hub carries the packets of a connection between two homes.
    Relay = 8,
}

pub(crate) struct Limits {
    pub(crate) message_bytes: usize,
    /// How long an answer may take to start, and any message to arrive once it has started.
    pub(crate) patience: Duration,
    /// Messages, counted over all the streams of one connection. Opening a stream counts as one.
    pub(crate) rate: Rate,
}

impl Service {
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        use Service::{Booster, Introduction, Lobby, Match, Relay, Sync, Talk, Trade};
        let all = [Talk, Sync, Booster, Trade, Match, Lobby, Introduction, Relay];
        all.into_iter().find(|service| *service as u8 == byte)
    }

    /// The size of the largest message, once encoded.
    pub const fn max_message_bytes(self) -> usize {
        self.limits().message_bytes
    }

    pub(crate) const fn limits(self) -> Limits {
        let (message_bytes, seconds, burst, per_second) = match self {
            Self::Talk => (8 << 10, 10, 60, 4),
            Self::Sync | Self::Booster => (16 << 20, 120, 5_000, 1_000),
            Self::Trade => (32 << 10, 10, 200, 20),
            Self::Match => (16 << 20, 120, 50_000, 5_000),
            Self::Lobby => (64 << 10, 10, 2_000, 200),
            Self::Introduction => (1 << 10, 5, 400, 40),
            Self::Relay => (2 << 10, 12, 500_000, 100_000),
        };
        Limits { message_bytes, patience: Duration::from_secs(seconds), rate: Rate { burst, per_second } }
    }
}
