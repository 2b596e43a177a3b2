//! Carries the table crate's meetings, at which two homes settle the matches that they have shared.

use std::sync::Arc;
use std::time::Duration;

use freehold_ledger::Key;
use freehold_net::{Connection, Service, Stream};
use freehold_table::{Ending, Epitaph, Input, Meeting, Report, Summary, Table, TableId, Word};
use parking_lot::Mutex;
use tokio::task::JoinSet;

use super::archive::Archive;
use super::registry::Registry;
use super::{MatchEvent, driver};
use crate::listeners::Listeners;
use crate::runtime::RUNTIME;
use crate::{Error, Result};

/// How long a process that is about to end waits for the meetings that it has begun.
const FAREWELL: Duration = Duration::from_secs(15);

pub(crate) struct Meetings {
    kept: Kept,
    begun: Mutex<JoinSet<()>>,
}

/// This home's matches, whether a table has them open or not.
#[derive(Clone)]
struct Kept {
    registry: Registry,
    archive: Archive,
    events: Listeners<MatchEvent>,
}

impl Meetings {
    pub(super) fn new(registry: &Registry, archive: &Archive, events: &Listeners<MatchEvent>) -> Arc<Self> {
        let kept = Kept { registry: registry.clone(), archive: archive.clone(), events: events.clone() };
        Arc::new(Self { kept, begun: Mutex::default() })
    }

    /// Begins a meeting, if the peer's program holds them. It does not block.
    pub(crate) fn call(&self, connection: Connection) {
        if connection.offers(Service::Results) {
            let (kept, mut begun) = (self.kept.clone(), self.begun.lock());
            while begun.try_join_next().is_some() {}
            let meeting = async move {
                if let Ok(stream) = connection.open(Service::Results).await {
                    kept.meet(stream, true).await;
                }
            };
            begun.spawn_on(meeting, RUNTIME.handle());
        }
    }

    pub(crate) fn serve(&self, stream: Stream) {
        RUNTIME.spawn(self.kept.clone().meet(stream, false));
    }

    /// Waits a while for the meetings that this home has begun.
    pub(crate) fn conclude(&self) {
        let mut begun = std::mem::take(&mut *self.begun.lock());
        RUNTIME.block_on(async {
            let _ =
                tokio::time::timeout(FAREWELL, async { while begun.join_next().await.is_some() {} }).await;
        });
    }
}

impl Kept {
    async fn meet(self, stream: Stream, is_caller: bool) {
        let peer = stream.peer();
        if let Err(error) = self.converse(stream, is_caller).await {
            tracing::info!(%peer, %error, "a meeting about results ended early");
        }
    }

    async fn converse(mut self, mut stream: Stream, is_caller: bool) -> Result<()> {
        let (connection, peer) = (stream.connection().clone(), Key(stream.peer().0));
        let begin = move || (Meeting::begin(peer, is_caller, &mut self), self);
        let (begun, mut kept) = connection.work(begin).await?;
        let (mut meeting, mut words) = begun?;
        loop {
            if meeting.concerns_a_match() {
                stream.size_limit().raise();
            }
            for word in &words {
                stream.send(word).await?;
            }
            if meeting.is_over() {
                stream.finish().await;
                return Ok(());
            }
            let word: Word = stream.receive().await?;
            let heard;
            (heard, meeting, kept) =
                connection.work(move || (meeting.hear(word, &mut kept), meeting, kept)).await?;
            words = heard?;
        }
    }
}

impl freehold_table::Archive for Kept {
    type Error = Error;

    fn summaries(&mut self) -> Result<Vec<Summary>> {
        Ok(self.archive.summaries()?.map(|(_, summary)| summary).collect())
    }

    fn ending(&mut self, table: TableId) -> Result<Option<Ending>> {
        self.archive.id_of(table)?.map_or(Ok(None), |id| self.archive.ending(&id))
    }

    fn epitaph(&mut self, table: TableId) -> Result<Option<Epitaph>> {
        self.archive.epitaph(table)
    }

    fn steps_so_far(&mut self, table: TableId) -> Result<Option<u32>> {
        let _turn = self.archive.turn();
        if let Some(open) = self.registry.sitting_at(table) {
            return Ok(open.look(Table::steps).ok());
        }
        // Another process may hold the match, or it may have come from a backup.
        let reopened = self.archive.id_of(table)?.and_then(|id| self.archive.reopen(&id, None).ok());
        Ok(reopened.map(|(table, _)| table.steps()))
    }

    fn learn(&mut self, table: TableId, peer: Key, report: Report) -> Result<()> {
        let _turn = self.archive.turn();
        if let Some(open) = self.registry.sitting_at(table) {
            return open.tell(Input::Told { peer, report });
        }
        let Some(id) = self.archive.id_of(table)? else { return Ok(()) };
        let (saves, mut shelf) = match self.archive.ending(&id)? {
            Some(mut ending) => (Vec::from_iter(ending.hear(peer, &report)), self.archive.shelf(&id)),
            None => {
                // The table is opened only to hear this. What else it wants done, it will want again if resumed.
                let (mut table, shelf) = self.archive.reopen(&id, None)?;
                (table.handle(Input::Told { peer, report }, driver::now(), &mut rand::rng())?.save, shelf)
            }
        };
        saves.into_iter().try_for_each(|save| shelf.save(save))?;
        self.events.tell(MatchEvent::Changed { id });
        Ok(())
    }
}
