//! What a seat must keep to take part in a match, and to come back to it.

use rand::CryptoRng;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use crate::{Kind, Refusal};

const VERSION: u8 = 1;

/// All of one seat's randomness for one match. Never use it for a second match.
#[derive(Clone)]
pub struct Secret {
    pub(crate) kind: Kind,
    pub(crate) seed: Zeroizing<[u8; 32]>,
}

#[derive(Serialize, Deserialize)]
struct Stored(u8, Kind, [u8; 32]);

impl Secret {
    /// Under `gm` this finds two primes and proves their product sound, so call it ahead of time.
    pub fn generate(kind: Kind, rng: &mut impl CryptoRng) -> Self {
        let mut seed = Zeroizing::new([0; 32]);
        rng.fill_bytes(&mut *seed);
        Self { kind, seed }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        Zeroizing::new(
            postcard::to_stdvec(&Stored(VERSION, self.kind, *self.seed)).expect("plain data always encodes"),
        )
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        match postcard::from_bytes(bytes) {
            Ok(Stored(VERSION, kind, seed)) => Ok(Self { kind, seed: Zeroizing::new(seed) }),
            _ => Err(Refusal::BadSecret),
        }
    }
}
