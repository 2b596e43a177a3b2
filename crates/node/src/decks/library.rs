//! Every design that a deck could name, and my copies of each.

use std::collections::BTreeMap;

use freehold_ledger::CardId;

use crate::Result;
use crate::cards::{KnownDesign, Reader};
use crate::error::DeckError;

pub(crate) struct Library {
    /// By the ids that the views give them.
    pub(super) designs: BTreeMap<String, KnownDesign>,
    copies: BTreeMap<String, Vec<CardId>>,
}

impl Library {
    pub(crate) fn design(&self, id: &str) -> Result<&KnownDesign> {
        self.designs.get(id).ok_or(DeckError::UnknownDesign.into())
    }

    /// Final copies come first, since an opponent's ledger is the least likely to dispute them.
    pub(super) fn copies(&self, design: &str) -> &[CardId] {
        self.copies.get(design).map_or(&[], Vec::as_slice)
    }

    pub(super) fn owned(&self, design: &str) -> u32 {
        self.copies(design).len() as u32
    }
}

impl Reader<'_> {
    pub(crate) fn library(&self) -> Result<Library> {
        let mut library = Library { designs: BTreeMap::new(), copies: BTreeMap::new() };
        for set in self.known_sets()? {
            library.designs.extend(set.all().map(|design| (design.id(), design)));
        }
        let mut cards = self.cards_of(&self.me)?;
        cards.sort_by_key(|card| (!card.is_final, card.locked_by.is_some()));
        for card in cards {
            let design = self.design_of(&card)?;
            let id = design.id();
            library.copies.entry(id.clone()).or_default().push(card.id);
            library.designs.entry(id).or_insert(design);
        }
        Ok(library)
    }
}
