//! The rows of one match, in its own file or in the home's database. All but the summary are encrypted under the data key.

use rusqlite::Connection;
use zeroize::Zeroizing;

use super::MatchError;
use crate::cipher::Cipher;
use crate::database::Sql;
use crate::error::{Result, damaged};

/// The position at which a match's secret counts as lying, before its first message.
const SECRET: i64 = -1;
/// A replay may be 512 MiB long, and a row is copied several times on its way to the disk or into a backup.
const REPLAY_ROW_BYTES: usize = 4 << 20;
const PLAYING: &str = "playing";
const OVER: &str = "over";

pub(super) struct Heading {
    pub(super) is_over: bool,
    pub(super) time: i64,
    pub(super) summary: String,
}

#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) sql: &'a Connection,
    pub(super) cipher: &'a Cipher,
    pub(super) id: &'a str,
}

impl Rows<'_> {
    pub(super) fn heading(self) -> Result<Option<Heading>> {
        self.sql.first("SELECT status = ?, time, summary FROM matches WHERE id = ?", (OVER, self.id), |row| {
            Ok(Heading { is_over: row.get(0)?, time: row.get(1)?, summary: row.get(2)? })
        })
    }

    pub(super) fn require_over(self) -> Result<Self> {
        match self.heading()? {
            Some(Heading { is_over: true, .. }) => Ok(self),
            Some(_) => Err(MatchError::NotOver.into()),
            None => Err(MatchError::Unknown.into()),
        }
    }

    /// Of two copies of a match, the one that has gone on for longer has the greater.
    pub(super) fn progress(self) -> Result<Option<(bool, i64)>> {
        self.heading()?.map(|heading| Ok((heading.is_over, self.next_position()?))).transpose()
    }

    /// The set-up, or once the match is over its keepsake. Empty if there is none.
    pub(super) fn secret(self) -> Result<Zeroizing<Vec<u8>>> {
        let sql = "SELECT secret FROM matches WHERE id = ? AND secret IS NOT NULL";
        let secret = self.sql.value::<Vec<u8>>(sql, [self.id])?;
        secret.map_or_else(|| Ok(Zeroizing::default()), |secret| self.decrypt(SECRET, &secret))
    }

    pub(super) fn messages(self) -> Result<Vec<Vec<u8>>> {
        let sql = "SELECT position, message FROM match_messages WHERE match = ? ORDER BY position";
        self.sql.all(sql, [self.id], |row| {
            Ok(std::mem::take(&mut *self.decrypt(row.get(0)?, &row.get::<_, Vec<u8>>(1)?)?))
        })
    }

    pub(super) fn start(self, time: i64, summary: &str, setup: &[u8]) -> Result<()> {
        let row = (self.id, PLAYING, time, summary, self.encrypt(SECRET, setup));
        self.sql.run("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row).map(drop)
    }

    pub(super) fn set_summary(self, summary: &str) -> Result<()> {
        self.sql.run("UPDATE matches SET summary = ? WHERE id = ?", (summary, self.id)).map(drop)
    }

    pub(super) fn append(self, messages: &[impl AsRef<[u8]>]) -> Result<()> {
        for (position, message) in (self.next_position()?..).zip(messages) {
            let row = (self.id, position, self.encrypt(position, message.as_ref()));
            self.sql.run("INSERT INTO match_messages VALUES (?, ?, ?)", row)?;
        }
        Ok(())
    }

    pub(super) fn finish(self, summary: &str, replay: &[u8], keepsake: Option<&[u8]>) -> Result<()> {
        let row = (OVER, summary, keepsake.map(|keepsake| self.encrypt(SECRET, keepsake)), self.id);
        self.sql.run("UPDATE matches SET status = ?, summary = ?, secret = ? WHERE id = ?", row)?;
        self.set_replay(replay)
    }

    pub(super) fn set_replay(self, replay: &[u8]) -> Result<()> {
        self.sql.run("DELETE FROM match_messages WHERE match = ?", [self.id])?;
        self.append(&Vec::from_iter(replay.chunks(REPLAY_ROW_BYTES)))
    }

    pub(super) fn delete(self) -> Result<()> {
        self.sql.run("DELETE FROM match_messages WHERE match = ?", [self.id])?;
        self.sql.run("DELETE FROM matches WHERE id = ?", [self.id]).map(drop)
    }

    /// Puts these rows, byte for byte, in place of whatever another database holds of the match.
    pub(super) fn copy_to(self, target: &Connection) -> Result<()> {
        Rows { sql: target, ..self }.delete()?;
        self.sql.each(
            "SELECT id, status, time, summary, secret FROM matches WHERE id = ?",
            [self.id],
            |row| {
                let row: (String, String, i64, String, Option<Vec<u8>>) = row.try_into()?;
                target.run("INSERT INTO matches VALUES (?, ?, ?, ?, ?)", row).map(drop)
            },
        )?;
        self.sql.each(
            "SELECT match, position, message FROM match_messages WHERE match = ?",
            [self.id],
            |row| {
                let row: (String, i64, Vec<u8>) = row.try_into()?;
                target.run("INSERT INTO match_messages VALUES (?, ?, ?)", row).map(drop)
            },
        )
    }

    fn next_position(self) -> Result<i64> {
        let sql = "SELECT position + 1 FROM match_messages WHERE match = ? ORDER BY position DESC";
        Ok(self.sql.value(sql, [self.id])?.unwrap_or(0))
    }

    fn encrypt(self, position: i64, plain: &[u8]) -> Vec<u8> {
        self.cipher.encrypt(&self.context(position), plain)
    }

    fn decrypt(self, position: i64, encrypted: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
        self.cipher
            .decrypt(&self.context(position), encrypted)
            .ok_or_else(|| damaged("a saved match is unreadable"))
    }

    fn context(self, position: i64) -> Vec<u8> {
        [b"freehold match\0", &position.to_be_bytes()[..], self.id.as_bytes()].concat()
    }
}
