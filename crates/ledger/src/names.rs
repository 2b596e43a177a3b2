//! The 32-byte names of keys, records and cards, written as 64 hex digits.

use std::fmt;
use std::str::FromStr;

use ed25519_dalek::SigningKey;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::Refusal;

macro_rules! name {
    ($(#[$doc:meta])* $name:ident, $what:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub [u8; 32]);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(&hex::encode(self.0))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{self:.8}")
            }
        }

        impl FromStr for $name {
            type Err = Refusal;

            fn from_str(text: &str) -> Result<Self, Refusal> {
                hex::FromHex::from_hex(text.trim()).map(Self).map_err(|_| Refusal::NotHex($what))
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.collect_str(self)
                } else {
                    serializer.serialize_bytes(&self.0)
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
                } else {
                    serde_bytes::deserialize(deserializer).map(Self)
                }
            }
        }
    };
}

name!(
    /// The Ed25519 public key of a player or issuer.
    Key,
    "A key"
);
name!(
    /// The SHA-256 of a record's body, or of an image.
    Id,
    "An id"
);
name!(
    /// One copy of a card.
    CardId,
    "A card's id"
);

impl From<&SigningKey> for Key {
    fn from(key: &SigningKey) -> Self {
        Self(key.verifying_key().to_bytes())
    }
}

impl Id {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The first eight bytes, as a number that sorts as they do. It keeps indexes small, but may collide.
    pub fn tag(&self) -> i64 {
        let [a, b, c, d, e, f, g, h, ..] = self.0;
        i64::from_be_bytes([a ^ 0x80, b, c, d, e, f, g, h])
    }
}

impl CardId {
    /// The card at `place`, counted from 0, in the pack that answers `request`.
    pub fn in_pack(request: &Id, place: u32) -> Self {
        let hash = Sha256::new().chain_update(b"freehold card\0").chain_update(request.0);
        Self(hash.chain_update(place.to_be_bytes()).finalize().into())
    }
}
