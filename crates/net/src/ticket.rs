//! One word that says who a home is and where to find it.
//!
//! The word is `freehold1`, then in base 32: the fields, four bytes of their SHA-256, and zeros up to a whole
//! group of five bytes. The fields say where they end, so words pasted after a ticket do no harm.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::socket::is_one_host;
use crate::{Error, PeerKey};

const PREFIX: &str = "freehold";
const FORMAT: char = '1';
const MAX_SYMBOLS: usize = 1024;
const MAX_ADDRESSES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    home: Place,
    hub: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Place {
    key: PeerKey,
    addresses: Vec<SocketAddr>,
}

impl Place {
    fn is_valid(&self) -> bool {
        self.addresses.len() <= MAX_ADDRESSES && self.addresses.iter().all(is_one_host)
    }
}

impl Ticket {
    /// Keeps the first eight different addresses that name a single host.
    pub fn new(key: PeerKey, candidates: impl IntoIterator<Item = SocketAddr>) -> Self {
        let mut addresses = Vec::new();
        for address in candidates.into_iter().filter(is_one_host) {
            if addresses.len() < MAX_ADDRESSES && !addresses.contains(&address) {
                addresses.push(address);
            }
        }
        Self { home: Place { key, addresses }, hub: None }
    }

    /// The same ticket, naming a hub at which the home can also be found.
    #[must_use]
    pub fn via(self, hub: &Self) -> Self {
        Self { hub: Some(hub.home.clone()), ..self }
    }

    pub fn key(&self) -> PeerKey {
        self.home.key
    }

    pub fn addresses(&self) -> &[SocketAddr] {
        &self.home.addresses
    }

    pub fn hub(&self) -> Option<Self> {
        self.hub.clone().map(|home| Self { home, hub: None })
    }

    fn from_symbols(text: &str) -> Option<Self> {
        // Mail and chat programs add line breaks, hyphens, quotation marks and invisible spaces.
        let is_symbol = |symbol: &u8| matches!(symbol, b'A'..=b'Z' | b'2'..=b'7');
        let symbols: Vec<u8> = text.bytes().filter(is_symbol).take(MAX_SYMBOLS).collect();
        let bytes = BASE32_NOPAD.decode(&symbols[..symbols.len() / 8 * 8]).ok()?;
        let ((home, hub), rest): ((Place, Option<Place>), _) = postcard::take_from_bytes(&bytes).ok()?;
        let whole = rest.starts_with(&checksum(&bytes[..bytes.len() - rest.len()]));
        (whole && home.is_valid() && hub.iter().all(Place::is_valid)).then_some(Self { home, hub })
    }
}

fn checksum(fields: &[u8]) -> Vec<u8> {
    Sha256::digest(fields)[..4].to_vec()
}

impl fmt::Display for Ticket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = postcard::to_stdvec(&(&self.home, &self.hub)).map_err(|_| fmt::Error)?;
        bytes.extend(checksum(&bytes));
        bytes.resize(bytes.len().next_multiple_of(5), 0);
        write!(formatter, "{PREFIX}{FORMAT}{}", BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
    }
}

impl FromStr for Ticket {
    type Err = Error;

    /// Finds the ticket in `text`, in either letter case and whatever stands around it.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (text, prefix) = (text.to_ascii_uppercase(), PREFIX.to_ascii_uppercase());
        if let Some((_, symbols)) = text.split_once(&format!("{prefix}{FORMAT}")) {
            return Self::from_symbols(symbols).ok_or(Error::DamagedTicket);
        }
        let newer = text.split(&prefix).skip(1).any(|tail| tail.starts_with(|it: char| it.is_ascii_digit()));
        Err(if newer { Error::NewerTicket } else { Error::NotATicket })
    }
}

impl Serialize for Ticket {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Ticket {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
