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
use crate::error::{Error, Result, damaged};

pub(crate) const KEY_FILE: &str = "keys";
const MAGIC: &[u8] = b"freehold keys\n";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 1 + size_of::<Salt>();
pub(crate) const SECRET_BYTES: usize = 4 * 32;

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
        let file = File::open(folder.join(KEY_FILE)).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::NoHome(folder.to_owned()),
            _ => error.into(),
        })?;
        let mut bytes = Vec::new();
        file.take(4096).read_to_end(&mut bytes)?;
        let unreadable = || damaged("its key file is unreadable");
        let salt = match bytes.strip_prefix(MAGIC) {
            Some([version, ..]) if *version > VERSION => return Err(Error::Newer("home")),
            Some([VERSION, rest @ ..]) if bytes.len() == HEADER_BYTES + SECRET_BYTES + OVERHEAD => {
                rest.first_chunk()
            }
            _ => None,
        };
        let cipher = Cipher::from_passphrase(passphrase, salt.ok_or_else(unreadable)?);
        let (header, encrypted) = bytes.split_at(HEADER_BYTES);
        Self::from_bytes(&cipher.decrypt(header, encrypted).ok_or(Error::WrongPassphrase)?)
            .ok_or_else(unreadable)
    }

    /// Writes a key file that only its owner can read, ready to be renamed into place.
    pub(crate) fn lock(&self, folder: &Path, passphrase: &str) -> Result<NamedTempFile> {
        let salt: Salt = rand::random();
        let header = [MAGIC, &[VERSION], &salt].concat();
        let encrypted = Cipher::from_passphrase(passphrase, &salt).encrypt(&header, self.as_bytes());
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(&[header, encrypted].concat())?;
        Ok(file)
    }
}
