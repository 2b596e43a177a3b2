//! A sync with one peer: the conversation, what is kept of it, and the peer's quota.

mod index;
mod intake;
mod quota;
mod select;

use std::mem::take;

use freehold_ledger::rule::Seq;
use freehold_ledger::sync::{Conversation, Message, SyncError};
use freehold_ledger::{Entry, Key};
use rayon::prelude::*;

pub(crate) use index::IndexUpdate;
use intake::Intake;

use crate::error::{Error, Result};
use crate::{Changes, Store};

/// A peer may send this much that we do not keep, and beyond it a multiple of what we do.
const WASTE_BYTES: usize = 64 << 20;
const WASTE_RATIO: usize = 8;
/// What a turn costs beyond its bytes, so that a peer cannot keep a sync going with empty ones.
const TURN_BYTES: usize = 64 << 10;

/// One side of a sync. Each batch is kept as it arrives, so a sync that breaks off loses nothing.
pub struct SyncSession {
    peer: Key,
    conversation: Conversation,
    intake: Intake,
    changes: Changes,
    bytes_in: usize,
    bytes_out: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SyncReport {
    /// Records and images that were new and kept.
    pub received: u64,
    pub sent: u64,
    pub round_trips: u32,
    /// In both directions.
    pub bytes: u64,
    /// Some records of interest were dropped for want of what they build on. Trusting the issuers of those
    /// earlier cards, or importing a file, brings them in.
    pub is_partial: bool,
}

impl Store {
    /// Begins a sync, and gives the first message to send.
    ///
    /// Besides what the home always keeps, this sync keeps all that the keys in `also` issued or took part in.
    pub fn start_sync(&self, peer: Key, also: &[Key]) -> Result<(SyncSession, Vec<u8>)> {
        let (interest, changes) = self.prepare_sync(also)?;
        let (conversation, message) = self.read(|view| Conversation::start(view, &interest))?;
        let intake = Intake::new(peer, interest);
        Ok((
            SyncSession { peer, conversation, intake, changes, bytes_in: 0, bytes_out: message.len() },
            message,
        ))
    }

    /// Awaits the first message of a sync that the peer begins.
    pub fn accept_sync(&self, peer: Key, also: &[Key]) -> Result<SyncSession> {
        let (interest, changes) = self.prepare_sync(also)?;
        let conversation = Conversation::accept(&interest);
        Ok(SyncSession {
            peer,
            conversation,
            intake: Intake::new(peer, interest),
            changes,
            bytes_in: 0,
            bytes_out: 0,
        })
    }

    fn prepare_sync(&self, also: &[Key]) -> Result<(freehold_ledger::sync::Interest, Changes)> {
        let (mut interest, due) = self.read(|view| Ok::<_, Error>((view.interest()?, view.due_rows()?)))?;
        interest.extend(also);
        if due.is_empty() {
            return Ok((interest, Changes::default()));
        }
        Ok((interest, self.write(|tx| tx.sign_due_rows().map(|_| tx.changes()))?))
    }
}

impl SyncSession {
    /// Takes the peer's message, and gives the next to send, if there is one. After an error the sync is over.
    pub fn step(&mut self, store: &Store, message: &[u8]) -> Result<Option<Vec<u8>>> {
        self.bytes_in += message.len();
        let spent = self.bytes_in + TURN_BYTES * self.conversation.round_trips() as usize;
        if spent > WASTE_BYTES + WASTE_RATIO * (self.intake.kept_bytes + self.bytes_out) {
            return Err(SyncError::Endless.into());
        }
        let mut message = Message::decode(message)?;
        if !message.entries.is_empty() {
            let signed = self.receive(store, take(&mut message.entries))?;
            self.conversation.send_also(signed);
        }
        let reply = store.read(|view| self.conversation.reply(view, message))?;
        self.bytes_out += reply.as_ref().map_or(0, Vec::len);
        Ok(reply)
    }

    /// Whether no further message will come. The last one given may still need sending.
    pub fn is_done(&self) -> bool {
        self.conversation.is_done()
    }

    pub fn report(&self) -> SyncReport {
        SyncReport {
            received: self.intake.kept,
            sent: self.conversation.sent(),
            round_trips: self.conversation.round_trips(),
            bytes: (self.bytes_in + self.bytes_out) as u64,
            is_partial: self.intake.is_waiting(),
        }
    }

    /// What has been committed since this was last called. Call it after an error too.
    pub fn take_changes(&mut self) -> Changes {
        take(&mut self.changes)
    }

    /// Keeps a batch as far as the quota reaches, and returns the offers that this home then signed.
    fn receive(&mut self, store: &Store, entries: Vec<Entry>) -> Result<Vec<Seq>> {
        let entries: Vec<_> = entries.into_par_iter().map(Entry::check).collect::<Result<_, _>>()?;
        let (signed, changes, is_whole) = store.write(|tx| {
            let (before, allowance) = (self.intake.kept_bytes, quota::remaining(tx, &self.peer)?);
            let mut entries = entries.into_iter().peekable();
            tx.as_a_whole(|tx| {
                while let Some(entry) = entries.next_if(|_| self.intake.kept_bytes - before < allowance) {
                    self.intake.take(tx, entry)?;
                }
                Ok(())
            })?;
            quota::charge(tx, &self.peer, self.intake.kept_bytes - before)?;
            Ok::<_, Error>((tx.sign_due_rows()?, tx.changes(), entries.peek().is_none()))
        })?;
        self.changes.extend(changes);
        if is_whole { Ok(signed) } else { Err(Error::Quota) }
    }
}
