//! Signed, immutable records and their one encoding.
//!
//! A record is `body ‖ signature`, and a body is `version ‖ signer ‖ kind ‖ fields` in postcard. A [`Record`]
//! is well formed, and a [`Verified`] one has also had every signature and proof in it checked.

mod catalogue;
mod mint;
mod trade;

use std::ops::Deref;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

pub use catalogue::{Conditions, Contents, Design, Pack, Profile, Ruleset, Set, Slot};
pub use mint::{Mint, MintedCard, Request, Series};
pub use trade::{Answer, Offer, Reply, Seal, Transfer};

use crate::refusal::{at_most, require};
use crate::vrf::DrawSeed;
use crate::{Id, Key, Refusal, limits};

const VERSION: u8 = 1;
/// Keeps these signatures apart from all else that an identity signs.
const CONTEXT: &[u8] = b"freehold record\0";

/// What a record says. The order of the variants gives the kind tags.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    Profile(Profile),
    Set(Box<Set>),
    Ruleset(Ruleset),
    Request(Request),
    Mint(Box<Mint>),
    Offer(Offer),
    Answer(Answer),
    Seal(Seal),
}

macro_rules! into_body {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Body {
            fn from(content: $kind) -> Self {
                Self::$kind(content.into())
            }
        }
    )*};
}
into_body!(Profile, Set, Ruleset, Request, Mint, Offer, Answer, Seal);

impl Body {
    /// Seconds since 1970 by the signer's clock. It decides nothing.
    ///
    /// Answers and seals have none, so that saying the same thing again makes the same record.
    pub fn time(&self) -> Option<u64> {
        match self {
            Self::Profile(profile) => Some(profile.time),
            Self::Set(set) => Some(set.time),
            Self::Ruleset(ruleset) => Some(ruleset.time),
            Self::Request(request) => Some(request.time),
            Self::Mint(mint) => Some(mint.request.time),
            Self::Offer(offer) => Some(offer.time),
            Self::Answer(_) | Self::Seal(_) => None,
        }
    }

    fn validate(&self, signer: &Key) -> Result<(), Refusal> {
        require(self.time() <= Some(limits::LATEST_TIME), || "A record is dated after the year 9999".into())?;
        match self {
            Self::Profile(profile) => profile.validate(),
            Self::Set(set) => set.validate(),
            Self::Ruleset(ruleset) => ruleset.validate(),
            Self::Request(request) => request.validate(),
            Self::Mint(mint) => mint.validate(),
            Self::Offer(offer) => offer.validate(signer),
            Self::Answer(_) | Self::Seal(_) => Ok(()),
        }
    }

    fn encode(&self, signer: &Key) -> Vec<u8> {
        postcard::to_stdvec(&(VERSION, signer, self)).expect("a body holds only plain data")
    }
}

/// A record that is canonical and within its limits. Its signature may still be false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    id: Id,
    signer: Key,
    body: Body,
    bytes: Vec<u8>,
}

impl Record {
    pub fn sign(key: &SigningKey, body: impl Into<Body>) -> Result<Verified, Refusal> {
        let (body, signer) = (body.into(), Key::from(key));
        // Decoding gives up on a list that is too long without saying which.
        body.validate(&signer)?;
        let mut bytes = body.encode(&signer);
        bytes.extend(key.sign(&[CONTEXT, &bytes].concat()).to_bytes());
        // Our own records pass the checks that others will make before they can be stored or sent.
        Self::decode(bytes)?.verify()
    }

    pub fn decode(bytes: Vec<u8>) -> Result<Self, Refusal> {
        at_most("A record's size in bytes", bytes.len(), limits::RECORD_BYTES)?;
        let (encoded, _) = bytes.split_last_chunk::<64>().ok_or(Refusal::Damaged)?;
        if encoded.first() > Some(&VERSION) {
            return Err(Refusal::Newer);
        }
        let (_, signer, body): (u8, Key, Body) =
            postcard::from_bytes(encoded).map_err(|_| Refusal::Damaged)?;
        if body.encode(&signer) != encoded {
            return Err(Refusal::Damaged);
        }
        body.validate(&signer)?;
        Ok(Self { id: Id::of(encoded), signer, body, bytes })
    }

    pub fn verify(self) -> Result<Verified, Refusal> {
        let (encoded, signature) = self.parts();
        if !is_signed(&self.signer, encoded, signature) {
            return Err(Refusal::Forged(self.id));
        }
        let seed = match &self.body {
            Body::Mint(mint) => Some(mint.verify()?),
            _ => None,
        };
        Ok(Verified { record: self, seed })
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// What other records call this one: its id, except that a mint goes by its request's.
    pub fn name(&self) -> Id {
        match &self.body {
            Body::Mint(mint) => mint.request_id(),
            _ => self.id,
        }
    }

    pub fn signer(&self) -> Key {
        self.signer
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    pub fn into_body(self) -> Body {
        self.body
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn parts(&self) -> (&[u8], &[u8; 64]) {
        self.bytes.split_last_chunk().expect("decoding found a signature")
    }
}

fn is_signed(signer: &Key, encoded: &[u8], signature: &[u8; 64]) -> bool {
    VerifyingKey::from_bytes(&signer.0)
        .and_then(|key| key.verify_strict(&[CONTEXT, encoded].concat(), &Signature::from_bytes(signature)))
        .is_ok()
}

/// A record whose signatures and proofs hold. Only such a record can enter a ledger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    record: Record,
    seed: Option<DrawSeed>,
}

impl Deref for Verified {
    type Target = Record;

    fn deref(&self) -> &Record {
        &self.record
    }
}
