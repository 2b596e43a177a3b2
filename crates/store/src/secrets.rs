//! A home's secret keys, and the file that keeps them under a passphrase.
//!
//! The passphrase protects this one small file, so changing it is a single rename.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use ed25519_dalek::SigningKey;
use freehold_ledger::{DrawSecret, Key};
use rand::CryptoRng;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use zeroize::Zeroizing;

use crate::cipher::{Cipher, OVERHEAD, Salt};
use crate::disk::{put_in_place, sync_folder};
use crate::error::{Error, Result, damaged};
use crate::{Store, aside};

pub(crate) const KEY_FILE: &str = "keys";
pub(crate) const KEY_LOCK_FILE: &str = "keys.lock";
const MAGIC: &[u8] = b"freehold keys\n";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 1 + size_of::<Salt>();
pub(crate) const SECRET_BYTES: usize = 4 * 32;
pub(crate) const KEY_FILE_BYTES: usize = HEADER_BYTES + SECRET_BYTES + OVERHEAD;

#[derive(Clone)]
pub struct Secrets {
    /// The identity's, the local issuer's, the draws' and the data key's.
    seeds: Zeroizing<[[u8; 32]; 4]>,
    identity: SigningKey,
    local_issuer: SigningKey,
}

impl Secrets {
    pub fn generate(rng: &mut impl CryptoRng) -> Self {
        let mut seeds = Zeroizing::new([[0; 32]; 4]);
        rng.fill_bytes(seeds.as_flattened_mut());
        Self::from_seeds(seeds)
    }

    pub fn identity(&self) -> &SigningKey {
        &self.identity
    }

    /// Signs the built-in sets, so that a first run needs nobody else.
    pub fn local_issuer(&self) -> &SigningKey {
        &self.local_issuer
    }

    /// The secret behind the draw key of the sets that this home publishes as `issuer`.
    pub fn draw_secret(&self, issuer: &Key) -> DrawSecret {
        let seed = Sha256::new_with_prefix(b"freehold draw key\0").chain_update(self.seeds[2]);
        DrawSecret::from_seed(&Zeroizing::new(seed.chain_update(issuer.0).finalize().into()))
    }

    pub(crate) fn signing_keys(&self) -> [&SigningKey; 2] {
        [&self.identity, &self.local_issuer]
    }

    pub(crate) fn data_cipher(&self) -> Cipher {
        Cipher::new(&self.seeds[3])
    }

    pub(crate) fn backup_cipher(&self, salt: &Salt) -> Cipher {
        let key = Sha256::new_with_prefix(b"freehold backup key\0").chain_update(self.as_bytes());
        Cipher::new(&Zeroizing::new(key.chain_update(salt).finalize().into()))
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.seeds.as_flattened()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (seeds, []) = bytes.as_chunks() else { return None };
        Some(Self::from_seeds(Zeroizing::new(seeds.try_into().ok()?)))
    }

    fn from_seeds(seeds: Zeroizing<[[u8; 32]; 4]>) -> Self {
        Self {
            identity: SigningKey::from_bytes(&seeds[0]),
            local_issuer: SigningKey::from_bytes(&seeds[1]),
            seeds,
        }
    }

    pub(crate) fn unlock(folder: &Path, passphrase: &str) -> Result<Self> {
        KeyFile::read(folder)?.open(passphrase)
    }
}

/// The contents of a key file, which have the right shape.
pub(crate) struct KeyFile(Vec<u8>);

impl KeyFile {
    pub(crate) fn new(secrets: &Secrets, passphrase: &str) -> Self {
        let salt: Salt = rand::random();
        let header = [MAGIC, &[VERSION], &salt].concat();
        let encrypted = Cipher::from_passphrase(passphrase, &salt).encrypt(&header, secrets.as_bytes());
        Self([header, encrypted].concat())
    }

    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let file = File::open(folder.join(KEY_FILE)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if Store::exists(folder) => Error::NoKeys(folder.to_owned()),
            io::ErrorKind::NotFound => Error::NoHome(folder.to_owned()),
            _ => error.into(),
        })?;
        let mut bytes = Vec::new();
        file.take(4096).read_to_end(&mut bytes)?;
        Self::from_bytes(bytes)
    }

    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        match bytes.strip_prefix(MAGIC) {
            Some([version, ..]) if *version > VERSION => Err(Error::Newer("home")),
            Some([VERSION, ..]) if bytes.len() == KEY_FILE_BYTES => Ok(Self(bytes)),
            _ => Err(unreadable()),
        }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn open(&self, passphrase: &str) -> Result<Secrets> {
        let (header, encrypted) = self.0.split_at(HEADER_BYTES);
        let cipher = Cipher::from_passphrase(passphrase, header.last_chunk().ok_or_else(unreadable)?);
        Secrets::from_bytes(&cipher.decrypt(header, encrypted).ok_or(Error::WrongPassphrase)?)
            .ok_or_else(unreadable)
    }

    /// Keeps every other program from replacing the key file, until the result is dropped.
    pub(crate) fn turn(folder: &Path) -> Result<File> {
        let file = aside::open_lock(&folder.join(KEY_LOCK_FILE))?;
        Ok(file.lock().map(|()| file)?)
    }

    /// Gives a folder its first key file, unless another process was first.
    pub(crate) fn create(&self, folder: &Path) -> Result<()> {
        self.draft(folder)?.persist_noclobber(folder.join(KEY_FILE)).map_err(|failure| {
            match failure.error.kind() {
                io::ErrorKind::AlreadyExists => Error::HomeExists(folder.to_owned()),
                _ => failure.error.into(),
            }
        })?;
        sync_folder(folder)
    }

    pub(crate) fn replace(&self, folder: &Path) -> Result<()> {
        put_in_place(self.draft(folder)?, &folder.join(KEY_FILE))?;
        sync_folder(folder)
    }

    /// Only its owner can read it.
    fn draft(&self, folder: &Path) -> Result<NamedTempFile> {
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(&self.0)?;
        Ok(file.as_file().sync_all().map(|()| file)?)
    }
}

fn unreadable() -> Error {
    damaged("its key file is unreadable")
}
