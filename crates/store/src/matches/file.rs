//! The small SQLite files of the `matches` folder.
//!
//! A file gets its tables and its first rows in one transaction, so one that has no version holds nothing.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, TransactionBehavior};

use crate::database;
use crate::disk::{create_private, create_private_folder, remove_if_there, sync_folder};
use crate::error::{Error, Result};

const VERSION: u32 = 1;

pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) schema: &'static str,
}

impl File {
    /// `None` if the file holds nothing, or another process has just deleted it.
    pub(super) fn open(&self) -> Result<Option<Connection>> {
        let open = || {
            let connection = connect(&self.path)?;
            Ok(has_tables(&connection)?.then_some(connection))
        };
        open().or_else(|error| if self.path.try_exists()? { Err(error) } else { Ok(None) })
    }

    /// Runs `job` on a snapshot of the file, if it holds anything.
    pub(super) fn read<T>(&self, job: impl FnOnce(&Connection) -> Result<Option<T>>) -> Result<Option<T>> {
        let Some(mut connection) = self.open()? else { return Ok(None) };
        job(&*connection.transaction()?)
    }

    /// As [`write`], in a file that is made if need be.
    pub(super) fn create_and_write(&self, job: impl FnOnce(&Connection) -> Result<()>) -> Result<Connection> {
        let folder = self.path.parent().unwrap_or(&self.path);
        create_private_folder(folder)?;
        create_private(&self.path)?;
        let mut connection = connect(&self.path)?;
        if !has_tables(&connection)? {
            // The file shrinks when a replay takes the place of a longer journal.
            connection.pragma_update(None, "auto_vacuum", "FULL")?;
        }
        write(&mut connection, |sql| {
            if !has_tables(sql)? {
                sql.execute_batch(self.schema)?;
                sql.pragma_update(None, "user_version", VERSION)?;
            }
            job(sql)
        })?;
        folder.ancestors().take(2).try_for_each(sync_folder)?;
        Ok(connection)
    }

    /// The file itself goes first, so that a crash cannot leave it without the newest part of its journal.
    pub(super) fn remove(&self) -> Result<()> {
        ["", "-wal", "-shm", "-journal"].into_iter().try_for_each(|suffix| {
            let mut path = self.path.clone().into_os_string();
            path.push(suffix);
            remove_if_there(path.as_ref())
        })
    }
}

/// Either `job` fails and changes nothing, or all that it did is on disk when this returns.
pub(super) fn write(connection: &mut Connection, job: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    job(&transaction)?;
    Ok(transaction.commit()?)
}

fn connect(path: &Path) -> Result<Connection> {
    let connection = database::connect(path)?;
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")?;
    Ok(connection)
}

fn has_tables(connection: &Connection) -> Result<bool> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 => Ok(false),
        VERSION => Ok(true),
        _ => Err(Error::Newer("match")),
    }
}
