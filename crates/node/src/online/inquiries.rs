//! Asking other homes for news before a match, which the player did not set out to do.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use freehold_ledger::Key;
use freehold_net::{Connection, PeerKey};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::book::Book;
use super::{Switchboard, Syncs};
use crate::Result;
use crate::runtime::RUNTIME;

/// A match waits this long for news. What has arrived by then counts.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Inquiries {
    book: Book,
    switchboard: Arc<Switchboard>,
    syncs: Arc<Syncs>,
}

impl Inquiries {
    pub(super) fn new(book: &Book, switchboard: &Arc<Switchboard>, syncs: &Arc<Syncs>) -> Arc<Self> {
        Arc::new(Self { book: book.clone(), switchboard: switchboard.clone(), syncs: syncs.clone() })
    }

    /// Takes what a host has of the issuers that this home follows already, and nothing of the host's own.
    pub(crate) fn ask_host(&self, host: &Connection) {
        RUNTIME.block_on(async { drop(timeout(PATIENCE, self.syncs.sync_keeping(host, Vec::new())).await) });
    }

    /// Syncs with those of the issuers that are connected, or are contacts. No other address is called, since the
    /// player gave no other. False if there was none.
    pub(crate) fn ask_issuers(&self, issuers: &BTreeSet<Key>) -> Result<bool> {
        let Some(endpoint) = self.switchboard.running_endpoint() else { return Ok(false) };
        let (mut contacts, mut asking) = (self.book.contacts()?, JoinSet::new());
        for &issuer in issuers {
            let contact = contacts.remove(&PeerKey(issuer.0)).filter(|contact| contact.name.is_some());
            let also = Vec::from_iter(contact.is_some().then_some(issuer));
            let (connected, ticket) =
                (endpoint.connection(PeerKey(issuer.0)), contact.and_then(|it| it.ticket));
            let (endpoint, syncs) = (endpoint.clone(), self.syncs.clone());
            if connected.is_some() || ticket.is_some() {
                let ask = async move {
                    let connection = match connected {
                        Some(connection) => connection,
                        None => endpoint.connect(&ticket?).await.ok()?,
                    };
                    syncs.sync_keeping(&connection, also).await.ok()
                };
                asking.spawn_on(ask, RUNTIME.handle());
            }
        }
        let asked = !asking.is_empty();
        RUNTIME.block_on(async { drop(timeout(PATIENCE, asking.join_all()).await) });
        Ok(asked)
    }
}
