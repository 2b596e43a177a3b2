//! What a seat must keep to take part in a match, and to come back to it.

use std::sync::Arc;

use rand::CryptoRng;
use zeroize::Zeroizing;

use crate::gm::SecretKey;
use crate::transcript::{Digest, Transcript};
use crate::{Kind, Refusal};

const VERSION: u8 = 1;

/// All of one seat's randomness for one match. Never use it for a second match.
#[derive(Clone)]
pub struct Secret {
    kind: Kind,
    seed: Zeroizing<[u8; 32]>,
    gm_key: Option<Arc<SecretKey>>,
}

impl Secret {
    /// Under `gm` this finds two primes and proves their product sound, so call it ahead of time.
    pub fn generate(kind: Kind, rng: &mut impl CryptoRng) -> Self {
        let mut seed = Zeroizing::new([0; 32]);
        rng.fill_bytes(&mut *seed);
        Self { kind, seed, gm_key: (kind == Kind::Gm).then(|| Arc::new(SecretKey::generate(rng))) }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The version, the dealer's name, the seed and the `gm` key if any, and then a checksum.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let key = self.gm_key.as_ref().map(|key| key.to_bytes()).unwrap_or_default();
        let stored = (VERSION, self.kind.name(), &*self.seed, key.as_slice());
        let body = Zeroizing::new(postcard::to_stdvec(&stored).expect("plain data always encodes"));
        Zeroizing::new([body.as_slice(), &checksum(&body)].concat())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        Self::parse(bytes).ok_or(Refusal::BadSecret)
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
        let (VERSION, name, seed, key) = postcard::from_bytes::<(u8, &str, [u8; 32], &[u8])>(body).ok()?
        else {
            return None;
        };
        let kind = name.parse().ok()?;
        let gm_key = if kind == Kind::Gm { Some(Arc::new(SecretKey::from_bytes(key)?)) } else { None };
        Some(Self { kind, seed: Zeroizing::new(seed), gm_key })
    }

    pub(crate) fn seed(&self) -> &[u8; 32] {
        &self.seed
    }

    pub(crate) fn gm_key(&self) -> Option<&Arc<SecretKey>> {
        self.gm_key.as_ref()
    }
}

fn checksum(body: &[u8]) -> Digest {
    Transcript::new("saved secret").with("body", body).digest()
}
