//! QUIC between homes.
//!
//! A home is named by its Ed25519 key, which both sides prove in the TLS handshake. A [`Ticket`] says where a
//! key may be found. An [`Endpoint`] turns a ticket into a [`Connection`] by the best [`Route`], and a
//! connection carries [`Stream`]s of messages, each for one [`Service`] and within that service's limits.
//!
//! Nothing is bound, announced or dialled until a method asks for it. Call everything within a tokio runtime.

mod accept;
mod allowance;
mod arrivals;
mod congestion;
mod connection;
mod dial;
mod endpoint;
mod error;
mod handshake;
mod hub;
mod key;
mod nearby;
mod port_mapping;
mod rate;
mod service;
mod socket;
mod stream;
#[cfg(test)]
mod tests;
mod ticket;
mod tls;
mod transport;

pub use allowance::Reservation;
pub use connection::{Connection, Route};
pub use endpoint::{Endpoint, Event, PublicAddress};
pub use error::{Error, Result};
pub use hub::{LobbyStatus, MAX_CHAT_CHARS, MAX_NAME_CHARS};
pub use key::PeerKey;
pub use service::Service;
pub use stream::{Progress, Receiver, Sender, SizeLimit, Stream};
pub use ticket::{HostName, Ticket};

/// The versions of the protocol that we speak. Two homes use the highest that they share.
const VERSIONS: std::ops::RangeInclusive<u32> = 1..=2;
