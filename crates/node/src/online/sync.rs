//! Merging two ledgers: the store's conversation, carried on a stream.

use std::sync::Arc;

use freehold_ledger::Key;
use freehold_net::{Connection, PeerKey, Service, Stream};
use freehold_store::SyncSession;
use parking_lot::Mutex;

use super::meter::Meter;
use super::switchboard::work_for;
use super::wire::{Turn, rebuff, their_reason};
use super::{Desks, Directory, OnlineEvent, SyncReport};
use crate::Result;
use crate::error::PeerError;
use crate::home::{Home, HomeEvent};
use crate::listeners::Listeners;
use crate::runtime::RUNTIME;
use crate::wallet::{SyncKeeper, Wallet};

/// What a session is reckoned to hold in memory at first, and at most with the records that it sets aside.
const SESSION_BYTES: usize = 1 << 20;
const ASIDE_BYTES: usize = 32 << 20;
const PARTIAL: &str = "Some trades were left out, since they build on long histories of other issuers' cards; \
    trust those issuers and sync again, or import a file.";

/// Merges this ledger with those of peers.
pub struct Syncs {
    home: Home,
    wallet: Wallet,
    directory: Arc<Directory>,
    desks: Desks,
    events: Listeners<OnlineEvent>,
    /// The peer of each sync that is under way.
    under_way: Mutex<Vec<PeerKey>>,
}

/// Keeps a sync listed until it ends or is dropped.
struct UnderWay<'a>(&'a Mutex<Vec<PeerKey>>, PeerKey);

impl<'a> UnderWay<'a> {
    fn begin(list: &'a Mutex<Vec<PeerKey>>, peer: PeerKey) -> Self {
        list.lock().push(peer);
        Self(list, peer)
    }
}

impl Drop for UnderWay<'_> {
    fn drop(&mut self) {
        let mut list = self.0.lock();
        if let Some(place) = list.iter().position(|peer| *peer == self.1) {
            list.swap_remove(place);
        }
    }
}

impl Syncs {
    pub(super) fn new(
        home: &Home,
        wallet: &Wallet,
        directory: &Arc<Directory>,
        desks: &Desks,
        events: &Listeners<OnlineEvent>,
    ) -> Arc<Self> {
        Arc::new(Self {
            home: home.clone(),
            wallet: wallet.clone(),
            directory: directory.clone(),
            desks: desks.clone(),
            events: events.clone(),
            under_way: Mutex::default(),
        })
    }

    pub(super) fn is_busy_with(&self, peer: PeerKey) -> bool {
        self.under_way.lock().contains(&peer)
    }

    /// Connects to a ticket, a key or a contact, and merges the two ledgers.
    pub fn connect(self: &Arc<Self>, to: &str) -> Result<SyncReport> {
        let connection = self.directory.meet(to)?;
        let freehold_store::SyncReport { received, sent, round_trips, bytes, is_partial } =
            RUNTIME.block_on(self.sync_over(&connection))?;
        let warning = is_partial.then(|| PARTIAL.to_owned());
        Ok(SyncReport {
            peer: self.directory.peer(connection.peer())?,
            received,
            sent,
            round_trips,
            bytes,
            warning,
        })
    }

    /// Besides the usual, this keeps the peer's own cards and sets, since the player chose to call them.
    pub(super) async fn sync_over(
        self: &Arc<Self>,
        connection: &Connection,
    ) -> Result<freehold_store::SyncReport> {
        self.sync_keeping(connection, vec![Key(connection.peer().0)]).await
    }

    pub(super) async fn sync_keeping(
        self: &Arc<Self>,
        connection: &Connection,
        also: Vec<Key>,
    ) -> Result<freehold_store::SyncReport> {
        let peer = Key(connection.peer().0);
        let start = move |syncs: &Self| syncs.merge(peer, |keeper| SyncSession::start(keeper, peer, &also));
        let (session, first) = work_for(self, connection, start).await?;
        let mut stream = connection.open(Service::Sync).await?;
        let _meter = Meter::on(&mut stream, &self.home);
        stream.send::<Turn>(&Ok(first.into())).await?;
        self.take_turns(stream, session).await
    }

    pub(super) async fn serve(self: &Arc<Self>, stream: Stream) -> Result<()> {
        let peer = Key(stream.peer().0);
        let accept = move |syncs: &Self| syncs.merge(peer, |keeper| SyncSession::accept(keeper, peer, &[]));
        let session = work_for(self, stream.connection(), accept).await?;
        self.take_turns(stream, session).await.map(drop)
    }

    async fn take_turns(
        self: &Arc<Self>,
        mut stream: Stream,
        mut session: SyncSession,
    ) -> Result<freehold_store::SyncReport> {
        let (connection, peer) = (stream.connection().clone(), Key(stream.peer().0));
        let _listed = UnderWay::begin(&self.under_way, stream.peer());
        let mut memory = connection.reserve();
        let mut heard = 0;
        while !session.is_done() {
            let message =
                stream.receive::<Turn>().await?.map_err(|why| PeerError::SyncStopped(their_reason(&why)))?;
            heard += message.len();
            if let Err(busy) = memory.raise_to(SESSION_BYTES + ASIDE_BYTES.min(heard)) {
                return Ok(stream.refuse(busy)?);
            }
            let step = move |syncs: &Self| {
                let reply = syncs.merge(peer, |keeper| session.step(keeper, &message));
                Ok((session, reply))
            };
            let reply;
            (session, reply) = work_for(self, &connection, step).await?;
            match reply {
                Ok(None) => {}
                Ok(Some(reply)) => stream.send::<Turn>(&Ok(reply.into())).await?,
                Err(error) => {
                    stream.send(&rebuff(&error)).await?;
                    stream.finish().await;
                    return Err(error);
                }
            }
        }
        if session.report().received > 0 {
            self.home.events().tell(HomeEvent::LedgerChanged);
        }
        Ok(session.report())
    }

    /// Runs a step of a sync, and tells the front end what it did to my trades, even if it then failed.
    fn merge<T>(&self, peer: Key, step: impl FnOnce(&SyncKeeper) -> Result<T>) -> Result<T> {
        let keeper = self.wallet.sync_keeper();
        let outcome = step(&keeper);
        let (changed, at_desk) = (keeper.take_changed()?, self.desks.is_busy_with(PeerKey(peer.0)));
        if !changed.is_empty() {
            self.home.events().tell(HomeEvent::LedgerChanged);
        }
        for trade in changed.into_iter().filter(|_| !at_desk) {
            if [&trade.proposer, &trade.partner].iter().any(|side| side.person.key == peer.to_string()) {
                self.events.tell(OnlineEvent::TradeArrived { trade: Box::new(trade) });
            }
        }
        outcome
    }
}
