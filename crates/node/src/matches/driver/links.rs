//! The streams behind a table's links, each with a task that reads it and one that writes it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use freehold_ledger::Key;
use freehold_net::{Connection, PeerKey, Progress, Receiver, Sender, SizeLimit, Stream};
use freehold_table::wire::{Call, Greeting, Message};
use freehold_table::{Input, LinkId};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};

use super::handle::{Job, Mailbox};
use crate::home::Home;
use crate::matches::porter::version_of;
use crate::runtime::RUNTIME;

/// Messages that may wait for one peer: more than the log of a very long match.
const BACKLOG: usize = 1 << 17;
/// Closed links that may still be delivering. Each may hold a copy of the whole log for a peer that reads slowly.
const DRAINING: usize = 16;
/// A transfer that is over sooner is not worth showing.
const LONG_TRANSFER: Duration = Duration::from_millis(700);

pub(super) enum Opening {
    Called(Call),
    Greeted(Greeting),
}

pub(super) enum Frame {
    Greeting(Greeting),
    Message(Message),
}

#[derive(Default)]
pub(super) struct Links {
    open: BTreeMap<LinkId, Link>,
    opened: LinkId,
    writers: JoinSet<()>,
    /// Oldest first.
    draining: Vec<AbortHandle>,
}

struct Link {
    connection: Connection,
    limit: SizeLimit,
    outbox: mpsc::Sender<Frame>,
    reader: AbortHandle,
    writer: AbortHandle,
}

impl Drop for Link {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

impl Links {
    /// Gives what the table is to be told of the new link.
    pub(super) fn open(&mut self, stream: Stream, opening: Opening, mailbox: &Mailbox, home: &Home) -> Input {
        self.opened += 1;
        let (link, version) = (self.opened, version_of(&stream));
        let (connection, limit) = (stream.connection().clone(), stream.size_limit());
        let input = match opening {
            Opening::Called(call) => Input::Called { link, peer: Key(connection.peer().0), call },
            Opening::Greeted(greeting) => Input::Greeted { link, version, greeting },
        };
        limit.raise_sending();
        let (mut sender, mut receiver) = stream.split();
        sender.on_progress(show_progress(home.clone(), "Sending shuffles and proofs"));
        receiver.on_progress(show_progress(home.clone(), "Receiving shuffles and proofs"));
        let (outbox, outgoing) = mpsc::channel(BACKLOG);
        while self.writers.try_join_next().is_some() {}
        let writer = self.writers.spawn_on(write(sender, outgoing, link, mailbox.clone()), RUNTIME.handle());
        let reader = RUNTIME.spawn(read(receiver, link, mailbox.clone())).abort_handle();
        self.open.insert(link, Link { connection, limit, outbox, reader, writer });
        input
    }

    /// Lets these links carry the largest packets, and gives their connections.
    pub(super) fn trust(&self, links: impl Iterator<Item = LinkId>) -> Vec<Connection> {
        let links = links.filter_map(|link| self.open.get(&link));
        links.inspect(|link| link.limit.raise()).map(|link| link.connection.clone()).collect()
    }

    pub(super) fn peer(&self, link: LinkId) -> Option<PeerKey> {
        self.open.get(&link).map(|link| link.connection.peer())
    }

    pub(super) fn send(&self, link: LinkId, frame: Frame) {
        if let Some(link) = self.open.get(&link)
            && let Err(mpsc::error::TrySendError::Full(_)) = link.outbox.try_send(frame)
        {
            // The peer must not miss a message and go on. It is told everything again when it comes back.
            link.connection.close();
        }
    }

    /// What was already sent on the link still goes out.
    pub(super) fn close(&mut self, link: LinkId) {
        self.draining.retain(|writer| !writer.is_finished());
        self.draining.extend(self.open.remove(&link).map(|link| link.writer.clone()));
        if self.draining.len() > DRAINING {
            self.draining.remove(0).abort();
        }
    }

    pub(super) fn close_all(&mut self) {
        self.open.clear();
    }

    /// Waits until every link has delivered what it was given.
    pub(super) async fn flushed(mut self) {
        self.close_all();
        while self.writers.join_next().await.is_some() {}
    }
}

async fn write(mut sender: Sender, mut outgoing: mpsc::Receiver<Frame>, link: LinkId, mailbox: Mailbox) {
    while let Some(frame) = outgoing.recv().await {
        let sent = match frame {
            Frame::Greeting(greeting) => sender.send(&greeting).await,
            Frame::Message(message) => sender.send(&message).await,
        };
        match sent {
            Ok(()) => {}
            // The peer has stopped reading, but what it sent before that is still worth hearing to its end.
            Err(freehold_net::Error::Ended) => return,
            Err(error) => return lose(link, &error, &mailbox).await,
        }
    }
    sender.finish().await;
}

async fn read(mut receiver: Receiver, link: LinkId, mailbox: Mailbox) {
    loop {
        match receiver.listen().await {
            Ok(message) => drop(mailbox.post(Job::Input(Input::Heard { link, message }, None)).await),
            Err(error) => return lose(link, &error, &mailbox).await,
        }
    }
}

async fn lose(link: LinkId, error: &freehold_net::Error, mailbox: &Mailbox) {
    tracing::debug!(link, %error, "a table's link ended");
    mailbox.post(Job::Input(Input::Lost { link }, None)).await;
}

fn show_progress(home: Home, label: &'static str) -> impl FnMut(Progress) + Send + Sync + 'static {
    let mut began = None;
    move |Progress { done, total }| {
        if began.get_or_insert_with(Instant::now).elapsed() >= LONG_TRANSFER {
            home.report_progress(label, done as u64, total as u64);
        }
        began.take_if(|_| done == total);
    }
}
