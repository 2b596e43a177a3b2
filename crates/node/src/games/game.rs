//! A game: its scripts, and the cards that were made for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use freehold_dealer::Kind;
use freehold_engine::{Design, FaceView, Ruleset, Seat};
use freehold_formats::{Face, Look, SetFolder};
use freehold_ledger::limits::{CARDS_PER_PACK, DESIGNS_PER_SET, PACKS_PER_SET, SCRIPT_BYTES};
use freehold_ledger::{self as ledger, Contents, Pack, bounded};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512};

use super::catalogue;
use crate::Result;
use crate::error::GameError;

/// A sealed pool holds at least this many cards for each that the smallest deck needs.
const SEALED_CHOICE: usize = 3;
/// A sealed pool may hold a thousand copies of one design.
const DESIGN_BYTES: usize = 96 << 10;

/// The hash of each design's image, by the design's id.
pub(crate) type Images = BTreeMap<String, String>;

/// A game as it is sent and saved.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Package {
    pub(super) files: BTreeMap<String, String>,
    pub(super) set: Option<Arc<GameSet>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GameSet {
    pub(super) name: String,
    pub(super) look: String,
    #[serde(deserialize_with = "bounded::list::<_, _, DESIGNS_PER_SET>")]
    pub(super) designs: Vec<ledger::Design>,
    #[serde(deserialize_with = "bounded::list::<_, _, PACKS_PER_SET>")]
    pub(super) packs: Vec<Pack>,
}

impl GameSet {
    fn is_too_large(&self) -> bool {
        let size = |design| postcard::to_stdvec(design).map_or(usize::MAX, |bytes| bytes.len());
        self.look.len() > SCRIPT_BYTES
            || self.designs.iter().any(|design| size(design) > DESIGN_BYTES)
            || self.packs.iter().any(|pack| pack.size() > CARDS_PER_PACK)
    }
}

impl From<&SetFolder> for GameSet {
    fn from(folder: &SetFolder) -> Self {
        let (designs, packs) = catalogue(folder);
        Self { name: folder.name.clone(), look: folder.look.to_stored(), designs, packs }
    }
}

#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) ruleset: Ruleset,
    pub(super) set: Option<Arc<GameSet>>,
}

pub(crate) fn for_play(id: &str, design: &ledger::Design) -> Design {
    let ledger::Design { name, rarity, text, values, script, .. } = design.clone();
    Design { id: id.to_owned(), name, rarity, text, values, script }
}

impl Game {
    pub(crate) fn unpack(package: Package) -> Result<Self> {
        if package.set.as_deref().is_some_and(GameSet::is_too_large) {
            return Err(GameError::SetTooLarge.into());
        }
        Ok(Self { ruleset: Ruleset::from_files(package.files)?, set: package.set })
    }

    pub(crate) fn package(&self) -> Package {
        Package { files: self.ruleset.files().clone(), set: self.set.clone() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.ruleset.manifest().name
    }

    /// The dealer of that name or, with none, the best that fits.
    pub(crate) fn dealer_named(&self, name: Option<&str>, seats: Seat) -> Result<Kind> {
        let best = || self.ruleset.dealers(seats).first().copied().unwrap_or(Kind::SECURE[0]);
        let dealer = name.map(|name| name.to_lowercase().parse::<Kind>()).transpose();
        let dealer = dealer.map_err(freehold_engine::Error::from)?.unwrap_or_else(best);
        self.ruleset.check_dealer(dealer, seats)?;
        Ok(dealer)
    }

    /// Refuses a dealer that does not fit, or that is not fit for a real match.
    pub(crate) fn check_dealer(&self, dealer: Kind, seats: Seat) -> Result<()> {
        self.ruleset.check_dealer(dealer, seats)?;
        if Kind::SECURE.contains(&dealer) { Ok(()) } else { Err(GameError::InsecureDealer(dealer).into()) }
    }

    pub(crate) fn check_format(&self, options: &BTreeMap<String, String>, sealed: bool) -> Result<()> {
        if sealed && !self.can_play_sealed() {
            return Err(GameError::NoBoosters { game: self.name().to_owned() }.into());
        }
        Ok(self.ruleset.check_options(options)?)
    }

    pub(super) fn set_designs(&self) -> &[ledger::Design] {
        self.set.as_ref().map_or(&[], |set| &set.designs)
    }

    fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.set.iter().flat_map(|set| &set.packs)
    }

    fn booster(&self) -> Option<&Pack> {
        self.packs().find(|pack| matches!(pack.contents, Contents::Booster(_)) && pack.size() > 0)
    }

    pub(super) fn can_play_sealed(&self) -> bool {
        self.ruleset.manifest().deck.is_some() && self.booster().is_some()
    }

    /// Every design of the game's own set.
    pub(crate) fn designs(&self) -> Vec<Design> {
        self.set_designs().iter().map(|design| for_play(&design.id, design)).collect()
    }

    pub(crate) fn designs_at(&self, places: &[u32]) -> Result<Vec<Design>> {
        let design =
            |&place: &u32| self.set_designs().get(place as usize).map(|design| for_play(&design.id, design));
        let designs: Option<_> = places.iter().map(design).collect();
        designs.ok_or(GameError::NotInSet.into())
    }

    /// Each starter deck's name, and its cards as places in the set.
    pub(crate) fn starters(&self) -> Vec<(&str, Vec<u32>)> {
        let starters = self.packs().filter(|pack| matches!(pack.contents, Contents::Starter(_)));
        starters.map(|pack| (pack.name.as_str(), self.open(pack, &[0; 64]))).collect()
    }

    fn open(&self, pack: &Pack, seed: &[u8; 64]) -> Vec<u32> {
        ledger::draw_pack(self.set_designs(), pack, seed).into_iter().map(|place| place as u32).collect()
    }

    /// A deck for someone who owns none: the starter of that name, or with no name, any legal deck.
    pub(crate) fn lend(&self, starter: Option<&str>, rng: &mut impl Rng) -> Result<Vec<u32>> {
        let starters = self.starters();
        let named =
            starters.iter().find(|(name, _)| starter.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)));
        match (starter, named.or_else(|| starters.choose(rng))) {
            (Some(name), _) if named.is_none() => {
                Err(GameError::NoStarter { game: self.name().to_owned(), name: name.to_owned() }.into())
            }
            (_, Some((_, cards))) => Ok(cards.clone()),
            (_, None) => self.deck_from_set(rng),
        }
    }

    /// A legal deck of any of the set's cards.
    pub(crate) fn deck_from_set(&self, rng: &mut impl Rng) -> Result<Vec<u32>> {
        Ok(self.ruleset.deck_from_set(&self.designs(), rng)?.into_iter().map(|place| place as u32).collect())
    }

    /// A legal deck of some of the set's cards.
    pub(crate) fn build_from(&self, pool: &[u32], sealed: bool, rng: &mut impl Rng) -> Result<Vec<u32>> {
        let picks = self.ruleset.build_deck(&self.designs_at(pool)?, sealed, rng)?;
        Ok(picks.into_iter().map(|pick| pool[pick]).collect())
    }

    /// A seat's sealed cards. Every seat can work out every pool from the jointly drawn `seed`.
    pub(crate) fn sealed_pool(&self, seed: &[u8; 32], seat: Seat) -> Vec<u32> {
        let Some((booster, rule)) = self.booster().zip(self.ruleset.manifest().deck.as_ref()) else {
            return Vec::new();
        };
        let packs = (usize::from(rule.min) * SEALED_CHOICE).div_ceil(booster.size()) as u32;
        let hash =
            Sha512::new().chain_update(b"freehold sealed pack\0").chain_update(seed).chain_update([seat]);
        let draw = |number: u32| {
            self.open(booster, &hash.clone().chain_update(number.to_be_bytes()).finalize().into())
        };
        (0..packs).flat_map(draw).collect()
    }

    pub(crate) fn require_legal(&self, whose: &str, deck: &[Design], sealed: bool) -> Result<()> {
        match self.ruleset.deck_problems(deck, sealed).into_iter().next() {
            Some(problem) => {
                Err(GameError::IllegalDeck { whose: whose.to_owned(), game: self.name().to_owned(), problem }
                    .into())
            }
            None => Ok(()),
        }
    }

    fn look(&self) -> Option<Look> {
        self.set.as_ref().map(|set| Look::from_stored(&set.look))
    }

    pub(crate) fn faces_at(&self, places: &[u32]) -> Vec<Face> {
        let look = self.look().unwrap_or_default();
        let designs = places.iter().filter_map(|&place| self.set_designs().get(place as usize));
        designs.map(|card| look.face(&card.name, &card.rarity, &card.text, &card.values, None)).collect()
    }

    pub(crate) fn faces_in_play(&self, faces: &[FaceView], images: &Images) -> Vec<Face> {
        let look = self.look();
        let face = |face: &FaceView| match &look {
            Some(look) => look.face(
                &face.name,
                &face.rarity,
                &face.text,
                &face.values,
                images.get(&face.design).cloned(),
            ),
            None => Face { text: face.text.clone(), ..Face::declared(&face.name, &face.values) },
        };
        faces.iter().map(face).collect()
    }
}
