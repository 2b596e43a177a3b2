//! A draft: a match of the built-in draft's rules, whose packs come from another game's set and whose picks are kept.

mod sheets;

use std::collections::{BTreeMap, BTreeSet};

use freehold_dealer::Kind;
use freehold_engine::{Match, Outcome, Ruleset, Seat, Sheet, Sheets};

use self::sheets::Layout;
use crate::wire::{CUBE_CARDS, Cube, Draft, NAME_BYTES, Roster, Settings};
use crate::{Game, Hash, Member, Package, Pool, PoolKind, Unfit};

// What the table must know of the draft's script: two options, and the zone in which each seat's cards end up.
const PACKS: &str = "packs";
const SEALED: &str = "sealed";
pub const PICKS: &str = "picks";
pub const USUAL_PACKS: u8 = 3;

/// A draft as its host wants it.
#[derive(Clone, Default)]
pub struct DraftOrder {
    pub seats: Seat,
    /// For each seat.
    pub packs: Option<u8>,
    /// Each seat keeps its packs, with no picking.
    pub sealed: bool,
    /// Places in the set, one for each copy.
    pub cube: Option<Vec<u32>>,
    pub group_column: Option<String>,
    pub clock_seconds: Option<u32>,
}

/// A draft that has been found possible.
pub struct Drafting {
    /// What the pools are for.
    pub game: Game,
    pub packs: u8,
    pub pack_size: u16,
    pub is_cube: bool,
    pub is_sealed: bool,
    group_column: Option<String>,
    layouts: Vec<Layout>,
}

impl DraftOrder {
    /// The game and settings of a table that drafts the set of `game`.
    pub fn table(self, draft_rules: Ruleset, game: &Game) -> Result<(Game, Settings), Unfit> {
        let Self { seats, packs, sealed, cube, group_column, clock_seconds } = self;
        let options = [(PACKS, packs.unwrap_or(USUAL_PACKS).to_string()), (SEALED, sealed.to_string())];
        let options = options.map(|(name, value)| (name.to_owned(), value)).into();
        let draft = Some(Draft { rules: game.ruleset.files().clone(), cube: cube.map(Cube), group_column });
        let settings = Settings { options, clock_seconds, draft, ..Settings::new(seats, Kind::Elgamal) };
        let table = Game::new(draft_rules, game.set.clone());
        table.check_settings(&settings)?;
        Drafting::at(&table, &settings)?;
        Ok((table, settings))
    }
}

impl Drafting {
    /// The draft that a table of this game and these settings holds, if it holds one.
    pub fn at(table: &Game, settings: &Settings) -> Result<Option<Self>, Unfit> {
        let Some(Draft { rules, cube, group_column }) = settings.draft.clone() else { return Ok(None) };
        let option = |name: &str| settings.options.get(name).map_or("", String::as_str);
        let (Ok(packs @ 1..), Ok(is_sealed)) = (option(PACKS).parse::<u8>(), option(SEALED).parse()) else {
            return Err(Unfit::FalseDraft);
        };
        if group_column.as_ref().is_some_and(|column| column.len() > NAME_BYTES) {
            return Err(Unfit::FalseDraft);
        }
        let game = Game::unpack(Package { files: rules, set: table.set.clone() })?;
        if game.ruleset.manifest().deck.is_none() || game.set.is_none() {
            return Err(Unfit::NothingToDraft { game: game.name().to_owned() });
        }
        // Picks are known by their ids, so with two alike a host could turn one card into another.
        let ids = BTreeSet::from_iter(game.set_designs().iter().map(|design| &design.id));
        if ids.len() < game.set_designs().len() {
            return Err(Unfit::FalseDraft);
        }
        let all_packs = usize::from(settings.seats) * usize::from(packs);
        let layouts = match &cube {
            Some(Cube(cards)) if cards.len() > CUBE_CARDS => return Err(Unfit::LargeCube),
            Some(Cube(cards)) => vec![Layout::of_cube(&game, cards, all_packs)?],
            None => Layout::of_booster(&game, all_packs)?,
        };
        let (pack_size, is_cube) = (layouts.iter().map(|layout| layout.per_pack).sum(), cube.is_some());
        Ok(Some(Self { game, packs, pack_size, is_cube, is_sealed, group_column, layouts }))
    }

    /// The public cards that the packs are dealt from. Every seat makes the same from the jointly drawn `seed`.
    pub(crate) fn sheets(&self, seed: &Hash) -> Result<Sheets, Unfit> {
        let printed: Vec<_> = (0..).zip(&self.layouts).map(|(nth, layout)| layout.print(seed, nth)).collect();
        let mut places: Vec<u32> = printed.concat();
        places.sort_unstable();
        places.dedup();
        let sheet = |(cards, layout): (&Vec<u32>, &Layout)| Sheet {
            cards: cards.iter().map(|card| places.partition_point(|place| place < card) as u16).collect(),
            per_pack: layout.per_pack,
        };
        let sheets = printed.iter().zip(&self.layouts).map(sheet).collect();
        let (designs, group_column) = (self.game.designs_at(&places)?, self.group_column.as_deref());
        Ok(Sheets { designs: self.game.legality(true).rated_for_drafting(designs, group_column), sheets })
    }

    /// The pool of the match with this id, before anybody has a card.
    pub(crate) fn empty_pool(&self, id: Hash, roster: &Roster) -> Pool {
        let kind = if self.is_sealed { PoolKind::Sealed } else { PoolKind::Draft };
        Pool::new(id, &self.game, kind, roster.members(|_| Vec::new()))
    }
}

impl Pool {
    /// An empty pool with each member's picks, if the draft was finished.
    pub(crate) fn with_picks(&self, draft: &Match) -> Option<Self> {
        draft.outcome().filter(|outcome| matches!(outcome, Outcome::Finished { .. }))?;
        let view = draft.view();
        let designs = self.game.set.iter().flat_map(|set| &set.designs);
        let places: BTreeMap<&str, u32> = designs.map(|design| design.id.as_str()).zip(0..).collect();
        let place_of = |face: u16| places.get(view.faces.get(usize::from(face))?.design.as_str()).copied();
        let with_cards = |(seat, member): (Seat, &Member)| {
            let picks = view.zones.iter().find(|zone| zone.name == PICKS && zone.owner == Some(seat))?;
            let mut cards: Vec<u32> =
                picks.cards.iter().map(|card| place_of(card.face?)).collect::<Option<_>>()?;
            cards.sort_unstable();
            Some(Member { cards, ..member.clone() })
        };
        let members = (0..).zip(&self.members).map(with_cards).collect::<Option<_>>()?;
        Some(Self::named(self.origin, self.game.clone(), self.format.clone(), self.kind, members))
    }
}
