//! Saved decks.

mod deck;
mod library;
mod lists;
mod saved;
mod views;

use std::path::PathBuf;

pub use freehold_formats::SkippedLine;
pub use lists::read_against_folder;
pub(crate) use saved::save_starter;
pub use views::*;

use crate::home::Home;

commands! {
    Decks {
        decks() -> Vec<DeckView>;
        deck(&name: String) -> DeckView;
        save_deck(&draft: DeckDraft, replaces: Option<String>) -> DeckView;
        rename_deck(&name: String, &new_name: String) -> ();
        delete_deck(&name: String) -> ();
        read_deck_text(&text: String) -> DeckReading;
        read_deck_file(&path: PathBuf) -> DeckReading;
        export_deck(&name: String, format: DeckExportFormat) -> String;
        save_deck_file(&name: String, format: DeckExportFormat, &path: PathBuf) -> ();
    }
}

/// The player's saved decks.
#[derive(Clone)]
pub struct Decks {
    home: Home,
}

impl Decks {
    pub(crate) fn new(home: &Home) -> Self {
        Self { home: home.clone() }
    }
}
