//! What a front end is told about issuers, this home among them.

use serde::Serialize;
use ts_rs::TS;

use super::PublishingPreview;
use crate::cards::{Person, SetView};

#[derive(Clone, Debug, Serialize, TS)]
pub struct IssuerView {
    pub person: Person,
    pub icon: Option<String>,
    pub address: Option<String>,
    /// This home holds the key, and always trusts it.
    pub local: bool,
    pub sets: Vec<String>,
    /// How many of their cards I own.
    pub my_cards: u32,
    /// What the ledger proves against them, in plain words.
    pub faults: Vec<String>,
}

/// The result of publishing a folder.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Publication {
    pub set: SetView,
    /// What it changed.
    pub preview: PublishingPreview,
}

/// A set of mine, and how much of it has gone out.
#[derive(Clone, Debug, Serialize, TS)]
pub struct IssuedSet {
    pub set: SetView,
    pub boosters_issued: u32,
    pub unused_codes: u32,
}
