//! Keeping decks by name. None is replaced but by a caller that has seen it.

use std::collections::BTreeSet;

use freehold_store::{Tx, View};

use super::deck::Deck;
use super::library::Library;
use super::{DeckDraft, DeckRow, DeckView, Decks, DesignCount, ImportedDeck, Shelf};
use crate::Result;
use crate::cards::Reader;
use crate::error::DeckError;
use crate::home::{self, Home};
use crate::words::name_within;

pub(crate) const DECKS: &str = "decks";
const NAME_CHARS: usize = 100;
/// Room in a name for " (old 1000)".
const SUFFIX_CHARS: usize = 11;
/// And for " (other computer 1000)".
const RIVAL_SUFFIX_CHARS: usize = 22;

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

    /// `replaces` is the [version](DeckView::version) that was loaded, and is absent for a new deck.
    pub fn save_deck(&self, draft: &DeckDraft, replaces: Option<String>) -> Result<DeckView> {
        let name = valid_name(&draft.name)?;
        self.home.change(|tx| {
            let old = home::load::<Deck>(tx, DECKS, &key(&name))?;
            match (old.as_ref().map(Deck::version), replaces) {
                (Some(_), None) => return Err(DeckError::NameTaken(name).into()),
                (kept, loaded) if kept != loaded => return Err(DeckError::Changed(name).into()),
                _ => {}
            }
            let reader = Reader::new(tx, &self.home)?;
            let library = library_for(&reader, old.as_ref())?;
            let deck = Deck { name, ..Deck::new(draft, &library)? };
            let view = reader.deck_view(&deck, &library)?;
            keep(tx, &deck).map(|()| view)
        })
    }

    /// Saves a deck under its name. A different list that had the name is kept under another.
    pub fn import_deck(&self, draft: &DeckDraft) -> Result<ImportedDeck> {
        let name = valid_name(&draft.name)?;
        self.home.change(|tx| {
            let old = home::load::<Deck>(tx, DECKS, &key(&name))?;
            let reader = Reader::new(tx, &self.home)?;
            let library = reader.library()?;
            let game = draft.game.clone().or_else(|| old.as_ref()?.game.clone());
            let deck = Deck { name, game, ..Deck::new(draft, &library)? };
            let view = reader.deck_view(&deck, &library)?;
            let set_aside = |old: Deck| {
                let stem: String = old.name.chars().take(NAME_CHARS - SUFFIX_CHARS).collect();
                let later = (2..).map(|number| format!("{stem} (old {number})"));
                keep_apart(tx, old, std::iter::once(format!("{stem} (old)")).chain(later))
            };
            let old_name = old.filter(|old| old.contents() != deck.contents()).map(set_aside).transpose()?;
            keep(tx, &deck).map(|()| ImportedDeck { deck: view, old_name })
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
            keep(tx, &Deck { name: new_name, ..deck })
        })
    }

    /// Gives another home every deck, as it is saved.
    pub(crate) fn copy_to(&self, other: &Home) -> Result<()> {
        let decks = self.home.store().read(|view| view.list(DECKS))?;
        other.change(|tx| Ok(decks.iter().try_for_each(|(name, deck)| tx.put(DECKS, name, deck))?))
    }

    pub fn delete_deck(&self, name: &str) -> Result<()> {
        self.home.change(|tx| load(tx, name).and_then(|_| Ok(tx.delete(DECKS, &key(name)).map(drop)?)))
    }

    /// Looks at drafts that may have been made from the saved deck of this name, if there is one.
    pub(crate) fn with_shelf<T>(&self, name: &str, job: impl FnOnce(&Shelf<'_>) -> Result<T>) -> Result<T> {
        Reader::with(&self.home, |reader| {
            let library = library_for(reader, home::load(reader, DECKS, &key(name))?.as_ref())?;
            job(&Shelf { reader, library })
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
    let deck = Deck::new(&DeckDraft { main, ..DeckDraft::default() }, &Reader::new(tx, home)?.library()?)?;
    keep_apart(
        tx,
        deck,
        std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}"))),
    )
}

pub(crate) fn is_deck(value: &[u8]) -> bool {
    serde_json::from_slice::<Deck>(value).is_ok()
}

/// Keeps a deck that lost its name to a change made on another device, unless the two are the same list.
pub(crate) fn keep_rival(tx: &mut Tx<'_>, value: &[u8]) -> Result<()> {
    let Ok(deck) = serde_json::from_slice::<Deck>(value) else { return Ok(()) };
    let stem: String = deck.name.chars().take(NAME_CHARS - RIVAL_SUFFIX_CHARS).collect();
    let first = [deck.name.clone(), format!("{stem} (other computer)")];
    let later = (2..).map(|number| format!("{stem} (other computer {number})"));
    keep_apart(tx, deck, first.into_iter().chain(later)).map(drop)
}

/// Keeps a deck under the first of the names that is free, or that has this very list. Returns that name.
fn keep_apart(tx: &mut Tx<'_>, mut deck: Deck, names: impl Iterator<Item = String>) -> Result<String> {
    for name in names {
        deck.name = name;
        match home::load::<Deck>(tx, DECKS, &key(&deck.name))? {
            Some(other) if other.contents() == deck.contents() => return Ok(other.name),
            Some(_) => {}
            None => break,
        }
    }
    keep(tx, &deck).map(|()| deck.name)
}

impl Reader<'_> {
    /// The names of the decks that are short of any of these designs.
    pub(crate) fn decks_lacking(&self, designs: &BTreeSet<String>) -> Result<Vec<String>> {
        let (decks, mut names) = (home::load_all::<Deck>(self, DECKS)?, Vec::new());
        if decks.is_empty() || designs.is_empty() {
            return Ok(names);
        }
        let library = self.library()?;
        let known = designs.iter().filter_map(|design| library.designs.get(design));
        let likenesses: BTreeSet<_> = known.map(|design| design.likeness()).collect();
        for deck in &decks {
            let deck = self.deck_view(deck, &library)?;
            let is_one = |row: &DeckRow| designs.contains(&row.design) || likenesses.contains(&row.likeness);
            if deck.rows().any(|row| row.lacking > 0 && is_one(row)) {
                names.push(deck.name);
            }
        }
        Ok(names)
    }
}

/// A saved deck may name a design that only it still remembers.
fn library_for(reader: &Reader<'_>, saved: Option<&Deck>) -> Result<Library> {
    let mut library = reader.library()?;
    for row in saved.into_iter().flat_map(Deck::rows) {
        library.designs.insert(row.design.clone(), reader.design_in(row)?);
    }
    Ok(library)
}

fn keep(tx: &mut Tx<'_>, deck: &Deck) -> Result<()> {
    home::keep(tx, DECKS, &key(&deck.name), deck)
}

fn load(view: &View<'_>, name: &str) -> Result<Deck> {
    home::load(view, DECKS, &key(name))?.ok_or_else(|| DeckError::Unknown(name.to_owned()).into())
}

fn key(name: &str) -> Vec<u8> {
    name.trim().to_lowercase().into_bytes()
}

fn valid_name(name: &str) -> Result<String> {
    Ok(name_within(name, NAME_CHARS).ok_or(DeckError::NameLength { most: NAME_CHARS })?)
}
