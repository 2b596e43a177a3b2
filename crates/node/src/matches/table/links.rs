//! A table's connections. A host has one to each guest, and a guest one to the host.

use std::collections::BTreeMap;

use freehold_ledger::Key;
use freehold_net::{Receiver, Sender, Stream};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};

use super::Mailbox;
use crate::matches::wire::{Greeting, Message};
use crate::runtime::RUNTIME;

/// Messages that may wait for one peer: more than the log of a very long match.
const BACKLOG: usize = 1 << 17;

pub(super) type LinkId = u64;

#[derive(Default)]
pub(super) struct Links {
    open: BTreeMap<LinkId, Link>,
    opened: LinkId,
    writers: JoinSet<()>,
}

struct Link {
    peer: Key,
    watching: bool,
    caught_up: bool,
    outbox: mpsc::Sender<Message>,
    reader: AbortHandle,
}

impl Drop for Link {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

impl Links {
    pub(super) fn open(
        &mut self,
        stream: Stream,
        watching: bool,
        greeting: Option<Greeting>,
        mailbox: &Mailbox,
    ) -> LinkId {
        self.opened += 1;
        let peer = Key(stream.peer().0);
        let (sender, receiver) = stream.split();
        let (outbox, outgoing) = mpsc::channel(BACKLOG);
        self.writers.spawn_on(write(sender, greeting, outgoing), RUNTIME.handle());
        let reader = RUNTIME.spawn(read(receiver, self.opened, mailbox.clone())).abort_handle();
        self.open.insert(self.opened, Link { peer, watching, caught_up: false, outbox, reader });
        self.opened
    }

    /// What was already sent on the link still goes out.
    pub(super) fn close(&mut self, link: LinkId) {
        self.open.remove(&link);
    }

    pub(super) fn close_all(&mut self) {
        self.open.clear();
    }

    /// Waits until every closed link has delivered what it was given.
    pub(super) async fn flushed(mut self) {
        while self.writers.join_next().await.is_some() {}
    }

    /// The links that hold memory: those that are open, and closed ones that are still being written to.
    pub(super) fn in_use(&mut self) -> usize {
        while self.writers.try_join_next().is_some() {}
        self.writers.len()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = LinkId> {
        self.open.keys().copied()
    }

    pub(super) fn is_open(&self, link: LinkId) -> bool {
        self.open.contains_key(&link)
    }

    /// Who is at the other end, unless they only watch.
    pub(super) fn player_at(&self, link: LinkId) -> Option<Key> {
        self.open.get(&link).filter(|link| !link.watching).map(|link| link.peer)
    }

    pub(super) fn to_player(&self, key: &Key) -> Option<LinkId> {
        self.ids().find(|&link| self.player_at(link) == Some(*key))
    }

    pub(super) fn spectators(&self) -> u32 {
        self.open.values().map(|link| u32::from(link.watching)).sum()
    }

    /// True only the first time, so that a peer cannot have the whole log sent again and again.
    pub(super) fn may_catch_up(&mut self, link: LinkId) -> bool {
        self.open.get_mut(&link).is_some_and(|link| !std::mem::replace(&mut link.caught_up, true))
    }

    pub(super) fn tell(&self, link: LinkId, message: &Message) {
        // A link that cannot be written to is lost, which its reader reports.
        let _ = self.open.get(&link).map(|link| link.outbox.try_send(message.clone()));
    }

    pub(super) fn tell_everyone(&self, came_by: Option<LinkId>, message: &Message) {
        self.ids().filter(|&link| Some(link) != came_by).for_each(|link| self.tell(link, message));
    }
}

async fn write(mut sender: Sender, greeting: Option<Greeting>, mut outgoing: mpsc::Receiver<Message>) {
    if let Some(greeting) = greeting
        && sender.send(&greeting).await.is_err()
    {
        return;
    }
    while let Some(message) = outgoing.recv().await {
        if sender.send(&message).await.is_err() {
            return;
        }
    }
    sender.finish().await;
}

async fn read(mut receiver: Receiver, link: LinkId, mailbox: Mailbox) {
    while let Ok(message) = receiver.listen().await {
        if !mailbox.post_vital(move |table| table.hear(link, message)).await {
            return;
        }
    }
    mailbox.post_vital(move |table| table.lose(link)).await;
}
