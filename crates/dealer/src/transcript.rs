//! The one hash behind every challenge, commitment and stream of randomness.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::Serialize;
use sha2::{Digest as _, Sha256};

pub(crate) type Digest = [u8; 32];

/// A running hash of labelled values. Each is framed by its length, so no two histories agree.
///
/// A dealer keeps one over the match, every operation and every message. Each proof starts from a
/// copy of it, and so is bound to the match, the step and every public value that came before.
#[derive(Clone)]
pub(crate) struct Transcript(Sha256);

impl Transcript {
    pub(crate) fn new(domain: &'static str) -> Self {
        Self(Sha256::new()).with("freehold dealer 1", domain)
    }

    pub(crate) fn append_bytes(&mut self, label: &'static str, bytes: &[u8]) {
        for part in [label.as_bytes(), bytes] {
            self.0.update((part.len() as u64).to_le_bytes());
            self.0.update(part);
        }
    }

    pub(crate) fn append(&mut self, label: &'static str, value: &(impl Serialize + ?Sized)) {
        self.append_bytes(label, &postcard::to_stdvec(value).expect("plain data always encodes"));
    }

    /// A copy that has one more value in it.
    pub(crate) fn with(&self, label: &'static str, value: &(impl Serialize + ?Sized)) -> Self {
        let mut copy = self.clone();
        copy.append(label, value);
        copy
    }

    pub(crate) fn digest(&self) -> Digest {
        self.0.clone().finalize().into()
    }

    /// An endless stream that depends on everything appended so far.
    pub(crate) fn stream(&self, label: &'static str) -> ChaCha20Rng {
        ChaCha20Rng::from_seed(self.with("stream", label).digest())
    }
}

pub(crate) fn random_bytes<const N: usize>(rng: &mut ChaCha20Rng) -> [u8; N] {
    let mut bytes = [0; N];
    rng.fill_bytes(&mut bytes);
    bytes
}
