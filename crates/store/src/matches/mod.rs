//! Matches, each in a file of its own, so that nothing done to the ledger can hold up a move.
//!
//! The store does not know what a summary, a set-up, a journal, a keepsake, a note or a pool means. Its caller versions them.

mod claim;
mod file;
mod moving;
mod notes;
mod open;
mod pools;
mod rows;

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use claim::give_up_all_claims;
pub use notes::NoteKey;
pub use open::OpenMatch;
pub use pools::PoolKey;
use rusqlite::Connection;
use zeroize::Zeroizing;

use self::claim::Claim;
use self::file::File;
use self::rows::{Heading, Rows};
use crate::Store;
use crate::cipher::Cipher;
use crate::disk::unless_missing;
use crate::error::{Error, Result};

pub(crate) const FOLDER: &str = "matches";
/// Every file in these folders of a home is the store's own.
pub(crate) const FOLDERS: [&str; 2] = [FOLDER, claim::FOLDER];
const PREFIX: &str = "match-";
const SUFFIX: &str = ".sqlite";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptMatch {
    pub id: String,
    pub time: i64,
    pub status: MatchStatus,
    pub summary: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchStatus {
    Playing,
    /// It was under way when a backup was made, and can never be resumed.
    Restored,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MatchError {
    #[error("The match has been deleted.")]
    Unknown,
    #[error("This home has kept that match already.")]
    Exists,
    #[error("This match is open in another window or terminal.")]
    HeldElsewhere,
    #[error(
        "This match came from a backup and may have gone on since, so resuming it could look like cheating."
    )]
    FromBackup,
    #[error("That match is over; you can step through its replay.")]
    Over,
    #[error("That match is not over, so it has no replay yet.")]
    NotOver,
    #[error("A match's id is 1 to 64 digits and small letters.")]
    BadId,
    #[error("That note of a match is too long to keep.")]
    NoteTooLong,
    #[error("The pool has been deleted.")]
    UnknownPool,
}

/// The matches of a home. Cloning it is cheap.
#[derive(Clone)]
pub struct Matches {
    home: PathBuf,
    cipher: Arc<Cipher>,
}

impl Store {
    pub fn matches(&self) -> Matches {
        Matches { home: self.folder.clone(), cipher: Arc::new(self.secrets().data_cipher()) }
    }
}

impl Matches {
    /// The newest first. A file that is damaged, or from a newer release, hides no other: it is left out.
    pub fn list(&self) -> Result<Vec<KeptMatch>> {
        let mut matches = Vec::new();
        for id in self.ids()? {
            match unless_damaged(self.get(&id)) {
                Err(Error::Newer(_)) => {}
                kept => matches.extend(kept?),
            }
        }
        matches.sort_by_key(|kept| Reverse(kept.time));
        Ok(matches)
    }

    pub fn get(&self, id: &str) -> Result<Option<KeptMatch>> {
        let kept = |Heading { is_over, time, summary }| {
            let status = match is_over {
                true => MatchStatus::Over,
                false if Claim::exists(&self.home, id) => MatchStatus::Playing,
                false => MatchStatus::Restored,
            };
            KeptMatch { id: id.to_owned(), time, status, summary }
        };
        self.read(id, |rows| Ok(rows.heading()?.map(kept)))
    }

    pub fn create(&self, id: &str, time: i64, summary: &str, setup: &[u8]) -> Result<OpenMatch> {
        if self.get(id)?.is_some() {
            return Err(MatchError::Exists.into());
        }
        let claim = Claim::create(&self.home, id)?;
        let connection =
            self.file(id)?.create_and_write(|sql| self.rows(sql, id).start(time, summary, setup))?;
        OpenMatch::new(id, self.cipher.clone(), connection, claim)
    }

    /// Takes up a match that is under way, unless it is open already, here or in another process.
    pub fn open(&self, id: &str) -> Result<OpenMatch> {
        let file = self.file(id)?;
        let claim = Claim::take(&self.home, id)?;
        let connection = file.open()?.ok_or(MatchError::Unknown)?;
        if self.rows(&connection, id).heading()?.ok_or(MatchError::Unknown)?.is_over {
            return Err(MatchError::Over.into());
        }
        OpenMatch::new(id, self.cipher.clone(), connection, claim.ok_or(MatchError::FromBackup)?)
    }

    /// The journal so far, for whoever only looks. It takes no claim, so nothing may be signed on the strength of it.
    pub fn journal(&self, id: &str) -> Result<Vec<Vec<u8>>> {
        Ok(self.read(id, |rows| rows.messages().map(Some))?.ok_or(MatchError::Unknown)?)
    }

    pub fn replay(&self, id: &str) -> Result<Vec<u8>> {
        let replay = self.read(id, |rows| Ok(Some(rows.require_over()?.messages()?.concat())))?;
        Ok(replay.ok_or(MatchError::Unknown)?)
    }

    /// The secret that a match which is over has kept, if any.
    pub fn keepsake(&self, id: &str) -> Result<Option<Zeroizing<Vec<u8>>>> {
        self.read(id, |rows| Ok(Some(rows.require_over()?.secret()?).filter(|secret| !secret.is_empty())))
    }

    /// Replaces the summary of a match that is over, and perhaps its replay. Its keepsake stays.
    pub fn rewrite(&self, id: &str, summary: &str, replay: Option<&[u8]>) -> Result<()> {
        let mut connection = self.file(id)?.open()?.ok_or(MatchError::Unknown)?;
        file::write(&mut connection, |sql| {
            let rows = self.rows(sql, id).require_over()?;
            rows.set_summary(summary)?;
            replay.map_or(Ok(()), |replay| rows.set_replay(replay))
        })
    }

    /// The room that the match takes.
    pub fn bytes(&self, id: &str) -> Result<u64> {
        Ok(self.file(id)?.path.metadata().map_or(0, |file| file.len()))
    }

    /// Frees the match's space, unless it is open. It does nothing if there is no such match.
    pub fn delete(&self, id: &str) -> Result<()> {
        let file = self.file(id)?;
        let claim = Claim::take(&self.home, id)?;
        file.remove()?;
        claim.into_iter().for_each(Claim::give_up);
        Ok(())
    }

    /// Reads every match and pool, and names the file of the first that is damaged.
    pub(crate) fn check(&self) -> Result<()> {
        for id in self.ids()? {
            match self.read(&id, |rows| rows.secret().and(rows.messages()).map(Some)) {
                Err(Error::Damaged(_)) => return Err(Error::DamagedMatch(self.file(&id)?.path)),
                other => other?,
            };
        }
        self.check_pools()
    }

    /// In order.
    fn ids(&self) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for entry in unless_missing(std::fs::read_dir(self.home.join(FOLDER)))?.into_iter().flatten() {
            let name = entry?.file_name();
            let id = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
            ids.extend(id.filter(|id| is_valid(id)).map(str::to_owned));
        }
        ids.sort();
        Ok(ids)
    }

    fn file(&self, id: &str) -> Result<File> {
        if !is_valid(id) {
            return Err(MatchError::BadId.into());
        }
        let schema = include_str!("../../../../migrations/matches/001_match.sql");
        Ok(File { path: self.home.join(FOLDER).join(format!("{PREFIX}{id}{SUFFIX}")), schema })
    }

    fn rows<'a>(&'a self, sql: &'a Connection, id: &'a str) -> Rows<'a> {
        Rows { sql, cipher: &self.cipher, id }
    }

    fn read<T>(&self, id: &str, job: impl FnOnce(Rows<'_>) -> Result<Option<T>>) -> Result<Option<T>> {
        self.file(id)?.read(|sql| job(self.rows(sql, id)))
    }
}

/// An id names a file, and may have come in a backup.
fn is_valid(id: &str) -> bool {
    (1..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase())
}

fn unless_damaged<T>(read: Result<Option<T>>) -> Result<Option<T>> {
    if let Err(Error::Damaged(_)) = read { Ok(None) } else { read }
}
