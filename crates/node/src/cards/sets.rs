//! Published sets and their designs, under names that outlast errata.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Deref;
use std::rc::Rc;

use freehold_formats::{Face, Look};
use freehold_ledger::{Contents, Design, Id, Key, Pack, Set, Slot};
use freehold_store::{Card, Published};
use freehold_table::Charter;
use uuid::Uuid;

use super::{PackKind, RarityWeight, Reader, SetView, SlotOdds, card_designs};
use crate::error::LookupError;
use crate::{Error, Result};

/// The name of a set's booster among its packs.
pub(crate) const BOOSTER: &str = "booster";
pub(crate) const COVER_FACES: usize = 3;

/// One revision of a set.
pub(crate) struct KnownSet {
    /// The same in every revision, and different for every issuer.
    pub(crate) id: Id,
    pub(crate) record: Id,
    pub(crate) issuer: Key,
    content: Set,
    look: Look,
    is_expansion: bool,
    places: HashMap<String, usize>,
}

#[derive(Clone)]
pub(crate) struct KnownDesign {
    pub(crate) set: Rc<KnownSet>,
    pub(crate) place: usize,
}

impl From<Published<Set>> for KnownSet {
    fn from(Published { id: record, publisher: issuer, content }: Published<Set>) -> Self {
        Self {
            id: Self::id_of(&issuer, &content.uuid),
            record,
            issuer,
            look: Look::from_stored(&content.look),
            is_expansion: Charter::in_look(&content.look).is_expansion,
            places: content.designs.iter().map(|design| design.id.clone()).zip(0..).collect(),
            content,
        }
    }
}

/// A UUID counts only together with its publisher's key, so the name alone can make it.
pub(crate) fn uuid_of(name: &str) -> Uuid {
    Uuid::new_v5(&Uuid::nil(), name.to_lowercase().as_bytes())
}

impl KnownSet {
    pub(crate) fn id_of(issuer: &Key, uuid: &uuid::Uuid) -> Id {
        Id::of(&[b"freehold set\0", &issuer.0[..], uuid.as_bytes()].concat())
    }

    /// Whether it is the set or an expansion of a built-in game, as a press issues it.
    pub(super) fn is_built_in(&self) -> bool {
        self.game.is_some()
            && self.ruleset.is_none()
            && (!self.is_expansion || crate::builtin::has_expansion(&self.name))
    }

    pub(crate) fn find(self: &Rc<Self>, design: &str) -> Option<KnownDesign> {
        self.places.get(design).map(|&place| KnownDesign { set: Rc::clone(self), place })
    }

    pub(crate) fn all(self: &Rc<Self>) -> impl Iterator<Item = KnownDesign> {
        (0..card_designs(self).len()).map(|place| KnownDesign { set: Rc::clone(self), place })
    }
}

impl Deref for KnownSet {
    type Target = Set;

    fn deref(&self) -> &Set {
        &self.content
    }
}

impl KnownDesign {
    /// The set's id and the design's own, with a colon between.
    pub(crate) fn id(&self) -> String {
        format!("{}:{}", self.set.id, self.content().id)
    }

    /// The same for designs that can stand in for each other: a built-in card, whichever press printed it.
    /// Any other design is like itself alone, or a stranger's copy could pass for it.
    pub(crate) fn likeness(&self) -> String {
        let Some(game) = self.set.game.as_ref().filter(|_| self.set.is_built_in()) else { return self.id() };
        // Every printing goes by the UUID of the first.
        let card = postcard::to_stdvec(&(uuid_of(&self.set.name), game, self.content()))
            .expect("a design holds only plain data");
        Id::of(&card).to_string()
    }

    pub(crate) fn content(&self) -> &Design {
        &self.set.designs[self.place]
    }

    pub(crate) fn face(&self) -> Face {
        let Design { name, rarity, text, values, image, .. } = self.content();
        self.set.look.face(name, rarity, text, values, image.map(|image| image.to_string()))
    }
}

impl Reader<'_> {
    /// The current revision of every set.
    pub(crate) fn known_sets(&self) -> Result<Vec<Rc<KnownSet>>> {
        self.sets()?.into_iter().map(|set| self.revisions.get(set.id, || Ok(Rc::new(set.into())))).collect()
    }

    pub(crate) fn revision(&self, record: &Id) -> Result<Rc<KnownSet>> {
        self.revisions
            .get(*record, || Ok(Rc::new(self.set(record)?.ok_or_else(|| unknown_set(record))?.into())))
    }

    /// The current revision of the set that `record` is a revision of.
    pub(crate) fn current_set(&self, record: &Id) -> Result<Rc<KnownSet>> {
        self.current_sets.get(*record, || {
            let newest = self.newest_set(record)?.ok_or_else(|| unknown_set(record))?;
            self.revisions.get(newest.id, || Ok(Rc::new(newest.into())))
        })
    }

    pub(crate) fn design_of(&self, card: &Card) -> Result<KnownDesign> {
        self.design_since(&card.set, &card.design)
    }

    /// A design with its errata or, if its issuer has since removed it, as `record` has it.
    pub(crate) fn design_since(&self, record: &Id, design: &str) -> Result<KnownDesign> {
        match self.current_set(record)?.find(design) {
            Some(current) => Ok(current),
            None => self.revision(record)?.find(design).ok_or_else(|| unknown_set(record)),
        }
    }

    pub(crate) fn set_view(&self, set: &Rc<KnownSet>) -> Result<SetView> {
        Ok(SetView {
            id: set.id.to_string(),
            name: set.name.clone(),
            edition: set.edition.clone(),
            revision: set.revision,
            issuer: self.person(&set.issuer)?,
            local: self.home.holds(&set.issuer),
            designs: card_designs(set).len() as u32,
            cover: cover(set),
            packs: set.packs.iter().map(|pack| pack_kind(set, pack)).collect(),
            needs_code: set.terms.needs_code,
            daily_allowance: set.terms.packs_per_day,
            print_run: set.pack(BOOSTER).and_then(|booster| booster.print_run),
        })
    }
}

fn unknown_set(record: &Id) -> Error {
    Error::from(LookupError::Revision(*record))
}

fn cover(set: &Rc<KnownSet>) -> Vec<Face> {
    let mut seen = HashMap::new();
    let samples = set.all().filter(|design| {
        let count = seen.entry(design.content().rarity.clone()).or_insert(0);
        *count += 1;
        *count <= COVER_FACES
    });
    let mut faces: Vec<_> = samples.map(|design| design.face()).collect();
    faces.sort_by_key(|face| Reverse(face.look.tier));
    faces.truncate(COVER_FACES);
    faces
}

fn pack_kind(set: &Rc<KnownSet>, pack: &Pack) -> PackKind {
    let odds = |Slot { count, weights }: &Slot| SlotOdds {
        count: *count,
        weights: weights
            .iter()
            .map(|(rarity, &weight)| RarityWeight { rarity: rarity.clone(), weight })
            .collect(),
    };
    let cards = pack.size() as u32;
    match &pack.contents {
        Contents::Booster(slots) => {
            PackKind { starter: None, cards, cover: None, odds: slots.iter().map(odds).collect() }
        }
        Contents::Starter(copies) => {
            let faces = copies.keys().filter_map(|design| set.find(design)).map(|design| design.face());
            let cover = faces.max_by_key(|face| face.look.tier);
            PackKind { starter: Some(pack.name.clone()), cards, cover, odds: Vec::new() }
        }
    }
}
