//! Creating and opening a home, and its transactions.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use freehold_ledger::Key;
use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use crate::aside::{self, ASIDE_FOLDER, LOCK_FILE, Occupant, SUCCESSOR_FOLDER};
use crate::database::{self, DATABASE_FILE, LOG_FILE, Sql};
use crate::device::MARK_FILE;
use crate::disk::create_private_folder;
use crate::error::{Error, Result, damaged};
use crate::secrets::{KEY_FILE, KEY_LOCK_FILE, KeyFile};
use crate::signatures::{self, COUNT_FILE};
use crate::{Hold, Secrets, Tx, View, drafts};

const IDLE_READERS: usize = 8;

/// An unlocked home. Threads may share it, and other processes may have the same folder open.
pub struct Store {
    pub(crate) folder: PathBuf,
    secrets: Secrets,
    readers: Mutex<Vec<Connection>>,
    /// It is connected to the home only once that has proved writable.
    pub(crate) writer: Mutex<Connection>,
    is_writable: AtomicBool,
    /// The home is to be put on hold as found elsewhere, before anything else is written.
    pub(crate) owes_question: AtomicBool,
    in_use: Option<File>,
}

impl Store {
    /// Whether a file of this name in a home's folder is the store's own, which nothing may overwrite.
    pub fn uses_file(name: &str) -> bool {
        [KEY_FILE, KEY_LOCK_FILE, COUNT_FILE, LOCK_FILE, MARK_FILE].contains(&name)
            || name.starts_with(DATABASE_FILE)
    }

    /// Whether every file in a folder of this name in a home's folder is the store's own.
    pub fn uses_folder(name: &str) -> bool {
        crate::matches::FOLDERS.contains(&name)
            || [crate::cache::FOLDER, ASIDE_FOLDER, SUCCESSOR_FOLDER].contains(&name)
    }

    pub fn create(folder: &Path, passphrase: &str) -> Result<Self> {
        Occupant::Refuse.allow(folder)?;
        create_private_folder(folder)?;
        let secrets = Secrets::generate(&mut rand::rng());
        KeyFile::new(&secrets, passphrase).create(folder)?;
        Self::with_secrets(folder, secrets).inspect_err(|_| {
            // A key that has signed nothing is worth nothing, and would stand in the way of a second try.
            for name in [LOG_FILE, DATABASE_FILE, KEY_FILE] {
                let _ = std::fs::remove_file(folder.join(name));
            }
        })
    }

    pub fn open(folder: &Path, passphrase: &str) -> Result<Self> {
        aside::finish_succession(folder)?;
        // Keys that have lost their database have forgotten what they signed.
        Self::attach(folder, Secrets::unlock(folder, passphrase)?, true)
    }

    /// Opens or starts a home whose keys are never written to disk, for a run that throws it away.
    pub fn with_secrets(folder: &Path, secrets: Secrets) -> Result<Self> {
        Self::attach(folder, secrets, false)
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    /// The identity's public key.
    pub fn key(&self) -> Key {
        self.secrets.identity().into()
    }

    pub fn require_passphrase(&self, passphrase: &str) -> Result<()> {
        Secrets::unlock(&self.folder, passphrase).map(drop)
    }

    /// Of two changes at once, the second finds that `old` is no longer the passphrase.
    pub fn change_passphrase(&self, old: &str, new: &str) -> Result<()> {
        let _turn = KeyFile::turn(&self.folder)?;
        KeyFile::new(&Secrets::unlock(&self.folder, old)?, new).replace(&self.folder)
    }

    /// Runs `job` on a snapshot. It never waits for a writer.
    pub fn read<T, E: From<Error>>(&self, job: impl FnOnce(&View<'_>) -> Result<T, E>) -> Result<T, E> {
        let (idle, is_writable) = (self.readers.lock().pop(), self.is_writable.load(Ordering::Acquire));
        let connect = if is_writable { database::connect } else { database::connect_to_read };
        let mut connection = idle.map_or_else(|| connect(&self.folder.join(DATABASE_FILE)), Ok)?;
        let outcome = {
            let snapshot = connection.transaction().map_err(Error::from)?;
            job(&View::new(&snapshot, &self.secrets))
        };
        let mut readers = self.readers.lock();
        if is_writable && readers.len() < IDLE_READERS {
            readers.push(connection);
        }
        outcome
    }

    /// Runs `job` as the only writer among all processes. Either it fails and changes nothing, or all that it
    /// did is on disk when this returns. Nothing that it signs may leave the process before then.
    /// Calling this again from within `job` would wait for ever.
    pub fn write<T, E: From<Error>>(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<T, E>) -> Result<T, E> {
        let mut writer = self.take_writer()?;
        if self.owes_question.load(Ordering::Acquire) {
            self.write_with(&mut writer, |tx| tx.hold(Hold::Elsewhere))?;
            self.owes_question.store(false, Ordering::Release);
        }
        self.write_with(&mut writer, job)
    }

    fn write_with<T, E: From<Error>>(
        &self,
        connection: &mut Connection,
        job: impl FnOnce(&mut Tx<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let transaction =
            connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Error::from)?;
        let mut tx = Tx::new(View::new(&transaction, &self.secrets))?;
        let outcome = job(&mut tx)?;
        let signatures = tx.finish()?;
        transaction.commit().map_err(Error::from)?;
        // The change is made whether or not this succeeds, and the next opening of the home tries again.
        let _ = signatures.map(|count| signatures::raise_count(&self.folder, &self.key(), count));
        Ok(outcome)
    }

    /// As [`Store::write`], but all that `job` did is undone. It must sign nothing, since the home would forget that.
    pub fn rehearse<T, E: From<Error>>(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<T, E>) -> Result<T, E> {
        let mut connection = self.take_writer()?;
        let undone_when_dropped =
            connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Error::from)?;
        job(&mut Tx::new(View::new(&undone_when_dropped, &self.secrets))?)
    }

    /// A home that was opened on a full or read-only disk is tried again at each write.
    pub(crate) fn take_writer(&self) -> Result<MutexGuard<'_, Connection>> {
        let mut writer = self.writer.lock();
        if !self.is_writable.load(Ordering::Acquire) {
            *writer = self.connect_writer(true).map_err(name_read_only)?;
            self.is_writable.store(true, Ordering::Release);
        }
        Ok(writer)
    }

    /// Puts a home that was built apart on hold, and leaves all of it in the database's one file.
    pub(crate) fn close_on_hold(self, reason: Hold) -> Result<()> {
        self.write(|tx| tx.hold(reason).and_then(|()| tx.forget_place()))?;
        self.readers.lock().clear();
        // Leaving the write-ahead log folds it into the file, or fails. Closing would fail silently.
        self.take_writer()?.pragma_update(None, "journal_mode", "DELETE")?;
        // The folder that it goes to may have a higher count, which must stay.
        let _ = std::fs::remove_file(self.folder.join(COUNT_FILE));
        Ok(File::options().write(true).open(self.folder.join(DATABASE_FILE))?.sync_all()?)
    }

    /// Opens a home without changing it.
    pub(crate) fn to_read(folder: &Path, secrets: Secrets) -> Result<Self> {
        let store = Self::unconnected(folder, secrets)?;
        store.require_readable().map(|()| store)
    }

    fn unconnected(folder: &Path, secrets: Secrets) -> Result<Self> {
        let (readers, is_writable, owes_question, in_use) = Default::default();
        let writer = Mutex::new(Connection::open_in_memory()?);
        Ok(Self { folder: folder.to_owned(), secrets, readers, writer, is_writable, owes_question, in_use })
    }

    fn attach(folder: &Path, secrets: Secrets, hold_if_new: bool) -> Result<Self> {
        drafts::sweep_home(folder);
        let mut store = Self::unconnected(folder, secrets)?;
        match store.connect_writer(hold_if_new).map_err(name_read_only) {
            Ok(writer) => {
                (store.writer, store.is_writable) = (Mutex::new(writer), true.into());
                // A home that cannot note its place just now does so at a later opening.
                let _ = store.note_first_place();
            }
            Err(error) if error.is_lack_of_room_or_right() && store.require_readable().is_ok() => {}
            Err(error) => return Err(error),
        }
        store.in_use = aside::share(folder);
        Ok(store)
    }

    /// Nothing is signed before the database has been compared with the count and the mark beside the keys.
    fn connect_writer(&self, hold_if_new: bool) -> Result<Connection> {
        let mut writer = database::open(&self.folder.join(DATABASE_FILE))?;
        if !writer.exists("SELECT 1 FROM home", [])? {
            self.write_with(&mut writer, |tx| {
                let is_new =
                    tx.sql.run("INSERT OR IGNORE INTO home VALUES (1, ?, FALSE, 0)", [self.key().0])? > 0;
                if is_new && hold_if_new { tx.hold(Hold::Forgot) } else { Ok(()) }
            })?;
        }
        self.require_own(&writer)?;
        // The file is read first, since another process may be signing.
        let made = signatures::read_count(&self.folder, &self.key());
        let view = View::new(&writer, &self.secrets);
        let (kept, has_forgotten) = (view.signatures()?, view.has_forgotten(made)?);
        if has_forgotten {
            self.write_with(&mut writer, |tx| tx.hold_if_forgotten(made))?;
        } else if kept > made {
            signatures::raise_count(&self.folder, &self.key(), kept)?;
        }
        if !self.device().is_reconciled(&View::new(&writer, &self.secrets))? {
            self.write_with(&mut writer, |tx| self.device().reconcile(tx))?;
        }
        Ok(writer)
    }

    fn require_readable(&self) -> Result<()> {
        self.read(|view| match database::pending_migrations(view.sql)? {
            [] => self.require_own(view.sql),
            _ => Err(Error::ReadOnly),
        })
    }

    fn require_own(&self, sql: &Connection) -> Result<()> {
        let is_own = sql.exists("SELECT 1 FROM home WHERE identity = ?", [self.key().0])?;
        if is_own { Ok(()) } else { Err(damaged("its database belongs to another key")) }
    }
}

/// A read-only home refuses in several ways, according to which of its files are there.
fn name_read_only(error: Error) -> Error {
    match &error {
        Error::Io(cause)
            if matches!(cause.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) =>
        {
            Error::ReadOnly
        }
        Error::Database(cause) if cause.sqlite_error_code() == Some(ErrorCode::CannotOpen) => Error::ReadOnly,
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store() -> (Store, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        (Store::with_secrets(folder.path(), Secrets::generate(&mut rand::rng())).unwrap(), folder)
    }

    #[test]
    fn commits_wait_for_the_disk() {
        let full = 2;
        assert_eq!(store().0.writer.lock().value("PRAGMA synchronous", []).unwrap(), Some(full));
    }

    #[test]
    fn a_full_disk_is_a_clear_error_and_the_home_carries_on() {
        let (store, _folder) = store();
        let allow = |pages: u32| store.writer.lock().pragma_update(None, "max_page_count", pages).unwrap();
        let fill =
            || store.write(|tx| tx.put("notes", b"first", b"").and_then(|()| tx.add_image(&[0; 100_000])));
        allow(1);
        assert!(matches!(fill(), Err(Error::DiskFull)));
        assert_eq!(store.read(|view| view.list("notes")).unwrap(), []);
        allow(1000);
        fill().unwrap();
        store.check(|_, _| {}).unwrap();
    }
}
