//! The messages between a hub and its visitors.
//!
//! On a lobby stream the member sends a [`Signed`] name and then signed lines of chat, and gets [`News`].

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::PeerKey;

pub const MAX_NAME_CHARS: usize = 80;
pub const MAX_CHAT_CHARS: usize = 500;
/// Even the longest lines fit in one message at this count.
pub(super) const NEWS_IN_A_MESSAGE: usize = 24;

/// The hub sends these in lists, beginning with the arrival of everyone who is already there.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum News {
    Arrived(Signed),
    Left(PeerKey),
    Said(Signed),
}

/// The first message on an introduction or relay stream.
#[derive(Serialize, Deserialize)]
pub(crate) enum Errand {
    /// From a caller to the hub.
    To(PeerKey),
    /// From the hub to the member who is called.
    From { key: PeerKey, address: SocketAddr },
}

/// A member's answer to an introduction.
#[derive(Serialize, Deserialize)]
pub(crate) struct Consent {
    /// A port that the member's router forwards. The hub pairs it with the IP address that it sees.
    pub(crate) mapped_port: Option<u16>,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Name,
    Chat,
}

/// Words that a hub can pass on but not alter, nor carry to another hub.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Signed {
    pub(crate) author: PeerKey,
    /// Microseconds since 1970. Readers skip a line that is no later than its author's last.
    pub(crate) time: u64,
    pub(crate) text: String,
    #[serde(with = "serde_bytes")]
    signature: [u8; Signature::BYTE_SIZE],
}

impl Signed {
    pub(crate) fn new(secret: &SigningKey, hub: PeerKey, purpose: Purpose, text: &str) -> Self {
        let time = next_time();
        let text: String = text.chars().take(purpose.max_chars()).collect();
        let signature = secret.sign(&signed_bytes(hub, purpose, time, &text)).to_bytes();
        Self { author: PeerKey(secret.verifying_key().to_bytes()), time, text, signature }
    }

    pub(crate) fn is_genuine(&self, hub: PeerKey, purpose: Purpose) -> bool {
        let message = signed_bytes(hub, purpose, self.time, &self.text);
        self.fits(purpose)
            && VerifyingKey::from_bytes(&self.author.0)
                .and_then(|key| key.verify_strict(&message, &Signature::from_bytes(&self.signature)))
                .is_ok()
    }

    pub(crate) fn fits(&self, purpose: Purpose) -> bool {
        self.text.chars().count() <= purpose.max_chars()
    }
}

impl Purpose {
    fn max_chars(self) -> usize {
        match self {
            Self::Name => MAX_NAME_CHARS,
            Self::Chat => MAX_CHAT_CHARS,
        }
    }
}

/// Later at each call, so that a player is still heard whose clock is before 1970 or has been put back.
fn next_time() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    let micros = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    LAST.fetch_max(micros.min(1 << 63) as u64, Ordering::Relaxed);
    LAST.fetch_add(1, Ordering::Relaxed)
}

fn signed_bytes(hub: PeerKey, purpose: Purpose, time: u64, text: &str) -> Vec<u8> {
    [b"freehold lobby 1\0", &hub.0[..], &[purpose as u8], &time.to_be_bytes(), text.as_bytes()].concat()
}
