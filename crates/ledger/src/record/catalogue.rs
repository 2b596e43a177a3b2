//! What people publish in revisions: profiles, sets and rulesets.
//!
//! Among revisions of one thing by one publisher, the greatest `(revision, id)` is current.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::limits::{self, NAME_BYTES, SCRIPT_BYTES, TEXT_BYTES};
use crate::refusal::{at_most, require};
use crate::{DrawKey, Id, Refusal, bounded};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub time: u64,
    pub revision: u32,
    pub name: String,
    pub icon: Option<Id>,
    pub address: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruleset {
    pub time: u64,
    pub uuid: Uuid,
    pub revision: u32,
    pub name: String,
    /// Text by path. A path is a stranger's words, and must never reach a file system.
    pub files: BTreeMap<String, String>,
}

/// One revision of a set. A request names a revision, so an erratum cannot change what older packs drew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Set {
    pub time: u64,
    pub uuid: Uuid,
    pub revision: u32,
    pub name: String,
    pub edition: String,
    /// How to draw the faces. The ledger does not read it.
    pub look: String,
    /// The name of the game that the cards are for.
    pub game: Option<String>,
    pub ruleset: Option<Id>,
    pub draw_key: DrawKey,
    #[serde(deserialize_with = "bounded::list::<_, _, { limits::DESIGNS_PER_SET }>")]
    pub designs: Vec<Design>,
    #[serde(deserialize_with = "bounded::list::<_, _, { limits::PACKS_PER_SET }>")]
    pub packs: Vec<Pack>,
    pub terms: Conditions,
}

/// What the issuer says it asks of players. Only the issuer enforces it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    pub needs_code: bool,
    pub packs_per_day: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    /// Names the design in every revision of its set.
    pub id: String,
    pub name: String,
    pub rarity: String,
    pub text: String,
    pub values: BTreeMap<String, String>,
    pub image: Option<Id>,
    pub script: Option<String>,
    /// The highest serial number that a copy may bear.
    pub print_run: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    pub name: String,
    pub contents: Contents,
    /// How many such packs may ever be minted.
    pub print_run: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    Booster(#[serde(deserialize_with = "bounded::list::<_, _, { limits::CARDS_PER_PACK }>")] Vec<Slot>),
    /// Copies by design id.
    Starter(BTreeMap<String, u32>),
}

/// `count` cards, each of a rarity drawn by weight, and then any design of that rarity with equal chance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub count: u32,
    pub weights: BTreeMap<String, u32>,
}

impl Profile {
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        validate_name("The length of a player's name", &self.name)?;
        at_most("The length of an address", self.address.as_ref().map_or(0, String::len), TEXT_BYTES)
    }
}

impl Ruleset {
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        validate_name("The length of a game's name", &self.name)?;
        at_most("The number of files in a game", self.files.len(), limits::FILES_PER_RULESET)?;
        self.files.keys().try_for_each(|path| validate_name("The length of a file's path", path))
    }
}

impl Set {
    pub fn design(&self, id: &str) -> Option<&Design> {
        self.designs.iter().find(|design| design.id == id)
    }

    pub fn pack(&self, name: &str) -> Option<&Pack> {
        self.packs.iter().find(|pack| pack.name == name)
    }

    pub fn images(&self) -> impl Iterator<Item = Id> {
        self.designs.iter().filter_map(|design| design.image)
    }

    pub(super) fn validate(&self) -> Result<(), Refusal> {
        validate_name("The length of a set's name", &self.name)?;
        at_most("The length of an edition", self.edition.len(), NAME_BYTES)?;
        at_most("The length of a game's name", self.game.as_ref().map_or(0, String::len), NAME_BYTES)?;
        at_most("The size of a set's look", self.look.len(), SCRIPT_BYTES)?;
        at_most("The number of designs in a set", self.designs.len(), limits::DESIGNS_PER_SET)?;
        at_most("The number of packs in a set", self.packs.len(), limits::PACKS_PER_SET)?;
        require(self.draw_key.is_valid(), || "The set's draw key would let its issuer choose packs".into())?;

        let mut ids = BTreeSet::new();
        for design in &self.designs {
            design.validate()?;
            require(ids.insert(&design.id), || format!("Two designs have the id {:?}", design.id))?;
        }
        let rarities = self.designs.iter().map(|design| &design.rarity).collect();
        let mut names = BTreeSet::new();
        for pack in &self.packs {
            pack.validate(&ids, &rarities)?;
            require(names.insert(&pack.name), || format!("Two packs are named {:?}", pack.name))?;
        }
        Ok(())
    }
}

impl Design {
    fn validate(&self) -> Result<(), Refusal> {
        validate_name("The length of a design's id", &self.id)?;
        validate_name("The length of a card's name", &self.name)?;
        at_most("The length of a rarity", self.rarity.len(), NAME_BYTES)?;
        at_most("The length of a card's text", self.text.len(), TEXT_BYTES)?;
        at_most("The size of a card's script", self.script.as_ref().map_or(0, String::len), SCRIPT_BYTES)?;
        at_most("The number of values on a card", self.values.len(), limits::VALUES_PER_DESIGN)?;
        self.values.iter().try_for_each(|(column, value)| {
            at_most("The length of a column's name", column.len(), NAME_BYTES)?;
            at_most("The length of a card's value", value.len(), TEXT_BYTES)
        })
    }
}

impl Pack {
    /// The number of cards in the pack.
    pub fn size(&self) -> usize {
        let add = |size: usize, count: u32| size.saturating_add(count as usize);
        match &self.contents {
            Contents::Booster(slots) => slots.iter().map(|slot| slot.count).fold(0, add),
            Contents::Starter(copies) => copies.values().copied().fold(0, add),
        }
    }

    fn validate(&self, ids: &BTreeSet<&String>, rarities: &BTreeSet<&String>) -> Result<(), Refusal> {
        let name = &self.name;
        validate_name("The length of a pack's name", name)?;
        at_most("The number of cards in a pack", self.size(), limits::CARDS_PER_PACK)?;
        require(self.size() > 0, || format!("The pack {name:?} holds no cards"))?;
        match &self.contents {
            Contents::Booster(slots) => slots.iter().try_for_each(|slot| slot.validate(name, rarities)),
            Contents::Starter(copies) => copies.iter().try_for_each(|(id, &count)| {
                require(ids.contains(id), || {
                    format!("The pack {name:?} holds {id:?}, which is not in the set")
                })?;
                require(count > 0, || format!("The pack {name:?} lists no copies of {id:?}"))
            }),
        }
    }
}

impl Slot {
    fn validate(&self, pack: &str, rarities: &BTreeSet<&String>) -> Result<(), Refusal> {
        at_most("The number of rarities in a slot", self.weights.len(), limits::RARITIES_PER_SLOT)?;
        require(self.count > 0 && self.weights.values().any(|&weight| weight > 0), || {
            format!("A slot of the pack {pack:?} needs a count and a weight above zero")
        })?;
        self.weights.keys().try_for_each(|rarity| {
            at_most("The length of a rarity", rarity.len(), NAME_BYTES)?;
            require(rarities.contains(rarity), || {
                format!("The pack {pack:?} draws {rarity:?} cards, but the set has none")
            })
        })
    }
}

pub(super) fn validate_name(what: &'static str, name: &str) -> Result<(), Refusal> {
    require(!name.is_empty(), || format!("{what} must be at least one letter"))?;
    at_most(what, name.len(), NAME_BYTES)
}
