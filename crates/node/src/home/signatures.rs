//! The signatures of the wallet, ahead of the store that it is built on.
#![allow(unused_variables, dead_code)]

use std::path::{Path, PathBuf};

use crate::{Node, Result, decks::*, home::*, issuer::*, refuse, wallet::*};

pub fn default_folder() -> Result<PathBuf> {
    refuse!("Not built yet.")
}
pub fn exists(folder: &Path) -> bool {
    false
}

impl Node {
    pub fn whoami(&self) -> Result<Whoami> {
        refuse!("Not built yet.")
    }
    pub fn change_profile(&self, change: &ProfileChange) -> Result<Whoami> {
        refuse!("Not built yet.")
    }
    pub fn change_passphrase(&self, old: &str, new: &str) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn backup(&self, path: &Path) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn confirm_restore(&self) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn check(&self) -> Result<HomeCheck> {
        refuse!("Not built yet.")
    }
    pub fn sets(&self) -> Result<Vec<SetView>> {
        refuse!("Not built yet.")
    }
    pub fn set_designs(&self, set: &str) -> Result<Vec<DesignStack>> {
        refuse!("Not built yet.")
    }
    pub fn open_pack(&self, set: &str, starter: Option<String>) -> Result<OpenedPack> {
        refuse!("Not built yet.")
    }
    pub fn save_pack_request(
        &self,
        set: &str,
        starter: Option<String>,
        code: Option<String>,
        path: &Path,
    ) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn collection(&self, owner: Option<String>) -> Result<Collection> {
        refuse!("Not built yet.")
    }
    pub fn save_collection_csv(&self, path: &Path) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn image(&self, hash: &str) -> Result<Vec<u8>> {
        refuse!("Not built yet.")
    }
    pub fn people(&self) -> Result<Vec<Person>> {
        refuse!("Not built yet.")
    }
    pub fn my_trades(&self) -> Result<Vec<TradeView>> {
        refuse!("Not built yet.")
    }
    pub fn trade(&self, trade: &str) -> Result<TradeView> {
        refuse!("Not built yet.")
    }
    pub fn offer_risks(&self, draft: &OfferDraft) -> Result<TradeRisks> {
        refuse!("Not built yet.")
    }
    pub fn offer(&self, draft: &OfferDraft) -> Result<TradeView> {
        refuse!("Not built yet.")
    }
    pub fn accept(&self, trade: &str, despite_warnings: bool) -> Result<TradeView> {
        refuse!("Not built yet.")
    }
    pub fn decline(&self, trade: &str) -> Result<TradeView> {
        refuse!("Not built yet.")
    }
    pub fn withdraw(&self, trade: &str) -> Result<TradeView> {
        refuse!("Not built yet.")
    }
    pub fn save_trade(&self, trade: &str, path: &Path) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn import_file(&self, path: &Path) -> Result<ImportReport> {
        refuse!("Not built yet.")
    }
    pub fn export_file(&self, card: Option<String>, path: &Path) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn notices(&self) -> Result<Vec<Notice>> {
        refuse!("Not built yet.")
    }
    pub fn mark_notices_read(&self) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn audit(&self, card: &str) -> Result<Audit> {
        refuse!("Not built yet.")
    }
    pub fn issuers(&self) -> Result<Vec<IssuerView>> {
        refuse!("Not built yet.")
    }
    pub fn set_trust(&self, issuer: &str, trusted: bool) -> Result<crate::wallet::Person> {
        refuse!("Not built yet.")
    }
    pub fn publish(&self, folder: &Path) -> Result<Publication> {
        refuse!("Not built yet.")
    }
    pub fn save_set(&self, set: &str, path: &Path) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn issued_sets(&self) -> Result<Vec<IssuedSet>> {
        refuse!("Not built yet.")
    }
    pub fn make_codes(&self, set: &str, count: u32) -> Result<Vec<String>> {
        refuse!("Not built yet.")
    }
    pub fn answer_request_file(&self, request: &Path, path: &Path) -> Result<u32> {
        refuse!("Not built yet.")
    }
    pub fn decks(&self) -> Result<Vec<DeckView>> {
        refuse!("Not built yet.")
    }
    pub fn deck(&self, name: &str) -> Result<DeckView> {
        refuse!("Not built yet.")
    }
    pub fn save_deck(&self, draft: &DeckDraft) -> Result<DeckView> {
        refuse!("Not built yet.")
    }
    pub fn rename_deck(&self, name: &str, new_name: &str) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn delete_deck(&self, name: &str) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn read_deck_text(&self, text: &str) -> Result<DeckReading> {
        refuse!("Not built yet.")
    }
    pub fn read_deck_file(&self, path: &Path) -> Result<DeckReading> {
        refuse!("Not built yet.")
    }
    pub fn export_deck(&self, name: &str, format: DeckExportFormat) -> Result<String> {
        refuse!("Not built yet.")
    }
    pub fn save_deck_file(&self, name: &str, format: DeckExportFormat, path: &Path) -> Result<()> {
        refuse!("Not built yet.")
    }
    pub fn create(folder: &Path, name: &str, passphrase: &str) -> Result<Self> {
        refuse!("Not built yet.")
    }
    pub fn unlock(folder: &Path, passphrase: &str) -> Result<Self> {
        refuse!("Not built yet.")
    }
    pub fn restore(folder: &Path, backup: &Path, passphrase: &str) -> Result<Self> {
        refuse!("Not built yet.")
    }
    pub fn trade_bundle(&self, trade: &str) -> Result<Vec<u8>> {
        refuse!("Not built yet.")
    }
    pub fn import_bytes(&self, bundle: &[u8]) -> Result<ImportReport> {
        refuse!("Not built yet.")
    }
    pub fn after_merge(&self) -> Result<ImportReport> {
        refuse!("Not built yet.")
    }
    pub fn pack_request(&self, set: &str, starter: Option<&str>, code: Option<&str>) -> Result<Vec<u8>> {
        refuse!("Not built yet.")
    }
    pub fn answer_requests(&self, request: &[u8]) -> Result<Vec<u8>> {
        refuse!("Not built yet.")
    }
}
