//! Small values that outlive a match, such as what to tell a seat that comes back to one that is gone.

use rusqlite::Connection;

use super::file::File;
use super::{FOLDER, MatchError, Matches};
use crate::database::Sql;
use crate::error::{Result, damaged};

const NOTE_BYTES: usize = 8 << 10;
const NOTES: i64 = 4096;

pub type NoteKey = [u8; 16];

impl Matches {
    pub fn note(&self, key: &NoteKey) -> Result<Option<Vec<u8>>> {
        let note =
            self.notes().read(|sql| sql.value::<Vec<u8>>("SELECT note FROM notes WHERE key = ?", [key]))?;
        let plain = |note: Vec<u8>| self.cipher.decrypt(&context(key), &note).map(|plain| plain.to_vec());
        note.map(|note| plain(note).ok_or_else(|| damaged("a note of a match is unreadable"))).transpose()
    }

    /// Keeps up to 8 KiB, until 4,096 other notes have been put since.
    pub fn put_note(&self, key: &NoteKey, note: &[u8]) -> Result<()> {
        if note.len() > NOTE_BYTES {
            return Err(MatchError::NoteTooLong.into());
        }
        self.notes()
            .create_and_write(|sql| put(sql, key, &self.cipher.encrypt(&context(key), note)))
            .map(drop)
    }

    pub(super) fn notes(&self) -> File {
        let schema = include_str!("../../../../migrations/matches/001_notes.sql");
        File { path: self.home.join(FOLDER).join("notes.sqlite"), schema }
    }
}

pub(super) fn put(sql: &Connection, key: &NoteKey, encrypted: &[u8]) -> Result<()> {
    sql.run("REPLACE INTO notes (key, note) VALUES (?, ?)", (key, encrypted))?;
    let oldest_kept = "SELECT seq FROM notes ORDER BY seq DESC LIMIT 1 OFFSET ? - 1";
    sql.run(&format!("DELETE FROM notes WHERE seq < ({oldest_kept})"), [NOTES]).map(drop)
}

fn context(key: &NoteKey) -> Vec<u8> {
    [&b"freehold match note\0"[..], key].concat()
}
