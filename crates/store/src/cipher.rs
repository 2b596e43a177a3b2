//! Authenticated encryption under a key or a passphrase.

use argon2::{Algorithm, Argon2, Block, Params, Version};
use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

pub(crate) type Salt = [u8; 16];
/// The bytes that encryption adds: a nonce and a tag.
pub(crate) const OVERHEAD: usize = 24 + 16;

/// The second recommendation of RFC 9106: 64 MiB, three passes, four lanes. A change needs a new file version.
const COST: Params = match Params::new(64 << 10, 3, 4, Some(32)) {
    Ok(cost) => cost,
    Err(_) => panic!("the cost is within Argon2's range"),
};

pub(crate) struct Cipher(XChaCha20Poly1305);

impl Cipher {
    pub(crate) fn new(key: &[u8; 32]) -> Self {
        Self(XChaCha20Poly1305::new(key.into()))
    }

    pub(crate) fn from_passphrase(passphrase: &str, salt: &Salt) -> Self {
        // Keyboards differ in how they compose an accented letter.
        let passphrase = Zeroizing::new(passphrase.nfc().collect::<String>());
        let mut key = Zeroizing::new([0; 32]);
        let mut memory = Zeroizing::new(vec![Block::default(); COST.block_count()]);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, COST)
            .hash_password_into_with_memory(passphrase.as_bytes(), salt, &mut *key, &mut *memory)
            .expect("the sizes are within Argon2's range");
        Self::new(&key)
    }

    /// The result opens only with the same `context`, so it cannot be moved to another place.
    pub(crate) fn encrypt(&self, context: &[u8], plain: &[u8]) -> Vec<u8> {
        let nonce: [u8; 24] = rand::random();
        let encrypted = self.0.encrypt(&nonce.into(), Payload { msg: plain, aad: context });
        [&nonce[..], &encrypted.expect("the text is within the cipher's range")].concat()
    }

    pub(crate) fn decrypt(&self, context: &[u8], encrypted: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
        let (nonce, encrypted) = encrypted.split_first_chunk::<24>()?;
        self.0.decrypt(nonce.into(), Payload { msg: encrypted, aad: context }).ok().map(Zeroizing::new)
    }
}
