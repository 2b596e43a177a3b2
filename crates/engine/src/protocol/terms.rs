//! What the seats agree on before a match.

use std::sync::Arc;

use ed25519_dalek::VerifyingKey;
use freehold_dealer::Kind;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::setting::{Lineup, Setting};
use crate::{Ruleset, decode, encode, has_repeats, hash, limits};

/// Everything that is settled before a match. Each seat's first message signs it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The [`Ruleset::hash`].
    pub ruleset: [u8; 32],
    pub dealer: Kind,
    pub lineup: Lineup,
    /// One for each player of the lineup.
    pub signers: Vec<Signer>,
    /// A hash of whatever else the seats agreed on, such as who owns the cards.
    pub evidence: [u8; 32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signer {
    /// An Ed25519 public key.
    pub key: [u8; 32],
    /// Fresh from this seat, so that its messages fit no other match. Each seat must check its own.
    pub nonce: [u8; 32],
}

impl Terms {
    /// The name of the match.
    pub fn id(&self) -> [u8; 32] {
        hash("freehold match 1", self)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Reads a stranger's terms. A match checks them when it starts.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let terms = Some(bytes).filter(|bytes| bytes.len() <= limits::TERMS_BYTES).and_then(decode);
        terms.ok_or_else(|| Error::Terms("its terms are malformed or too large".into()))
    }

    /// Refuses terms under which no match can be played, with the reason.
    pub(crate) fn check(&self, ruleset: &Ruleset) -> Result<(), Error> {
        self.keys().and_then(|_| self.setting(ruleset)).map(drop)
    }

    pub(super) fn keys(&self) -> Result<Vec<VerifyingKey>, Error> {
        let keys: Vec<_> = self.signers.iter().map(|signer| signer.key).collect();
        if keys.len() != self.lineup.players.len() || has_repeats(&keys) {
            return Err(Error::Terms("each seat needs a key of its own".into()));
        }
        let key = |bytes| VerifyingKey::from_bytes(bytes).ok().filter(|key| !key.is_weak());
        keys.iter()
            .map(key)
            .collect::<Option<_>>()
            .ok_or_else(|| Error::Terms("a seat's key is not valid".into()))
    }

    pub(super) fn setting(&self, ruleset: &Ruleset) -> Result<Arc<Setting>, Error> {
        if ruleset.hash() != self.ruleset {
            return Err(Error::Terms("it is for another version of the rules".into()));
        }
        if self.lineup.players.iter().any(|player| player.deck.len() > limits::DECK.into()) {
            return Err(Error::Terms(format!("a deck may have at most {} cards", limits::DECK)));
        }
        if encode(self).len() > limits::TERMS_BYTES {
            return Err(Error::Terms("its decks and their scripts may take at most 4 MB".into()));
        }
        let setting = Setting::new(ruleset, &self.lineup)?;
        ruleset.check_dealer(self.dealer, setting.seats())?;
        setting.check_decks().map(|()| setting)
    }
}
