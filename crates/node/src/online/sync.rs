//! Merging two ledgers: the store's conversation, carried on a stream.

use freehold_ledger::Key;
use freehold_net::{Connection, PeerKey, Service, Stream};
use freehold_store::{Changes, SyncSession};
use serde_bytes::ByteBuf;

use super::{OnlineEvent, SyncReport, clipped};
use crate::{Error, Event, Node, RUNTIME, Result};

/// What a session is reckoned to hold in memory at first, and at most with the records that it sets aside.
const SESSION_BYTES: usize = 1 << 20;
const ASIDE_BYTES: usize = 32 << 20;
const PARTIAL: &str = "Some trades were left out, since they build on long histories of other issuers' cards; \
    trust those issuers and sync again, or import a file.";
const MAX_REFUSAL_CHARS: usize = 400;

/// A message of the sync, or why the sender has stopped.
pub(super) type Turn = Result<ByteBuf, String>;

impl Node {
    /// Connects to a ticket, a key or a contact, and merges the two ledgers.
    pub fn connect(&self, to: &str) -> Result<SyncReport> {
        let connection = self.meet(to)?;
        let freehold_store::SyncReport { received, sent, round_trips, bytes, is_partial } =
            RUNTIME.block_on(self.sync_over(&connection))?;
        let warning = is_partial.then(|| PARTIAL.to_owned());
        Ok(SyncReport { peer: self.peer(connection.peer())?, received, sent, round_trips, bytes, warning })
    }

    /// Besides the usual, this keeps the peer's own cards and sets, since the player chose to call them.
    pub(super) async fn sync_over(&self, connection: &Connection) -> Result<freehold_store::SyncReport> {
        self.sync_keeping(connection, vec![Key(connection.peer().0)]).await
    }

    pub(super) async fn sync_keeping(
        &self,
        connection: &Connection,
        also: Vec<Key>,
    ) -> Result<freehold_store::SyncReport> {
        let peer = Key(connection.peer().0);
        let start = move |node: &Node| Ok(node.home.store().start_sync(peer, &also)?);
        let (session, first) = self.work_for(connection, start).await?;
        let mut stream = connection.open(Service::Sync).await?;
        stream.send::<Turn>(&Ok(first.into())).await?;
        self.take_turns(stream, session).await
    }

    pub(super) async fn serve_sync(&self, stream: Stream) -> Result<()> {
        let peer = Key(stream.peer().0);
        let accept = move |node: &Node| Ok(node.home.store().accept_sync(peer, &[])?);
        let session = self.work_for(stream.connection(), accept).await?;
        self.take_turns(stream, session).await.map(drop)
    }

    async fn take_turns(
        &self,
        mut stream: Stream,
        mut session: SyncSession,
    ) -> Result<freehold_store::SyncReport> {
        let (connection, peer) = (stream.connection().clone(), stream.peer());
        let mut memory = connection.reserve();
        let mut heard = 0;
        while !session.is_done() {
            let message =
                stream.receive::<Turn>().await?.map_err(|why| refusal("The other side stopped", &why))?;
            heard += message.len();
            if let Err(busy) = memory.raise_to(SESSION_BYTES + ASIDE_BYTES.min(heard)) {
                return Ok(stream.refuse(busy)?);
            }
            let step = move |node: &Node| {
                let reply = session.step(node.home.store(), &message);
                node.report_merge(&session.take_changes(), peer)?;
                Ok((session, reply))
            };
            let reply;
            (session, reply) = self.work_for(&connection, step).await?;
            match reply {
                Ok(None) => {}
                Ok(Some(reply)) => stream.send::<Turn>(&Ok(reply.into())).await?,
                Err(error) => {
                    stream.send::<Turn>(&Err(for_the_peer(&error))).await?;
                    stream.finish().await;
                    return Err(error.into());
                }
            }
        }
        if session.report().received > 0 {
            self.emit(Event::LedgerChanged);
        }
        Ok(session.report())
    }

    fn report_merge(&self, changes: &Changes, peer: PeerKey) -> Result<()> {
        if changes.trades.is_empty() {
            return Ok(());
        }
        let at_table = self.online.tables.lock().is_busy_with(peer);
        for trade in self.after_merge()?.trades {
            if !at_table
                && [&trade.proposer, &trade.partner].iter().any(|side| side.person.key == peer.to_string())
            {
                self.tell(OnlineEvent::TradeArrived { trade: Box::new(trade) });
            }
        }
        Ok(())
    }
}

/// Our own errors are worded for our own player, and may name paths.
fn for_the_peer(error: &freehold_store::Error) -> String {
    match error {
        freehold_store::Error::Quota => "This home has taken as much from you as it will today.".to_owned(),
        freehold_store::Error::Refused(refusal) => refusal.to_string(),
        freehold_store::Error::Sync(_) => "Your messages made no sense here.".to_owned(),
        _ => "This home cannot store anything just now; try again later.".to_owned(),
    }
}

/// Words from a peer, marked as theirs.
pub(super) fn refusal(who_did_what: &str, why: &str) -> Error {
    Error::new(format!("{who_did_what}, saying: {}", clipped(why, MAX_REFUSAL_CHARS)))
}
