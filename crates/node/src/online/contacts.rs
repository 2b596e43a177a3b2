//! Who is who: contacts, blocking, and finding the peer that a player means.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::Key;
use freehold_net::{Connection, MAX_NAME_CHARS, PeerKey, Route, Ticket};

use super::book::Contact;
use super::{OnlineEvent, Peer, PeerRoute, clipped};
use crate::{Node, RUNTIME, Result, refuse};

/// Shorter than this, a word is not taken for the start of a key.
const MIN_KEY_PREFIX: usize = 4;

impl Node {
    /// Remembers a peer under `name`, or else the name that they gave, with the latest ticket.
    pub fn save_contact(&self, peer: &str, name: Option<String>) -> Result<Peer> {
        let ticket = self.find_peer(peer)?;
        let key = ticket.key();
        let name = name.map(|name| clipped(&name, MAX_NAME_CHARS)).filter(|name| !name.is_empty());
        let name = name.map_or_else(|| self.peer(key).map(|peer| peer.name), Ok)?;
        let namesake = |(other, contact): (&PeerKey, &Contact)| *other != key && contact.is_called(&name);
        if self.contacts()?.iter().any(namesake) {
            refuse!("Another key is already your contact {name:?}; choose a different name for this one.");
        }
        let ticket = Some(ticket).filter(says_where).or_else(|| self.ticket_given_by(key));
        self.change_contact(key, |contact| {
            contact.name = Some(name);
            contact.ticket = ticket.or(contact.ticket.take());
        })?;
        self.tell(OnlineEvent::StatusChanged);
        self.peer(key)
    }

    /// A block outlives the contact.
    pub fn remove_contact(&self, peer: &str) -> Result<()> {
        self.change_contact(self.find_peer(peer)?.key(), |contact| {
            (contact.name, contact.ticket) = (None, None)
        })?;
        self.tell(OnlineEvent::StatusChanged);
        Ok(())
    }

    /// A blocked key cannot connect, be introduced or be heard in a lobby.
    pub fn set_blocked(&self, peer: &str, blocked: bool) -> Result<Peer> {
        let key = self.find_peer(peer)?.key();
        self.change_contact(key, |contact| contact.blocked = blocked)?;
        if let Some(endpoint) = self.running_endpoint() {
            endpoint.set_blocked(self.blocked_keys()?);
        }
        self.tell(OnlineEvent::StatusChanged);
        self.peer(key)
    }

    pub fn disconnect(&self, peer: &str) -> Result<()> {
        self.endpoint().disconnect(self.find_peer(peer)?.key());
        Ok(())
    }

    /// A connection to the peer that a player means, with greetings exchanged.
    pub(super) fn meet(&self, peer: &str) -> Result<Connection> {
        let mut ticket = self.find_peer(peer)?;
        let endpoint = self.endpoint();
        if !says_where(&ticket) && endpoint.connection(ticket.key()).is_none() {
            ticket =
                self.contacts()?.remove(&ticket.key()).and_then(|contact| contact.ticket).unwrap_or(ticket);
        }
        let connection = RUNTIME.block_on(endpoint.connect(&ticket))?;
        self.greet(&connection)?;
        Ok(connection)
    }

    /// Reads a ticket, a key, a contact's name, or the name or start of the key of someone in sight.
    /// For all but a ticket, the result names no address.
    pub(super) fn find_peer(&self, text: &str) -> Result<Ticket> {
        let (text, parsed) = (text.trim(), text.parse::<Ticket>());
        let contact = self.contacts()?.into_iter().find(|(_, contact)| contact.is_called(text));
        let key = match (&parsed, text.parse().ok().or(contact.map(|(key, _)| key))) {
            (Ok(ticket), _) => return Ok(ticket.clone()),
            (_, Some(key)) => key,
            (Err(freehold_net::Error::NotATicket), None) => self.find_in_sight(text)?,
            (Err(damage), None) => return Err(damage.clone().into()),
        };
        Ok(Ticket::new(key, []))
    }

    fn find_in_sight(&self, text: &str) -> Result<PeerKey> {
        let wanted = text.to_lowercase();
        let is_meant = |peer: &Peer| {
            peer.name.to_lowercase() == wanted
                || (wanted.len() >= MIN_KEY_PREFIX && peer.key.starts_with(&wanted))
        };
        let text = clipped(text, MAX_NAME_CHARS);
        match self.peers()?.into_iter().filter(is_meant).collect::<Vec<_>>().as_slice() {
            [peer] => Ok(peer.key.parse()?),
            [] => {
                refuse!("{text:?} is not a ticket, a key or a contact; a ticket starts with \"freehold1\".")
            }
            _ => refuse!("Several players answer to {text:?}; give the key of the one you mean."),
        }
    }

    pub(super) fn blocked_keys(&self) -> Result<BTreeSet<PeerKey>> {
        Ok(self.contacts()?.into_iter().filter(|(_, contact)| contact.blocked).map(|(key, _)| key).collect())
    }

    pub(super) fn peers(&self) -> Result<Vec<Peer>> {
        let sight = self.look_around()?;
        let names = [&sight.greeted, &sight.lobby, &sight.nearby];
        let keys: BTreeSet<_> =
            names.into_iter().flat_map(BTreeMap::keys).chain(sight.contacts.keys()).collect();
        let mut peers: Vec<Peer> = keys.into_iter().map(|key| self.describe(*key, &sight)).collect();
        peers.sort_by_cached_key(|peer| peer.name.to_lowercase());
        Ok(peers)
    }

    pub(super) fn peer(&self, key: PeerKey) -> Result<Peer> {
        Ok(self.describe(key, &self.look_around()?))
    }

    fn look_around(&self) -> Result<Sight> {
        let endpoint = self.running_endpoint();
        Ok(Sight {
            contacts: self.contacts()?,
            greeted: self.greeted_names(),
            lobby: endpoint.as_ref().map(|endpoint| endpoint.lobby_members()).unwrap_or_default(),
            nearby: endpoint.map(|endpoint| endpoint.neighbours()).unwrap_or_default(),
        })
    }

    fn describe(&self, key: PeerKey, sight: &Sight) -> Peer {
        let contact = sight.contacts.get(&key);
        let my_name_for_them = contact.and_then(|contact| contact.name.as_ref());
        let their_own = [&sight.greeted, &sight.lobby, &sight.nearby].map(|names| names.get(&key));
        let name =
            my_name_for_them.into_iter().chain(their_own.into_iter().flatten()).find(|name| !name.is_empty());
        let connection = self.running_endpoint().and_then(|endpoint| endpoint.connection(key));
        Peer {
            key: key.to_string(),
            name: name.cloned().unwrap_or_else(|| {
                self.person(&Key(key.0)).map_or_else(|_| key.to_string(), |person| person.name)
            }),
            fingerprint: key.fingerprint(),
            route: connection.map(|connection| connection.route().into()),
            nearby: sight.nearby.contains_key(&key),
            in_lobby: sight.lobby.contains_key(&key),
            contact: my_name_for_them.is_some(),
            blocked: contact.is_some_and(|contact| contact.blocked),
        }
    }
}

/// Everyone we know of at one moment.
struct Sight {
    contacts: BTreeMap<PeerKey, Contact>,
    greeted: BTreeMap<PeerKey, String>,
    lobby: BTreeMap<PeerKey, String>,
    nearby: BTreeMap<PeerKey, String>,
}

fn says_where(ticket: &Ticket) -> bool {
    !ticket.addresses().is_empty() || ticket.hub().is_some()
}

impl From<Route> for PeerRoute {
    fn from(route: Route) -> Self {
        match route {
            Route::Direct => Self::Direct,
            Route::Punched => Self::Punched,
            Route::Relayed => Self::Relayed,
        }
    }
}
