//! A table's thread, and how the rest of the tables reaches it.

use std::thread;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::timeout;

use super::lobby::Lobby;
use super::snapshot::Snapshot;
use super::{Room, Stage, Table};
use crate::matches::MatchView;
use crate::matches::refusal;
use crate::matches::wire::Token;
use crate::runtime::RUNTIME;
use crate::{Error, Result};

/// Jobs that may wait for a table. Beyond them the network is not read, which bounds a flood's memory.
const WAITING_JOBS: usize = 8;
/// How long a player who leaves waits for their last words to arrive.
const FAREWELL: Duration = Duration::from_secs(3);

enum Job {
    Run(Box<dyn FnOnce(&mut Table) + Send>),
    Leave(oneshot::Sender<Table>),
}

#[derive(Clone)]
pub(crate) struct Mailbox(mpsc::Sender<Job>);

impl Mailbox {
    /// False if the player has left.
    pub(crate) async fn post(&self, job: impl FnOnce(&mut Table) + Send + 'static) -> bool {
        let run = |table: &mut Table| {
            job(table);
            table.advance();
        };
        self.0.send(Job::Run(Box::new(run))).await.is_ok()
    }

    /// Posts a job whose failure closes the table.
    pub(super) async fn post_vital(
        &self,
        job: impl FnOnce(&mut Table) -> Result<()> + Send + 'static,
    ) -> bool {
        self.post(|table| job(table).unwrap_or_else(|error| table.close(&error))).await
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

#[derive(Clone)]
pub(crate) struct Handle {
    pub(crate) id: String,
    pub(crate) token: Token,
    pub(crate) takes_guests: bool,
    pub(crate) mailbox: Mailbox,
    snapshots: watch::Receiver<Option<Snapshot>>,
}

impl Handle {
    /// Starts a table's thread, with an empty lobby in the room that `furnish` makes.
    pub(crate) fn start(furnish: impl FnOnce(Mailbox) -> Room) -> Self {
        let (sender, jobs) = mpsc::channel(WAITING_JOBS);
        let (published, snapshots) = watch::channel(None);
        let room = furnish(Mailbox(sender.clone()));
        let handle = Self {
            id: room.id.clone(),
            token: room.token,
            takes_guests: room.takes_guests(),
            mailbox: Mailbox(sender),
            snapshots,
        };
        let stage = Stage::Lobby(Box::new(Lobby::new(room.settings.seats)));
        thread::spawn(move || serve(Table { room, stage, published }, jobs));
        handle
    }

    /// Runs a player's request, but does not wait for what follows from it. A refusal leaves the table open.
    pub(crate) fn request<T: Send + 'static>(
        &self,
        request: impl FnOnce(&mut Table) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let run = |table: &mut Table| {
            let result = request(table);
            table.publish();
            let _ = reply.send(result);
            table.advance();
        };
        // A table that is gone drops the job, and with it the reply.
        let _ = self.mailbox.0.blocking_send(Job::Run(Box::new(run)));
        answer.blocking_recv().map_err(|_| gone())?
    }

    pub(crate) fn view(&self) -> Result<MatchView> {
        self.snapshots.borrow().as_ref().map(Snapshot::view).ok_or_else(gone)
    }

    /// Stops the thread, and waits a little for what the table has sent to arrive.
    pub(crate) fn leave(self) {
        let (reply, answer) = oneshot::channel();
        let _ = self.mailbox.0.blocking_send(Job::Leave(reply));
        if let Ok(table) = answer.blocking_recv() {
            let _ = RUNTIME.block_on(async { timeout(FAREWELL, table.room.links.flushed()).await });
        }
    }
}

fn serve(mut table: Table, mut jobs: mpsc::Receiver<Job>) {
    while let Some(job) = jobs.blocking_recv() {
        match job {
            Job::Run(run) => run(&mut table),
            Job::Leave(reply) => {
                table.close(&refusal("The table broke up before the match began."));
                let _ = reply.send(table);
                return;
            }
        }
    }
}

fn gone() -> Error {
    refusal("You have left this table.")
}
