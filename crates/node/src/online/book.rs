//! What the network features read from the home and keep in it.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::Key;
use freehold_net::{PeerKey, Ticket};
use freehold_store::View;

use super::OnlineSettings;
use crate::Result;
use crate::home::{self, Home};

const SPACE: &str = "online";
const SETTINGS: &[u8] = b"settings";
const LAST_PORT: &[u8] = b"port";

#[derive(Default, PartialEq)]
pub(super) struct Contact {
    /// Absent for someone who is only blocked.
    pub(super) name: Option<String>,
    pub(super) ticket: Option<Ticket>,
    pub(super) blocked: bool,
}

impl Contact {
    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
    }
}

#[derive(Clone)]
pub(super) struct Book {
    home: Home,
}

impl Book {
    pub(super) fn new(home: &Home) -> Self {
        Self { home: home.clone() }
    }

    pub(super) fn settings(&self) -> Result<OnlineSettings> {
        Ok(self.home.store().read(|view| home::load(view, SPACE, SETTINGS))?.unwrap_or_default())
    }

    pub(super) fn save_settings(&self, settings: &OnlineSettings) -> Result<()> {
        self.home.store().write(|tx| home::keep(tx, SPACE, SETTINGS, settings))
    }

    pub(super) fn last_port(&self) -> Result<Option<u16>> {
        self.home.store().read(|view| home::load(view, SPACE, LAST_PORT))
    }

    pub(super) fn save_last_port(&self, port: u16) -> Result<()> {
        self.home.store().write(|tx| home::keep(tx, SPACE, LAST_PORT, &port))
    }

    pub(super) fn contacts(&self) -> Result<BTreeMap<PeerKey, Contact>> {
        self.home.store().read(read_contacts)
    }

    pub(super) fn blocked_keys(&self) -> Result<BTreeSet<PeerKey>> {
        Ok(self.contacts()?.into_iter().filter(|(_, contact)| contact.blocked).map(|(key, _)| key).collect())
    }

    pub(super) fn change_contact(&self, peer: PeerKey, change: impl FnOnce(&mut Contact)) -> Result<()> {
        // Trades and cards show their people as the contacts have them, so this is news of the ledger too.
        self.home.change(|tx| {
            let (key, mut contact) = (Key(peer.0), read_contacts(tx)?.remove(&peer).unwrap_or_default());
            change(&mut contact);
            if contact == Contact::default() {
                return Ok(tx.remove_contact(&key)?);
            }
            let (name, ticket) =
                (contact.name.unwrap_or_default(), contact.ticket.as_ref().map(Ticket::to_string));
            Ok(tx.put_contact(&freehold_store::Contact { key, name, ticket, blocked: contact.blocked })?)
        })
    }

    pub(super) fn own_key(&self) -> PeerKey {
        PeerKey(self.home.key().0)
    }
}

fn read_contacts(view: &View<'_>) -> Result<BTreeMap<PeerKey, Contact>> {
    let read = |stored: freehold_store::Contact| {
        let name = Some(stored.name).filter(|name| !name.is_empty());
        let ticket = stored.ticket.and_then(|ticket| ticket.parse().ok());
        (PeerKey(stored.key.0), Contact { name, ticket, blocked: stored.blocked })
    };
    Ok(view.contacts()?.into_iter().map(read).collect())
}
