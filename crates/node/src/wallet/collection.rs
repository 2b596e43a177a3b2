//! One person's cards.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use freehold_ledger::{Id, Key};
use freehold_store::Card;

use super::{CardCopy, Collection, DesignStack, Reader, SetProgress, Wallet};
use crate::Result;
use crate::cards::{KnownDesign, KnownSet};

const CSV_COLUMNS: &[&str] =
    &["name", "set", "edition", "rarity", "serial", "issuer", "trusted", "final", "id", "issuer key"];

/// The copies of each design of one set, by the design's own id.
type Copies = BTreeMap<String, Vec<Card>>;

impl Wallet {
    /// The cards of `owner`, given by key or name, or else my own.
    pub fn collection(&self, owner: Option<String>) -> Result<Collection> {
        Reader::with(&self.home, |reader| {
            reader.collection(&owner.map_or(Ok(reader.me), |owner| reader.find_key(&owner))?)
        })
    }

    /// Every design of a set, with my copies.
    pub fn set_designs(&self, set: &str) -> Result<Vec<DesignStack>> {
        Reader::with(&self.home, |reader| {
            let set = reader.find_set(set, |_| true)?;
            let copies = reader.cards_by_set(&reader.me)?.remove(&set.id).map(|(_, copies)| copies);
            reader.stacks(&set, copies.unwrap_or_default())
        })
    }

    /// Writes one row for each of my cards.
    pub fn save_collection_csv(&self, path: &Path) -> Result<()> {
        let yes_or_no = |holds: bool| if holds { "yes" } else { "no" }.to_owned();
        let csv = Reader::with(&self.home, |reader| {
            let collection = reader.collection(&reader.me)?;
            let editions: BTreeMap<_, _> =
                reader.known_sets()?.iter().map(|set| (set.id.to_string(), set.edition.clone())).collect();
            let rows = collection.copies().map(|(set, stack, copy)| {
                vec![
                    stack.face.name.clone(),
                    set.name.clone(),
                    editions.get(&set.id).cloned().unwrap_or_default(),
                    stack.face.rarity.clone(),
                    copy.serial.to_string(),
                    set.issuer.name.clone(),
                    yes_or_no(set.issuer.trusted),
                    yes_or_no(copy.pending.is_none()),
                    copy.id.clone(),
                    set.issuer.key.clone(),
                ]
            });
            Ok(freehold_formats::collection_csv(CSV_COLUMNS, rows))
        })?;
        self.home.destination(path)?.write(csv.as_bytes())
    }
}

impl Reader<'_> {
    fn collection(&self, owner: &Key) -> Result<Collection> {
        let mut by_set: Vec<_> = self.cards_by_set(owner)?.into_values().collect();
        by_set.sort_by_cached_key(|(set, _)| (set.name.to_lowercase(), !self.home.holds(&set.issuer)));
        let by_set = by_set.into_iter().map(|(set, copies)| Ok((self.stacks(&set, copies)?, set)));
        let by_set = by_set.collect::<Result<Vec<_>>>()?;
        let held = by_set.iter().flat_map(|(stacks, _)| stacks).filter(|stack| !stack.copies.is_empty());
        let held: HashSet<_> = held.map(|stack| stack.likeness.clone()).collect();
        let mut listed = held.clone();
        let mut collection = Collection { owner: self.person(owner)?, sets: Vec::new(), stacks: Vec::new() };
        for (mut stacks, set) in by_set {
            let owned = stacks.iter().filter(|stack| held.contains(&stack.likeness)).count() as u32;
            let (id, name, designs) = (set.id.to_string(), set.name.clone(), stacks.len() as u32);
            collection.sets.push(SetProgress { id, name, issuer: self.person(&set.issuer)?, owned, designs });
            stacks.retain(|stack| !stack.copies.is_empty() || listed.insert(stack.likeness.clone()));
            collection.stacks.extend(stacks);
        }
        Ok(collection)
    }

    fn cards_by_set(&self, owner: &Key) -> Result<BTreeMap<Id, (Rc<KnownSet>, Copies)>> {
        let mut by_set = BTreeMap::new();
        for card in self.cards_of(owner)? {
            let set = self.current_set(&card.set)?;
            let (_, copies) = by_set.entry(set.id).or_insert_with(|| (set, Copies::new()));
            copies.entry(card.design.clone()).or_default().push(card);
        }
        Ok(by_set)
    }

    /// The set's designs in order, and then any that its issuer has removed but `copies` still has.
    fn stacks(&self, set: &Rc<KnownSet>, mut copies: Copies) -> Result<Vec<DesignStack>> {
        let mut stacks = Vec::new();
        for design in set.all() {
            stacks.push(self.stack(&design, copies.remove(&design.content().id).unwrap_or_default())?);
        }
        for cards in copies.into_values() {
            stacks.push(self.stack(&self.design_of(&cards[0])?, cards)?);
        }
        Ok(stacks)
    }

    fn stack(&self, design: &KnownDesign, mut cards: Vec<Card>) -> Result<DesignStack> {
        cards.sort_by_key(|card| (card.serial, card.id));
        let copies = cards.iter().map(|card| {
            Ok(CardCopy {
                id: card.id.to_string(),
                serial: card.serial,
                pending: self.card_pending(card)?,
                locked_by: card.locked_by.map(|offer| offer.to_string()),
            })
        });
        let copies = copies.collect::<Result<_>>()?;
        Ok(DesignStack {
            design: design.id(),
            likeness: design.likeness(),
            set: design.set.id.to_string(),
            face: design.face(),
            copies,
        })
    }
}
