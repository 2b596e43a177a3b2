//! Publishing sets and answering requests for packs.

mod giving;
mod grants;
mod minting;
mod press;
mod preview;
mod prizes;
mod publish;
mod terms;
#[cfg(test)]
mod tests;
mod trust;
mod views;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use parking_lot::Mutex;
use uuid::Uuid;

pub(crate) use giving::{Gift, Giving, NOTE_CHARS, PACKS_IN_A_GIFT};
pub(crate) use grants::{Claim, Grant};
pub use preview::{PublishingPreview, SetChanges};
pub(crate) use terms::hash_of_code;
pub use views::*;

use crate::cards::{OpenedPack, Person, SetView};
use crate::home::Home;

commands! {
    Issuer {
        sets() -> Vec<SetView>;
        open_pack(&set: String, starter: Option<String>) -> OpenedPack;
        issuers() -> Vec<IssuerView>;
        set_trust(&issuer: String, trusted: bool) -> Person;
        preview_publishing(&folder: PathBuf) -> PublishingPreview;
        publish_as_seen(&folder: PathBuf, &seen: String) -> Publication;
        save_set(&set: String, &path: PathBuf) -> ();
        issued_sets() -> Vec<IssuedSet>;
        make_codes(&set: String, count: u32, packs: Option<u32>) -> Vec<String>;
        answer_request_file(&request: PathBuf, &path: PathBuf) -> u32;
    }
}

/// This home as an issuer: of the sets that its player publishes, and through its press of the built-in ones.
#[derive(Clone)]
pub struct Issuer {
    home: Home,
    /// The printing whose built-in sets this process has brought up to date.
    published_printing: Arc<Mutex<Option<Uuid>>>,
    /// The built-in packs that strangers have had from this process.
    pub(crate) packs_for_strangers: Arc<AtomicU32>,
}

impl Issuer {
    pub(crate) fn new(home: &Home) -> Self {
        Self { home: home.clone(), published_printing: Arc::default(), packs_for_strangers: Arc::default() }
    }
}
