//! Giving a new device the keys. It must show the one-time secret, and that it knows the passphrase.
//!
//! The joiner has no key of the player's yet, so it calls under one made for the purpose, and the connection has
//! proved to it whose home it has reached.

use std::path::Path;

use freehold_ledger::{Id, Key};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::custody::Mark;
use super::{DeviceError, decode, encode};
use crate::cipher::Cipher;
use crate::disk::create_private_folder;
use crate::error::Result;
use crate::secrets::KeyFile;
use crate::{Occupant, Secrets, Store};

const PASSPHRASE_TRIES: u8 = 5;
const KNOCK: &[u8] = b"freehold link knock\0";
const KEYS: &[u8] = b"freehold link keys\0";

pub type LinkSecret = [u8; 16];

#[derive(Serialize, Deserialize)]
struct Knock {
    secret: LinkSecret,
    proof: ByteBuf,
}

#[derive(Serialize, Deserialize)]
enum Answer {
    WrongCode,
    WrongPassphrase,
    Keys(ByteBuf),
}

/// A code that is on show. It is never stored, so it ends with the process.
pub struct Invitation {
    secret: LinkSecret,
    cipher: Cipher,
    tries_left: u8,
    is_used: bool,
}

impl Invitation {
    /// `passphrase` must be the home's, so that an unlocked window does not give its keys to a passer-by.
    pub fn new(store: &Store, passphrase: &str) -> Result<Self> {
        store.require_passphrase(passphrase)?;
        let secret = rand::random();
        let cipher = Cipher::from_passphrase(passphrase, &secret);
        Ok(Self { secret, cipher, tries_left: PASSPHRASE_TRIES, is_used: false })
    }

    pub fn secret(&self) -> LinkSecret {
        self.secret
    }

    /// Whether the keys have been given out.
    pub fn is_used(&self) -> bool {
        self.is_used
    }

    pub fn is_open(&self) -> bool {
        !self.is_used && self.tries_left > 0
    }

    /// The answer to whoever knocks while no code is on show.
    pub fn refusal() -> Vec<u8> {
        encode(&Answer::WrongCode)
    }

    /// A knock without the secret costs no try, or any stranger could spoil a code.
    pub fn answer(&mut self, store: &Store, joiner: &Key, knock: &[u8]) -> Vec<u8> {
        // Hashes are compared, so the time that it takes says nothing of the secret.
        let has_secret = |knock: &Knock| self.is_open() && Id::of(&knock.secret) == Id::of(&self.secret);
        let Some(knock) = decode(knock).ok().filter(has_secret) else { return Self::refusal() };
        if self.cipher.decrypt(&context(KNOCK, joiner), &knock.proof).is_none() {
            self.tries_left -= 1;
            return encode(&Answer::WrongPassphrase);
        }
        self.is_used = true;
        encode(&Answer::Keys(self.cipher.encrypt(&context(KEYS, joiner), store.secrets().as_bytes()).into()))
    }
}

/// The new device's side.
pub struct Joiner<'a> {
    folder: &'a Path,
    passphrase: &'a str,
    key: Key,
    secret: LinkSecret,
    cipher: Cipher,
}

impl<'a> Joiner<'a> {
    /// `key` is the one that it calls under. It fails now, before the code is spent, if the folder will not do.
    pub fn new(folder: &'a Path, passphrase: &'a str, key: Key, secret: LinkSecret) -> Result<Self> {
        Occupant::Refuse.allow(folder)?;
        create_private_folder(folder)?;
        Ok(Self { folder, passphrase, key, secret, cipher: Cipher::from_passphrase(passphrase, &secret) })
    }

    pub fn knock(&self) -> Vec<u8> {
        let proof = self.cipher.encrypt(&context(KNOCK, &self.key), &[]).into();
        encode(&Knock { secret: self.secret, proof })
    }

    /// Makes an empty home with the keys of `owner`, which lacks the pen.
    pub fn enter(&self, owner: &Key, answer: &[u8]) -> Result<Store> {
        let keys = match decode(answer)? {
            Answer::WrongCode => return Err(DeviceError::WrongCode.into()),
            Answer::WrongPassphrase => return Err(DeviceError::WrongPassphrase.into()),
            Answer::Keys(keys) => self.cipher.decrypt(&context(KEYS, &self.key), &keys),
        };
        let secrets = keys.and_then(|keys| Secrets::from_bytes(&keys));
        let secrets = secrets.filter(|it| Key::from(it.identity()) == *owner).ok_or(DeviceError::Garbled)?;
        let locked = KeyFile::new(&secrets, self.passphrase);
        Occupant::Refuse.allow(self.folder)?;
        // The mark comes first, so that no crash leaves the keys in a home that believes itself the only one.
        Mark::blank(*owner).write(self.folder)?;
        locked.create(self.folder)?;
        let store = Store::with_secrets(self.folder, secrets)?;
        store.device().relent()?;
        Ok(store)
    }
}

fn context(purpose: &[u8], joiner: &Key) -> Vec<u8> {
    [purpose, &joiner.0].concat()
}
