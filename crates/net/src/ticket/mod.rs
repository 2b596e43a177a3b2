//! One word that says who a home is, where to find it, and perhaps at which of its tables to sit.

mod host_name;
mod tail;
mod text;

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

pub use host_name::HostName;

use crate::PeerKey;
use crate::socket::is_one_host;

const MAX_ADDRESSES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticket {
    home: Place,
    hub: Option<Place>,
    table: Option<[u8; 16]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Place {
    key: PeerKey,
    addresses: Vec<SocketAddr>,
    /// It travels in the tail.
    #[serde(skip)]
    name: Option<HostName>,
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
        Self { home: Place { key, addresses, name: None }, hub: None, table: None }
    }

    /// The same ticket, naming a hub at which the home can also be found.
    #[must_use]
    pub fn via(self, hub: &Self) -> Self {
        Self { hub: Some(hub.home.clone()), ..self }
    }

    /// The same ticket, with a name to look up at each call.
    #[must_use]
    pub fn named(mut self, name: Option<HostName>) -> Self {
        self.home.name = name;
        self
    }

    /// The same home and table, to be reached at `address` and no other way.
    #[must_use]
    pub fn only_at(&self, address: SocketAddr) -> Self {
        Self { table: self.table, ..Self::new(self.key(), [address]) }
    }

    /// The same ticket, for the table that has this token.
    #[must_use]
    pub fn for_table(self, token: [u8; 16]) -> Self {
        Self { table: Some(token), ..self }
    }

    /// The ticket of the home alone, as one keeps for a contact.
    #[must_use]
    pub fn without_table(self) -> Self {
        Self { table: None, ..self }
    }

    pub fn key(&self) -> PeerKey {
        self.home.key
    }

    pub fn addresses(&self) -> &[SocketAddr] {
        &self.home.addresses
    }

    pub fn host_name(&self) -> Option<&HostName> {
        self.home.name.as_ref()
    }

    pub fn hub(&self) -> Option<Self> {
        self.hub.clone().map(|home| Self { home, hub: None, table: None })
    }

    pub fn table(&self) -> Option<[u8; 16]> {
        self.table
    }

    /// Whether it has neither an address nor a name to call.
    pub(crate) fn is_placeless(&self) -> bool {
        self.home.addresses.is_empty() && self.home.name.is_none()
    }

    /// Whether the two differ in their table at most.
    pub(crate) fn leads_where(&self, other: &Self) -> bool {
        (&self.home, &self.hub) == (&other.home, &other.hub)
    }
}
