//! What the network features keep in the home. The signatures stand ahead of the store.
#![allow(unused_variables, dead_code)]

use std::collections::{BTreeMap, BTreeSet};

use ed25519_dalek::SigningKey;
use freehold_ledger::CardId;
use freehold_net::{PeerKey, Ticket};
use serde::{Deserialize, Serialize};

use super::OnlineSettings;
use crate::wallet::CardView;
use crate::{Node, Result, refuse};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Contact {
    /// Absent for someone who is only blocked.
    pub(super) name: Option<String>,
    pub(super) ticket: Option<Ticket>,
    pub(super) blocked: bool,
}

impl Contact {
    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
    }
}

pub(super) type TradeStates = Vec<()>;

impl Node {
    pub fn online_settings(&self) -> Result<OnlineSettings> {
        refuse!("Not built yet.")
    }
    pub(super) fn save_settings(&self, settings: &OnlineSettings) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub(super) fn last_port(&self) -> Result<Option<u16>> {
        refuse!("Not built yet.")
    }
    pub(super) fn save_last_port(&self, port: u16) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub(super) fn contacts(&self) -> Result<BTreeMap<PeerKey, Contact>> {
        refuse!("Not built yet.")
    }
    pub(super) fn change_contact(&self, key: PeerKey, change: impl FnOnce(&mut Contact)) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub(super) fn ledger_revision(&self) -> Result<u64> {
        refuse!("Not built yet.")
    }
    pub(super) fn trades_by_partner(&self) -> Result<BTreeMap<PeerKey, TradeStates>> {
        refuse!("Not built yet.")
    }
    pub(super) fn known_cards(&self, cards: &BTreeSet<CardId>) -> Result<Vec<CardView>> {
        refuse!("Not built yet.")
    }
    pub(super) fn identity(&self) -> &SigningKey {
        unreachable!("no node can be made yet")
    }
    pub(super) fn own_key(&self) -> PeerKey {
        PeerKey(self.identity().verifying_key().to_bytes())
    }
}
