//! Saved matches. Their secrets and messages are encrypted under the home's data key.

use zeroize::Zeroizing;

use crate::database::Sql;
use crate::error::{Result, damaged};
use crate::{Tx, View};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedMatch {
    pub id: String,
    pub status: String,
    pub time: i64,
    pub summary: String,
}

impl View<'_> {
    /// The newest first.
    pub fn matches(&self) -> Result<Vec<SavedMatch>> {
        self.sql.all("SELECT id, status, time, summary FROM matches ORDER BY time DESC, id", [], |row| {
            Ok(read(row)?)
        })
    }

    pub fn saved_match(&self, id: &str) -> Result<Option<SavedMatch>> {
        self.sql.first("SELECT id, status, time, summary FROM matches WHERE id = ?", [id], read)
    }

    pub fn match_secret(&self, id: &str) -> Result<Option<Zeroizing<Vec<u8>>>> {
        let sql = "SELECT secret FROM matches WHERE id = ? AND secret IS NOT NULL";
        self.sql.value::<Vec<u8>>(sql, [id])?.map(|secret| self.decrypt(id, SECRET, &secret)).transpose()
    }

    /// In the order appended.
    pub fn match_messages(&self, id: &str) -> Result<Vec<Vec<u8>>> {
        let sql = "SELECT position, message FROM match_messages WHERE match = ? ORDER BY position";
        self.sql.all(sql, [id], |row| Ok(self.decrypt(id, row.get(0)?, &row.get::<_, Vec<u8>>(1)?)?.to_vec()))
    }

    fn decrypt(&self, id: &str, position: i64, encrypted: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
        let plain = self.secrets.data_cipher().decrypt(&context(id, position), encrypted);
        plain.ok_or_else(|| damaged("a saved match is unreadable"))
    }
}

impl Tx<'_> {
    /// Adds or updates a match, and leaves its secret and messages as they are.
    pub fn put_match(&mut self, SavedMatch { id, status, time, summary }: &SavedMatch) -> Result<()> {
        let sql = "INSERT INTO matches VALUES (?1, ?2, ?3, ?4, NULL)
                   ON CONFLICT DO UPDATE SET status = ?2, time = ?3, summary = ?4";
        self.sql.run(sql, (id, status, time, summary)).map(drop)
    }

    /// Replaces or drops the secret of a match that has been put.
    pub fn set_match_secret(&mut self, id: &str, secret: Option<&[u8]>) -> Result<()> {
        let encrypted = secret.map(|secret| self.secrets.data_cipher().encrypt(&context(id, SECRET), secret));
        match self.sql.run("UPDATE matches SET secret = ? WHERE id = ?", (encrypted, id))? {
            0 => Err(rusqlite::Error::QueryReturnedNoRows.into()),
            _ => Ok(()),
        }
    }

    pub fn append_match_messages(&mut self, id: &str, messages: &[impl AsRef<[u8]>]) -> Result<()> {
        let sql = "SELECT position + 1 FROM match_messages WHERE match = ? ORDER BY position DESC";
        let cipher = self.secrets.data_cipher();
        for (position, message) in (self.sql.value(sql, [id])?.unwrap_or(0)..).zip(messages) {
            let encrypted = cipher.encrypt(&context(id, position), message.as_ref());
            self.sql.run("INSERT INTO match_messages VALUES (?, ?, ?)", (id, position, encrypted))?;
        }
        Ok(())
    }

    pub fn delete_match(&mut self, id: &str) -> Result<()> {
        self.sql.run("DELETE FROM matches WHERE id = ?", [id]).map(drop)
    }
}

/// The position at which a match's secret counts as lying, before its first message.
const SECRET: i64 = -1;

fn context(id: &str, position: i64) -> Vec<u8> {
    [b"freehold match\0", &position.to_be_bytes()[..], id.as_bytes()].concat()
}

fn read(row: &rusqlite::Row<'_>) -> rusqlite::Result<SavedMatch> {
    Ok(SavedMatch { id: row.get(0)?, status: row.get(1)?, time: row.get(2)?, summary: row.get(3)? })
}
