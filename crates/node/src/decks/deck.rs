//! A deck as it is kept, and how it measures against what the player owns today.

use std::collections::BTreeMap;

use freehold_ledger::Id;
use serde::{Deserialize, Serialize};

use super::library::{Library, Stock};
use super::{DeckDraft, DeckGame, DeckRow, DeckView, DesignCount};
use crate::Result;
use crate::cards::{KnownDesign, Reader};
use crate::error::DeckError;
use crate::words::listed;

const CARDS: u64 = 100_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Deck {
    pub(super) name: String,
    pub(super) main: Vec<Row>,
    pub(super) side: Vec<Row>,
    pub(super) game: Option<DeckGame>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) design: String,
    /// A revision that has the design, in case an erratum removes it.
    revision: Id,
    pub(super) count: u32,
    /// How many of them the player had when the deck was saved.
    owned: u32,
}

impl Deck {
    /// The sideboard gets only the copies that the main deck leaves.
    pub(super) fn new(draft: &DeckDraft, library: &Library) -> Result<Self> {
        if draft.main.iter().chain(&draft.side).map(|entry| u64::from(entry.count)).sum::<u64>() > CARDS {
            return Err(DeckError::TooLarge { most: CARDS }.into());
        }
        let mut stock = Stock::of(library);
        let (main, side) = (rows(&draft.main, &mut stock)?, rows(&draft.side, &mut stock)?);
        Ok(Self { name: draft.name.clone(), main, side, game: draft.game.clone() })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.main.iter().chain(&self.side)
    }

    /// The main deck and the sideboard, as counts of designs.
    pub(super) fn contents(&self) -> [BTreeMap<&str, u32>; 2] {
        [&self.main, &self.side].map(|rows| rows.iter().map(|row| (row.design.as_str(), row.count)).collect())
    }

    pub(super) fn version(&self) -> String {
        let chosen =
            postcard::to_stdvec(&(self.contents(), &self.game)).expect("a deck holds only plain data");
        Id::of(&chosen).to_string()
    }
}

impl Row {
    fn own_id(&self) -> &str {
        self.design.split_once(':').map_or("", |(_, id)| id)
    }
}

/// One row for each design, in the order of its set.
fn rows(entries: &[DesignCount], stock: &mut Stock<'_>) -> Result<Vec<Row>> {
    let mut rows = BTreeMap::new();
    for DesignCount { design, count } in entries.iter().filter(|entry| entry.count > 0) {
        let known = stock.library.design(design)?;
        let empty = || Row { design: design.clone(), revision: known.set.record, count: 0, owned: 0 };
        let row = rows.entry((known.set.id, known.place, design)).or_insert_with(empty);
        row.count += count;
        row.owned += stock.take(known, *count).len() as u32;
    }
    Ok(rows.into_values().collect())
}

impl Reader<'_> {
    pub(super) fn design_in(&self, row: &Row) -> Result<KnownDesign> {
        self.design_since(&row.revision, row.own_id())
    }

    pub(super) fn deck_view(&self, deck: &Deck, library: &Library) -> Result<DeckView> {
        let mut stock = Stock::of(library);
        let mut view =
            |rows: &[Row]| rows.iter().map(|row| self.deck_row(row, &mut stock)).collect::<Result<Vec<_>>>();
        let (main, side) = (view(&deck.main)?, view(&deck.side)?);
        let all = || main.iter().chain(&side);
        let (lost, absent) = (counted(all(), |row| row.lost), counted(all(), |row| row.lacking - row.lost));
        let sentences =
            [("It has lost", lost), ("You lack", absent)].into_iter().filter(|(_, cards)| !cards.is_empty());
        let sentences: Vec<_> =
            sentences.map(|(words, cards)| format!("{words} {}.", listed(&cards, "and"))).collect();
        Ok(DeckView {
            name: deck.name.clone(),
            version: deck.version(),
            game: deck.game.clone(),
            size: main.iter().map(|row| row.count).sum(),
            lacking: all().map(|row| row.lacking).sum(),
            problem: (!sentences.is_empty()).then(|| sentences.join(" ")),
            main,
            side,
        })
    }

    fn deck_row(&self, row: &Row, stock: &mut Stock<'_>) -> Result<DeckRow> {
        let design = self.design_in(row)?;
        let owned = stock.take(&design, row.count).len() as u32;
        Ok(DeckRow {
            design: row.design.clone(),
            likeness: design.likeness(),
            set: design.set.id.to_string(),
            face: design.face(),
            issuer: self.person(&design.set.issuer)?,
            count: row.count,
            lacking: row.count - owned,
            lost: row.owned.saturating_sub(owned),
        })
    }
}

pub(super) fn counted<'r>(
    rows: impl IntoIterator<Item = &'r DeckRow>,
    count: fn(&DeckRow) -> u32,
) -> Vec<String> {
    rows.into_iter()
        .filter(|row| count(row) > 0)
        .map(|row| format!("{} × {}", count(row), row.face.name))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_saved_by_the_first_version_still_reads() {
        let id = "ab".repeat(32);
        let row = format!(r#"{{"design":"{id}:a:b","revision":"{id}","count":3,"owned":2}}"#);
        let deck: Deck =
            serde_json::from_str(&format!(r#"{{"name":"Oxen","main":[{row}],"side":[]}}"#)).unwrap();
        let row = &deck.main[0];
        assert_eq!((deck.name.as_str(), row.own_id(), row.count, row.owned), ("Oxen", "a:b", 3, 2));
    }
}
