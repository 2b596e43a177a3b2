//! Making a home from a backup. It is built apart and checked, and only then takes its place.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;

use rusqlite::Connection;

use super::chunks::{ChunkReader, Chunks, read_up_to};
use super::{FIRST_VERSION, MAGIC, VERSION, rows};
use crate::aside::{self, Occupant};
use crate::cipher::{Cipher, OVERHEAD, Salt};
use crate::database::{self, DATABASE_FILE, Sql};
use crate::disk::{create_private, create_private_folder};
use crate::drafts::DraftFolder;
use crate::error::{Error, Result};
use crate::secrets::{KEY_FILE_BYTES, KeyFile, SECRET_BYTES};
use crate::{Hold, Secrets, Store};

/// What opens a backup.
#[derive(Clone, Copy)]
pub enum Opener<'a> {
    /// The one that its home had when it was made, or that of the same home in the folder now.
    Passphrase(&'a str),
    Sheet {
        secrets: &'a Secrets,
        new_passphrase: &'a str,
    },
}

impl Store {
    /// Makes a home from a backup, in a folder that holds none. It starts on hold.
    pub fn restore(folder: &Path, passphrase: &str, input: impl Read) -> Result<Self> {
        Self::restore_with(folder, Opener::Passphrase(passphrase), input, Occupant::Refuse)
    }

    pub fn restore_with(
        folder: &Path,
        opener: Opener<'_>,
        mut input: impl Read,
        occupant: Occupant,
    ) -> Result<Self> {
        occupant.allow(folder)?;
        let (version, secrets, chunks) = read_header(folder, opener, &mut input)?;
        create_private_folder(folder)?;
        let draft = DraftFolder::new_in(folder)?;
        build(draft.path(), version, &secrets, ChunkReader::new(chunks, input)).map_err(blame_backup)?;
        let (Opener::Passphrase(passphrase) | Opener::Sheet { new_passphrase: passphrase, .. }) = opener;
        KeyFile::new(&secrets, passphrase).create(draft.path())?;
        let earlier = aside::install(draft.path(), folder, occupant)?;
        let store = Self::with_secrets(folder, secrets)?;
        // The home is whole without them, and what is set aside is often damaged.
        let _ = earlier.as_deref().map(|earlier| store.salvage(earlier));
        Ok(store)
    }

    /// Takes in the records of an earlier copy of this home, which may know of later signatures than a backup.
    fn salvage(&self, earlier: &Path) -> Result<()> {
        let mut bundle = tempfile::tempfile_in(&self.folder)?;
        let earlier = Self::to_read(earlier, self.secrets().clone())?;
        earlier.read(|view| self.device().inherit(view).and_then(|()| view.export_all(&mut bundle)))?;
        bundle.rewind()?;
        self.write(|tx| tx.import(bundle, |_| ()).map(drop))
    }
}

fn read_header(folder: &Path, opener: Opener<'_>, mut input: impl Read) -> Result<(u8, Secrets, Chunks)> {
    let version = match read_up_to(&mut input, MAGIC.len() + 1)?.strip_prefix(MAGIC) {
        Some(&[version @ FIRST_VERSION..=VERSION]) => version,
        Some(&[version]) if version > VERSION => return Err(Error::Newer("backup")),
        _ => return Err(Error::NotABackup),
    };
    let mut next = |length| {
        let bytes = read_up_to(&mut input, length)?;
        if bytes.len() == length { Ok(bytes) } else { Err(Error::DamagedBackup) }
    };
    let salt = Salt::try_from(next(size_of::<Salt>())?).map_err(|_| Error::DamagedBackup)?;
    if version == FIRST_VERSION {
        let Opener::Passphrase(passphrase) = opener else { return Err(Error::BackupBeforeSheets) };
        let mut chunks = Chunks::new(Cipher::from_passphrase(passphrase, &salt), version);
        let seeds = chunks.decrypt(&next(SECRET_BYTES + OVERHEAD)?).ok_or(Error::WrongBackupPassphrase)?;
        return Ok((version, Secrets::from_bytes(&seeds).ok_or(Error::DamagedBackup)?, chunks));
    }
    let (keys, first_chunk) = (next(KEY_FILE_BYTES)?, next(OVERHEAD)?);
    let open = |secrets: Secrets| {
        let mut chunks = Chunks::new(secrets.backup_cipher(&salt), version);
        chunks.decrypt(&first_chunk).map(|_| (version, secrets, chunks))
    };
    match opener {
        Opener::Sheet { secrets, .. } => open(secrets.clone()).ok_or(Error::OtherBackup),
        Opener::Passphrase(passphrase) => {
            match KeyFile::from_bytes(keys).map_err(blame_backup)?.open(passphrase) {
                Ok(secrets) => open(secrets).ok_or(Error::DamagedBackup),
                Err(_) => Secrets::unlock(folder, passphrase)
                    .ok()
                    .and_then(open)
                    .ok_or(Error::WrongBackupPassphrase),
            }
        }
    }
}

fn build(folder: &Path, version: u8, secrets: &Secrets, mut contents: ChunkReader<impl Read>) -> Result<()> {
    let path = folder.join(DATABASE_FILE);
    create_private(&path)?;
    if version == FIRST_VERSION {
        io::copy(&mut contents, &mut File::options().write(true).open(&path)?)?;
        inspect(&database::connect(&path)?)?;
    } else {
        let mut sql = database::connect(&path)?;
        sql.execute_batch(
            "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -131072;",
        )?;
        rows::read_database(&mut sql, contents)?;
    }
    if !database::open(&path)?.exists("SELECT 1 FROM home", [])? {
        return Err(Error::DamagedBackup);
    }
    Store::with_secrets(folder, secrets.clone())?.close_on_hold(Hold::Restored)
}

/// Whoever knows a backup's passphrase can have put anything in its database.
fn inspect(connection: &Connection) -> Result<()> {
    database::pending_migrations(connection)?;
    // A view or a trigger is code, which could run for ever or lift the hold.
    let has_code =
        connection.exists("SELECT 1 FROM sqlite_schema WHERE type NOT IN ('table', 'index')", [])?;
    if has_code || connection.value::<String>("PRAGMA quick_check(1)", [])?.as_deref() != Some("ok") {
        return Err(Error::DamagedBackup);
    }
    Ok(())
}

fn blame_backup(error: Error) -> Error {
    match error {
        Error::Newer(_) => Error::Newer("backup"),
        Error::Damaged(_) => Error::DamagedBackup,
        Error::Io(cause) if matches!(cause.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) => {
            Error::DamagedBackup
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::super::chunks::ChunkWriter;
    use super::*;

    #[test]
    fn a_backup_of_the_first_version_that_brings_code_is_refused() {
        let (scratch, secrets) = (tempfile::tempdir().unwrap(), Secrets::generate(&mut rand::rng()));
        let trigger = "CREATE TRIGGER lift AFTER UPDATE ON home BEGIN UPDATE home SET is_held = FALSE; END";
        let store = Store::with_secrets(scratch.path(), secrets.clone()).unwrap();
        store.writer.lock().execute_batch(trigger).unwrap();
        drop(store);

        let mut chunks = Chunks::new(Cipher::from_passphrase("sample", &[0; 16]), FIRST_VERSION);
        let mut backup = [MAGIC, &[FIRST_VERSION], &[0; 16], &chunks.encrypt(secrets.as_bytes())].concat();
        let mut writer = ChunkWriter::new(chunks, &mut backup);
        writer.write_all(&std::fs::read(scratch.path().join(DATABASE_FILE)).unwrap()).unwrap();
        writer.finish().unwrap();
        let restored = Store::restore(&scratch.path().join("new"), "sample", &backup[..]);
        assert!(matches!(restored, Err(Error::DamagedBackup)));
    }
}
