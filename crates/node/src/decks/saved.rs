//! Keeping decks, and measuring them against what the player owns today.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::{CardId, Design, Id};
use freehold_store::{Tx, View};
use serde::{Deserialize, Serialize};

use super::library::Library;
use super::{DeckDraft, DeckRow, DeckView, Decks, DesignCount};
use crate::Result;
use crate::cards::Reader;
use crate::error::DeckError;
use crate::home::{self, Home};
use crate::words::listed;

const DECKS: &str = "decks";
const NAME_CHARS: usize = 100;
const CARDS: u64 = 100_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Deck {
    name: String,
    main: Vec<Row>,
    side: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    design: String,
    /// A revision that has the design, in case an erratum removes it.
    revision: Id,
    count: u32,
    /// How many of them the player had when the deck was saved.
    owned: u32,
}

impl Decks {
    pub fn decks(&self) -> Result<Vec<DeckView>> {
        Reader::with(&self.home, |reader| {
            let library = reader.library()?;
            home::load_all(reader, DECKS)?.iter().map(|deck| reader.deck_view(deck, &library)).collect()
        })
    }

    pub fn deck(&self, name: &str) -> Result<DeckView> {
        Reader::with(&self.home, |reader| reader.deck_view(&load(reader, name)?, &reader.library()?))
    }

    /// Replaces any deck of the same name.
    pub fn save_deck(&self, draft: &DeckDraft) -> Result<DeckView> {
        let name = valid_name(&draft.name)?;
        self.home.change(|tx| {
            let reader = Reader::new(tx, &self.home)?;
            let mut library = reader.library()?;
            // The deck being replaced may name a design that only it still remembers.
            for row in home::load::<Deck>(tx, DECKS, &key(&name))?.iter().flat_map(Deck::rows) {
                library.designs.insert(row.design.clone(), reader.design_since(&row.revision, row.own_id())?);
            }
            let deck = Deck { name, ..Deck::new(draft, &library)? };
            let view = reader.deck_view(&deck, &library)?;
            home::keep(tx, DECKS, &key(&deck.name), &deck).map(|()| view)
        })
    }

    pub fn rename_deck(&self, name: &str, new_name: &str) -> Result<()> {
        let new_name = valid_name(new_name)?;
        self.home.change(|tx| {
            let deck = load(tx, name)?;
            tx.delete(DECKS, &key(name))?;
            if tx.get(DECKS, &key(&new_name))?.is_some() {
                return Err(DeckError::NameTaken(new_name).into());
            }
            home::keep(tx, DECKS, &key(&new_name), &Deck { name: new_name, ..deck })
        })
    }

    pub fn delete_deck(&self, name: &str) -> Result<()> {
        self.home.change(|tx| load(tx, name).and_then(|_| Ok(tx.delete(DECKS, &key(name)).map(drop)?)))
    }

    /// The current revision of a design, by the id that the views give it.
    pub(crate) fn design(&self, id: &str) -> Result<Design> {
        Reader::with(&self.home, |reader| Ok(reader.library()?.design(id)?.content().clone()))
    }

    /// One card of mine for each place in the main deck.
    pub(crate) fn deck_cards(&self, name: &str) -> Result<Vec<CardId>> {
        Reader::with(&self.home, |reader| {
            let (deck, library) = (load(reader, name)?, reader.library()?);
            let lacking = counted(&reader.deck_view(&deck, &library)?.main, |row| row.lacking);
            if !lacking.is_empty() {
                return Err(DeckError::Lacks { deck: deck.name, cards: lacking }.into());
            }
            let cards =
                deck.main.iter().flat_map(|row| library.copies(&row.design).iter().take(row.count as usize));
            Ok(cards.copied().collect())
        })
    }
}

/// Saves the contents of a starter pack, unless that deck is there already. Returns the deck's name.
pub(crate) fn save_starter<'d>(
    tx: &mut Tx<'_>,
    home: &Home,
    name: &str,
    designs: impl Iterator<Item = &'d str>,
) -> Result<String> {
    let main = designs.map(|design| DesignCount { design: design.to_owned(), count: 1 }).collect();
    let draft = DeckDraft { name: name.to_owned(), main, side: Vec::new() };
    let mut deck = Deck::new(&draft, &Reader::new(tx, home)?.library()?)?;
    let contents = |deck: &Deck| deck.rows().map(|row| (row.design.clone(), row.count)).collect::<Vec<_>>();
    for number in 2.. {
        match home::load::<Deck>(tx, DECKS, &key(&deck.name))? {
            Some(other) if contents(&other) == contents(&deck) => return Ok(other.name),
            Some(_) => deck.name = format!("{name} {number}"),
            None => break,
        }
    }
    home::keep(tx, DECKS, &key(&deck.name), &deck).map(|()| deck.name)
}

impl Deck {
    pub(super) fn new(draft: &DeckDraft, library: &Library) -> Result<Self> {
        if draft.main.iter().chain(&draft.side).map(|entry| u64::from(entry.count)).sum::<u64>() > CARDS {
            return Err(DeckError::TooLarge { most: CARDS }.into());
        }
        let mut stock = Stock::of(library);
        Ok(Self { name: draft.name.clone(), main: stock.rows(&draft.main)?, side: stock.rows(&draft.side)? })
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.main.iter().chain(&self.side)
    }
}

impl Row {
    fn own_id(&self) -> &str {
        self.design.split_once(':').map_or("", |(_, id)| id)
    }
}

/// Shares out my copies, so that the sideboard gets only what the main deck leaves.
struct Stock<'a> {
    library: &'a Library,
    taken: BTreeMap<String, u32>,
}

impl<'a> Stock<'a> {
    fn of(library: &'a Library) -> Self {
        Self { library, taken: BTreeMap::new() }
    }

    fn take(&mut self, design: &str, count: u32) -> u32 {
        let taken = self.taken.entry(design.to_owned()).or_default();
        let given = count.min(self.library.owned(design) - *taken);
        *taken += given;
        given
    }

    /// One row for each design, in the order of its set.
    fn rows(&mut self, entries: &[DesignCount]) -> Result<Vec<Row>> {
        let mut rows = BTreeMap::new();
        for DesignCount { design, count } in entries.iter().filter(|entry| entry.count > 0) {
            let known = self.library.design(design)?;
            let empty = || Row { design: design.clone(), revision: known.set.record, count: 0, owned: 0 };
            let row = rows.entry((known.set.id, known.place, design)).or_insert_with(empty);
            row.count += count;
            row.owned += self.take(design, *count);
        }
        Ok(rows.into_values().collect())
    }
}

impl Reader<'_> {
    /// The names of the decks that are short of any of these designs.
    pub(crate) fn decks_lacking(&self, designs: &BTreeSet<String>) -> Result<Vec<String>> {
        let mut decks: Vec<Deck> = home::load_all(self, DECKS)?;
        decks.retain(|deck| deck.rows().any(|row| designs.contains(&row.design)));
        if !decks.is_empty() {
            let library = self.library()?;
            decks.retain(|deck| {
                let mut stock = Stock::of(&library);
                deck.rows().any(|row| {
                    stock.take(&row.design, row.count) < row.count && designs.contains(&row.design)
                })
            });
        }
        Ok(decks.into_iter().map(|deck| deck.name).collect())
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
            size: main.iter().map(|row| row.count).sum(),
            lacking: all().map(|row| row.lacking).sum(),
            problem: (!sentences.is_empty()).then(|| sentences.join(" ")),
            main,
            side,
        })
    }

    fn deck_row(&self, row: &Row, stock: &mut Stock<'_>) -> Result<DeckRow> {
        let (design, owned) =
            (self.design_since(&row.revision, row.own_id())?, stock.take(&row.design, row.count));
        Ok(DeckRow {
            design: row.design.clone(),
            set: design.set.id.to_string(),
            face: design.face(),
            issuer: self.person(&design.set.issuer)?,
            count: row.count,
            lacking: row.count - owned,
            lost: row.owned.saturating_sub(owned),
        })
    }
}

fn counted<'r>(rows: impl IntoIterator<Item = &'r DeckRow>, count: fn(&DeckRow) -> u32) -> Vec<String> {
    rows.into_iter()
        .filter(|row| count(row) > 0)
        .map(|row| format!("{} × {}", count(row), row.face.name))
        .collect()
}

fn load(view: &View<'_>, name: &str) -> Result<Deck> {
    home::load(view, DECKS, &key(name))?.ok_or_else(|| DeckError::Unknown(name.to_owned()).into())
}

fn key(name: &str) -> Vec<u8> {
    name.trim().to_lowercase().into_bytes()
}

fn valid_name(name: &str) -> Result<String> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > NAME_CHARS {
        return Err(DeckError::NameLength { most: NAME_CHARS }.into());
    }
    Ok(name.to_owned())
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
