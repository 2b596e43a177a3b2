//! Matches on disk: enough to resume one that is under way, and the replay of one that is over.

#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use ed25519_dalek::SigningKey;
use freehold_dealer::Secret;
use freehold_engine::{Outcome, Seat, Terms};
use freehold_store::{SavedMatch, Store};
use serde::{Deserialize, Serialize};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use super::table::Role;
use super::wire::{Proposal, Roster};
use super::{BotStyle, MatchSummary};
use crate::games::Images;
use crate::matches::Tables;
use crate::matches::refusal;
use crate::{Error, Result};

const SAVED_VERSION: u8 = 1;

/// What the list of matches shows. It is stored as JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    game: String,
    players: Vec<String>,
    me: Option<Seat>,
    hosting: bool,
    outcome: Option<Outcome>,
}

impl Summary {
    pub(super) fn new(game: &str, saved: &Saved, me: Option<Seat>) -> Self {
        Self {
            game: game.to_owned(),
            players: saved.roster.players.iter().map(|player| player.name.clone()).collect(),
            me,
            hosting: matches!(saved.role, Role::Host { .. }),
            outcome: None,
        }
    }

    fn row(&self, id: &str, time: i64) -> Result<SavedMatch> {
        let status = if self.outcome.is_some() { "over" } else { "playing" };
        Ok(SavedMatch {
            id: id.to_owned(),
            status: status.to_owned(),
            time,
            summary: serde_json::to_string(self).map_err(refusal)?,
        })
    }
}

/// A match at its first step. The store encrypts it, and erases it once the match is over.
///
/// It holds the game and the cards themselves, so that no later change to either can affect it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(super) proposal: Proposal,
    pub(super) role: Role,
    pub(super) roster: Roster,
    pub(super) terms: Arc<Terms>,
    pub(super) images: Images,
    pub(super) seats: Vec<SavedSeat>,
}

impl Saved {
    fn to_bytes(&self) -> Result<Zeroizing<Vec<u8>>> {
        Ok(Zeroizing::new(postcard::to_stdvec(&(SAVED_VERSION, self)).map_err(refusal)?))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let saved = match bytes.split_first() {
            Some((&SAVED_VERSION, saved)) => postcard::from_bytes(saved).ok(),
            Some((&version, _)) if version > SAVED_VERSION => {
                refuse!("This match comes from a newer Freehold; install the latest release.")
            }
            _ => None,
        };
        saved.ok_or_else(|| refusal("This match is damaged and cannot be resumed; you can delete it."))
    }
}

#[derive(Serialize, Deserialize, Zeroize, ZeroizeOnDrop)]
pub(super) struct SavedSeat {
    key: [u8; 32],
    secret: Vec<u8>,
    #[zeroize(skip)]
    pub(super) bot: Option<BotStyle>,
}

impl SavedSeat {
    pub(super) fn new(key: &SigningKey, secret: &Secret, bot: Option<BotStyle>) -> Self {
        Self { key: key.to_bytes(), secret: secret.to_bytes().to_vec(), bot }
    }

    pub(super) fn key(&self) -> SigningKey {
        SigningKey::from_bytes(&self.key)
    }

    pub(super) fn secret(&self) -> Result<Secret> {
        Ok(Secret::from_bytes(&self.secret).map_err(freehold_engine::Error::from)?)
    }
}

/// What each of this computer's seats has asked to have saved. On disk an entry ends with its seat's index.
#[derive(Default)]
pub(crate) struct Journal(Vec<Vec<Vec<u8>>>);

impl Journal {
    pub(super) fn of(&self, index: usize) -> &[Vec<u8>] {
        self.0.get(index).map_or(&[], Vec::as_slice)
    }

    pub(super) fn extend(&mut self, index: usize, entries: impl IntoIterator<Item = Vec<u8>>) {
        self.0.resize_with(self.0.len().max(index + 1), Vec::new);
        self.0[index].extend(entries);
    }
}

/// The right to sign for a match. Two copies of a seat could answer one step in two ways, which is cheating.
///
/// It is a locked file, which keeps other processes out. Backups leave the file out, since by the time one
/// is restored the seat may have said more than the backup remembers.
pub(crate) struct MatchLock {
    _file: File,
}

pub(super) struct Archive<'a> {
    store: &'a Store,
    locks: PathBuf,
}

impl Tables {
    pub(super) fn archive(&self) -> Archive<'_> {
        Archive { store: self.home.store(), locks: self.home.folder().join("playing") }
    }
}

impl Archive<'_> {
    pub(super) fn create(&self, id: &str, summary: &Summary, saved: &Saved) -> Result<MatchLock> {
        fs::create_dir_all(&self.locks).map_err(refusal)?;
        File::create_new(self.locks.join(id)).map_err(refusal)?;
        let lock = self.lock(id)?;
        let row = summary.row(id, jiff::Timestamp::now().as_second())?;
        let secret = saved.to_bytes()?;
        self.store.write(|tx| tx.put_match(&row).and_then(|()| tx.set_match_secret(id, Some(&secret))))?;
        Ok(lock)
    }

    fn lock(&self, id: &str) -> Result<MatchLock> {
        let file = match File::open(self.locks.join(id)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => refuse!(
                "This match came from a backup and may have gone on since, so resuming it could look like cheating."
            ),
            file => file.map_err(refusal)?,
        };
        match file.try_lock() {
            Ok(()) => Ok(MatchLock { _file: file }),
            Err(TryLockError::WouldBlock) => refuse!("This match is open in another window or terminal."),
            Err(TryLockError::Error(error)) => Err(refusal(error)),
        }
    }

    pub(super) fn append(&self, id: &str, journal: Journal) -> Result<()> {
        let mut entries = Vec::new();
        for (index, of_seat) in (0..).zip(journal.0) {
            entries.extend(of_seat.into_iter().map(|mut entry| {
                entry.push(index);
                entry
            }));
        }
        if entries.is_empty() {
            return Ok(());
        }
        self.store.write(|tx| Ok(tx.append_match_messages(id, &entries)?))
    }

    pub(super) fn reopen(&self, id: &str) -> Result<(Saved, Journal, MatchLock)> {
        if self.summary(id)?.1.outcome.is_some() {
            refuse!("That match is over; you can step through its replay.");
        }
        let lock = self.lock(id)?;
        let (secret, log) =
            self.store.read(|view| Ok::<_, Error>((view.match_secret(id)?, view.match_messages(id)?)))?;
        let saved = Saved::from_bytes(secret.as_deref().map_or(&[], |secret| secret))?;
        let mut journal = Journal::default();
        for mut entry in log {
            let index = entry.pop().unwrap_or(0);
            journal.extend(index.into(), [entry]);
        }
        Ok((saved, journal, lock))
    }

    /// Keeps the replay in place of the journal and the secrets.
    pub(super) fn finish(&self, id: &str, outcome: &Outcome, replay: Vec<u8>) -> Result<()> {
        let (started, summary) = self.summary(id)?;
        let row = Summary { outcome: Some(outcome.clone()), ..summary }.row(id, started)?;
        self.store.write(|tx| {
            tx.delete_match(id)?;
            tx.put_match(&row)?;
            tx.append_match_messages(id, &[replay])
        })?;
        self.remove_lock_file(id);
        Ok(())
    }

    pub(super) fn replay(&self, id: &str) -> Result<Vec<u8>> {
        if self.summary(id)?.1.outcome.is_none() {
            refuse!("That match is not over, so it has no replay yet.");
        }
        Ok(self.store.read(|view| view.match_messages(id))?.concat())
    }

    pub(super) fn forget(&self, id: &str) -> Result<()> {
        self.store.write(|tx| Ok::<_, Error>(tx.delete_match(id)?))?;
        self.remove_lock_file(id);
        Ok(())
    }

    fn remove_lock_file(&self, id: &str) {
        // An empty file that is left behind does no harm.
        let _ = fs::remove_file(self.locks.join(id));
    }

    /// Newest first.
    pub(super) fn list(&self) -> Result<Vec<MatchSummary>> {
        let listed = |row: SavedMatch| {
            let Summary { game, players, me, hosting, outcome } =
                serde_json::from_str(&row.summary).map_err(refusal)?;
            Ok(MatchSummary {
                id: row.id,
                game,
                started: row.time.unsigned_abs(),
                players,
                me,
                hosting,
                outcome,
            })
        };
        self.store.read(|view| view.matches())?.into_iter().map(listed).collect()
    }

    /// The whole id of the one match that begins so. It is only hex digits, so it can name a file.
    pub(super) fn find(&self, prefix: &str) -> Result<String> {
        let rows = self.store.read(|view| view.matches())?;
        let mut ids = rows.into_iter().map(|row| row.id).filter(|id| id.starts_with(prefix));
        match (ids.next(), ids.next()) {
            (Some(id), None) if id.bytes().all(|digit| digit.is_ascii_hexdigit()) => Ok(id),
            (Some(_), Some(_)) => refuse!("Several matches begin with {prefix}; give more of the id."),
            _ => refuse!("This home has kept no match {prefix}."),
        }
    }

    /// When the match started, and its summary.
    fn summary(&self, id: &str) -> Result<(i64, Summary)> {
        let Some(row) = self.store.read(|view| view.saved_match(id))? else {
            refuse!("The match has been deleted.")
        };
        Ok((row.time, serde_json::from_str(&row.summary).map_err(refusal)?))
    }
}
