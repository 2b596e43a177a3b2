//! What goes wrong on a network, in a player's words.

use std::io;
use std::net::{IpAddr, SocketAddr};

use quinn::{ConnectionError, ReadError, TransportErrorCode, VarInt, WriteError};
use rustls::AlertDescription;

use crate::VERSIONS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("That is not a key: a key is 64 hex digits.")]
    NotAKey,
    #[error("That is not a ticket: a ticket is one long word that starts with \"freehold1\".")]
    NotATicket,
    #[error("That ticket is cut short or mistyped; copy all of it again.")]
    DamagedTicket,
    #[error("That ticket comes from a newer Freehold; update yours to use it.")]
    NewerTicket,
    #[error("That is not a host name and port; write one like example.org:7878.")]
    NotAHostName,
    #[error("Cannot listen on {address}: {cause}; choose another address or port.")]
    CannotBind { address: SocketAddr, cause: io::ErrorKind },
    #[error("Nobody answered at {0}; check that the other side is running and that its ticket is current.")]
    Unreachable(SocketAddr),
    #[error("The name {0} leads nowhere; check your connection, or ask for a new ticket.")]
    UnknownHost(String),
    #[error("There is no known way to reach that player; ask them for a ticket, or meet at a hub.")]
    NoAddress,
    #[error("That player is not at the hub now; try again when they are online.")]
    NotAtHub,
    #[error("The hub did not answer; check that it is running and that its ticket is current.")]
    HubUnreachable,
    #[error("The home at that address does not hold the key that the ticket names; ask for a new ticket.")]
    WrongKey,
    #[error("{}", advice_on_version(*.0))]
    OtherVersion(u32),
    #[error("The connection was lost; connect again to go on.")]
    Lost,
    #[error("The other side ended the conversation; connect again to go on.")]
    Ended,
    #[error("The other side took too long to answer; try again.")]
    Slow,
    #[error("The other side is too busy just now; try again in a minute.")]
    Busy,
    #[error("The other side does not accept connections from you.")]
    Unwelcome,
    #[error("You have blocked that player; unblock them to connect.")]
    Blocked,
    #[error("The other side does not offer that; check that you have the right ticket.")]
    NotOffered,
    #[error("A message was larger than the protocol allows, so the conversation was cut off.")]
    TooLarge,
    #[error("A message made no sense, so the conversation was cut off.")]
    Malformed,
    #[error("Messages came faster than the protocol allows, so the conversation was cut off; slow down.")]
    TooFast,
    #[error("That home is not a hub, though its owner can make it one.")]
    NotAHub,
    #[error("You are not in a lobby; join a hub first.")]
    NotInLobby,
    #[error("You are writing too fast; wait a moment.")]
    ChatTooFast,
    #[error("Other machines cannot reach a loopback address; listen on 0.0.0.0 instead.")]
    OnlyLoopback,
    #[error("The local network cannot be searched: {0}.")]
    Discovery(String),
    #[error("The router did not open a port; allow UPnP on it, or use a hub.")]
    NoPortMapping,
    #[error(
        "Your router's own address, {0}, is behind another router or your provider's, so callers from the internet cannot reach its port; use a hub."
    )]
    BehindAnotherRouter(IpAddr),
    #[error(
        "Port {0} stopped working and cannot be opened again yet, so nobody can call you; wait, or choose another port."
    )]
    SocketLost(u16),
}

fn advice_on_version(theirs: u32) -> String {
    let ours = *VERSIONS.end();
    let cure = if theirs > ours { "update your Freehold" } else { "ask them to update Freehold" };
    format!("The other side speaks protocol version {theirs} and you speak {ours}; {cure}.")
}

/// The error codes with which a stream or a connection is ended. Any other reads as [`Error::Ended`].
const CODES: [(u32, Error); 8] = [
    (2, Error::Busy),
    (3, Error::Unwelcome),
    (4, Error::NotOffered),
    (5, Error::TooLarge),
    (6, Error::Malformed),
    (7, Error::TooFast),
    (8, Error::Slow),
    (9, Error::NotAtHub),
];

/// Closes a connection between different versions; the reason is the closer's version, in decimal.
pub(crate) const OTHER_VERSION: VarInt = VarInt::from_u32(1);

impl Error {
    pub(crate) fn code(&self) -> VarInt {
        CODES.iter().find(|(_, error)| error == self).map_or(0, |(code, _)| *code).into()
    }

    pub(crate) fn from_code(code: VarInt) -> Self {
        let known = CODES.into_iter().find(|(known, _)| code == (*known).into());
        known.map_or(Self::Ended, |(_, error)| error)
    }
}

impl From<ConnectionError> for Error {
    fn from(error: ConnectionError) -> Self {
        let key_refused = TransportErrorCode::crypto(AlertDescription::AccessDenied.into());
        match error {
            ConnectionError::ApplicationClosed(close) if close.error_code == OTHER_VERSION => {
                let version = str::from_utf8(&close.reason).ok().and_then(|text| text.parse().ok());
                version.map_or(Self::Malformed, Self::OtherVersion)
            }
            ConnectionError::ApplicationClosed(close) => Self::from_code(close.error_code),
            ConnectionError::TransportError(error) if error.code == key_refused => Self::WrongKey,
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Self::Busy
            }
            _ => Self::Lost,
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Reset(code) => Self::from_code(code),
            ReadError::ConnectionLost(error) => error.into(),
            _ => Self::Ended,
        }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Stopped(code) => Self::from_code(code),
            WriteError::ConnectionLost(error) => error.into(),
            _ => Self::Ended,
        }
    }
}
