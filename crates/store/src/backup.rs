//! A whole home in one encrypted file.
//!
//! After a header come chunks, each encrypted with its position: first the keys, then the database, with the
//! matches folded into it. The last is shorter than a full one, so chunks can be neither dropped, reordered nor cut
//! off unnoticed.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use freehold_ledger::Key;
use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use crate::cipher::{Cipher, OVERHEAD, Salt};
use crate::database::{self, DATABASE_FILE, Sql};
use crate::error::{Error, Result};
use crate::matches::give_up_all_claims;
use crate::secrets::{KEY_FILE, SECRET_BYTES};
use crate::store::{install_new, prepare_folder};
use crate::{Secrets, Store};

const MAGIC: &[u8] = b"freehold backup\n";
const VERSION: u8 = 1;
const CHUNK_BYTES: usize = 64 << 10;

impl Store {
    /// `passphrase` must be the home's, so that a slip of the finger cannot make a backup that nobody can open.
    pub fn backup(&self, passphrase: &str, mut output: impl Write) -> Result<()> {
        let secrets = Secrets::unlock(&self.folder, passphrase)?;
        let scratch = tempfile::tempdir_in(&self.folder)?;
        let copy = scratch.path().join(DATABASE_FILE);
        database::create_private(&copy)?;
        let mut target = database::connect(&copy)?;
        self.read(|view| {
            rusqlite::backup::Backup::new(view.sql, &mut target)?.run_to_completion(
                i32::MAX,
                Default::default(),
                None,
            )?;
            Ok::<_, Error>(())
        })?;
        target.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA synchronous = OFF;")?;
        self.matches().fold_into(&mut target)?;
        target.close().map_err(|(_, error)| error)?;

        let salt: Salt = rand::random();
        let mut chunks = Chunks::new(passphrase, &salt);
        output.write_all(&[MAGIC, &[VERSION], &salt].concat())?;
        output.write_all(&chunks.encrypt(secrets.as_bytes()))?;
        let mut copy = File::open(copy)?;
        loop {
            let chunk = read_up_to(&mut copy, CHUNK_BYTES)?;
            output.write_all(&chunks.encrypt(&chunk))?;
            if chunk.len() < CHUNK_BYTES {
                return Ok(output.flush()?);
            }
        }
    }

    /// Makes a home from a backup, in a folder that holds none. It starts on hold: see [`crate::View::is_held`].
    pub fn restore(folder: &Path, passphrase: &str, mut input: impl Read) -> Result<Self> {
        let header = read_up_to(&mut input, MAGIC.len() + 1 + size_of::<Salt>())?;
        let salt = match header.strip_prefix(MAGIC) {
            Some([VERSION, salt @ ..]) => salt.try_into().map_err(|_| Error::DamagedBackup)?,
            Some([version, ..]) if *version > VERSION => return Err(Error::Newer("backup")),
            _ => return Err(Error::NotABackup),
        };
        let mut chunks = Chunks::new(passphrase, salt);
        let keys = read_up_to(&mut input, SECRET_BYTES + OVERHEAD)?;
        let failure =
            if keys.len() < SECRET_BYTES + OVERHEAD { Error::DamagedBackup } else { Error::WrongPassphrase };
        let secrets =
            Secrets::from_bytes(&chunks.decrypt(&keys).ok_or(failure)?).ok_or(Error::DamagedBackup)?;

        prepare_folder(folder)?;
        let mut copy = NamedTempFile::new_in(folder)?;
        loop {
            let chunk = chunks
                .decrypt(&read_up_to(&mut input, CHUNK_BYTES + OVERHEAD)?)
                .ok_or(Error::DamagedBackup)?;
            copy.write_all(&chunk)?;
            if chunk.len() < CHUNK_BYTES {
                break;
            }
        }
        put_on_hold(copy.path(), secrets.identity().into()).map_err(|error| match error {
            Error::Newer(_) => Error::Newer("backup"),
            Error::Damaged(_) => Error::DamagedBackup,
            other => other,
        })?;
        let keys = secrets.lock(folder, passphrase)?;
        give_up_all_claims(folder)?;
        install_new(copy, folder, DATABASE_FILE)?;
        install_new(keys, folder, KEY_FILE)?;
        Self::with_secrets(folder, secrets)
    }
}

/// Whoever knows a backup's passphrase can have put anything in it.
fn inspect(connection: &rusqlite::Connection) -> Result<()> {
    database::pending_migrations(connection)?;
    // A view or a trigger is code, which could run for ever or lift the hold.
    let has_code =
        connection.exists("SELECT 1 FROM sqlite_schema WHERE type NOT IN ('table', 'index')", [])?;
    if has_code || connection.value::<String>("PRAGMA quick_check(1)", [])?.as_deref() != Some("ok") {
        return Err(Error::DamagedBackup);
    }
    Ok(())
}

fn put_on_hold(path: &Path, identity: Key) -> Result<()> {
    inspect(&database::connect(path)?)?;
    let connection = database::open(path)?;
    if connection.run("UPDATE home SET is_held = TRUE WHERE identity = ?", [identity.0])? == 0 {
        return Err(Error::DamagedBackup);
    }
    // Leaving the write-ahead log folds it into the file, or fails. Closing would fail silently.
    Ok(connection.pragma_update(None, "journal_mode", "DELETE")?)
}

struct Chunks {
    cipher: Cipher,
    position: u64,
}

impl Chunks {
    fn new(passphrase: &str, salt: &Salt) -> Self {
        Self { cipher: Cipher::from_passphrase(passphrase, salt), position: 0 }
    }

    fn encrypt(&mut self, plain: &[u8]) -> Vec<u8> {
        let context = self.next_context();
        self.cipher.encrypt(&context, plain)
    }

    fn decrypt(&mut self, encrypted: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
        let context = self.next_context();
        self.cipher.decrypt(&context, encrypted)
    }

    fn next_context(&mut self) -> Vec<u8> {
        self.position += 1;
        [MAGIC, &[VERSION], &self.position.to_be_bytes()].concat()
    }
}

fn read_up_to(input: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(limit);
    input.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
