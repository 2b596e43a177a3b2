//! Cards as a match needs them: who owns each, and what it says today.

use freehold_formats::Face;
use freehold_ledger::{CardId, Design, Key};
use freehold_store::{Card, Selection};

use super::exchange::take_in;
use super::{Reader, Wallet};
use crate::Result;

#[derive(Clone, Debug)]
pub(crate) struct HeldCard {
    pub(crate) card: CardId,
    /// None if it is burnt.
    pub(crate) owner: Option<Key>,
    pub(crate) issuer: Key,
    pub(crate) design_id: String,
    pub(crate) design: Design,
    pub(crate) face: Face,
    /// The name of the game that its set was published for.
    pub(crate) game: Option<String>,
}

impl Wallet {
    pub(crate) fn my_cards(&self) -> Result<Vec<HeldCard>> {
        Reader::with(&self.home, |reader| {
            reader.cards_of(&reader.me)?.iter().map(|card| reader.held(card)).collect()
        })
    }

    pub(crate) fn held_cards(&self, cards: &[CardId]) -> Result<Vec<HeldCard>> {
        Reader::with(&self.home, |reader| reader.all_held(cards))
    }

    /// A bundle from which a stranger can judge who owns these cards.
    pub(crate) fn provenance(&self, cards: &[CardId]) -> Result<Vec<u8>> {
        self.home.bundle(&Selection { cards: cards.to_vec(), ..Selection::default() })
    }

    /// Checks every signature in a stranger's bundle, and judges its cards with all that this home knows.
    pub(crate) fn verify_cards(&self, bundle: &[u8], cards: &[CardId]) -> Result<Vec<HeldCard>> {
        self.home.change(|tx| {
            take_in(tx, &self.home, bundle, |_| ())?;
            Reader::new(tx, &self.home)?.all_held(cards)
        })
    }
}

impl Reader<'_> {
    fn all_held(&self, cards: &[CardId]) -> Result<Vec<HeldCard>> {
        cards.iter().map(|card| self.held(&self.known_card(card)?)).collect()
    }

    fn held(&self, card: &Card) -> Result<HeldCard> {
        let design = self.design_of(card)?;
        Ok(HeldCard {
            card: card.id,
            owner: card.owner,
            issuer: card.issuer,
            design_id: design.id(),
            design: design.content().clone(),
            face: design.face(),
            game: design.set.game.clone(),
        })
    }
}
