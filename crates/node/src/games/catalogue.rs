//! From a set folder to the designs and packs of a signed set.

use std::collections::BTreeMap;

use freehold_formats::{BoosterSlot, CardDesign, SetFolder, Starter};
use freehold_ledger::{Contents, Design, Id, Pack, Slot};

use crate::cards::BOOSTER;

pub(crate) fn catalogue(folder: &SetFolder) -> (Vec<Design>, Vec<Pack>) {
    let starters = folder.starters.iter().map(|deck| starter(deck, &folder.cards));
    (folder.cards.iter().map(design).collect(), booster(folder).into_iter().chain(starters).collect())
}

fn design(card: &CardDesign) -> Design {
    Design {
        id: card.id.clone(),
        name: card.name.clone(),
        rarity: card.rarity.clone(),
        text: card.text.clone(),
        values: card.values.clone(),
        image: card.image.as_deref().map(Id::of),
        script: card.script.clone(),
        print_run: None,
    }
}

fn booster(folder: &SetFolder) -> Option<Pack> {
    let slot =
        |BoosterSlot { count, weights }: &BoosterSlot| Slot { count: *count, weights: weights.clone() };
    (!folder.booster.is_empty()).then(|| Pack {
        name: BOOSTER.to_owned(),
        contents: Contents::Booster(folder.booster.iter().map(slot).collect()),
        print_run: folder.issue.print_run,
    })
}

fn starter(deck: &Starter, cards: &[CardDesign]) -> Pack {
    let mut copies = BTreeMap::new();
    for &index in &deck.cards {
        *copies.entry(cards[index].id.clone()).or_default() += 1;
    }
    Pack { name: deck.name.clone(), contents: Contents::Starter(copies), print_run: None }
}
