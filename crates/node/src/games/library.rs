//! The games that a home knows: those built in, and those published with a set that it holds.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use freehold_ledger::{Design, Id, Key, Set};
use freehold_store::{Published, View};
use freehold_table::{Game, GameSet, Package};
use parking_lot::Mutex;

use super::catalogue::set_for_play;
use super::expansions::{Expansion, is_expansion};
use super::folder::game_set;
use super::{GameFolder, GameInfo, GameOrigin, Games, released};
use crate::cards::{card_designs, is_named, without_back};
use crate::{Result, builtin};

pub(super) static BUILT_IN: LazyLock<Vec<Known>> = LazyLock::new(|| {
    builtin::folders().filter(|folder| !folder.is_expansion()).map(Known::built_in).collect()
});
static EXPANSIONS: LazyLock<Vec<BuiltInExpansion>> = LazyLock::new(|| {
    builtin::folders().filter(builtin::Folder::is_expansion).map(BuiltInExpansion::new).collect()
});
static DRAFT: LazyLock<Known> = LazyLock::new(|| Known::built_in(builtin::draft()));

/// The game of each revision of a set, once compiled. `None` if it does not compile.
#[derive(Default)]
pub(super) struct Library(Mutex<BTreeMap<Id, Option<Game>>>);

#[derive(Clone)]
pub(super) struct Known {
    pub(super) id: String,
    pub(super) origin: GameOrigin,
    pub(super) publisher: Option<Key>,
    pub(super) game: Game,
}

impl Known {
    fn built_in(folder: builtin::Folder) -> Self {
        let id = folder.name.clone();
        let game = GameFolder::built_in(folder).and_then(|folder| Ok(folder.compile()?));
        let game = game.expect("the built-in games are under test");
        Self { id, origin: GameOrigin::BuiltIn, publisher: None, game }
    }
}

struct BuiltInExpansion {
    /// Its own cards alone.
    set: Arc<GameSet>,
    joined: Known,
}

impl BuiltInExpansion {
    fn new(folder: builtin::Folder) -> Self {
        let id = folder.name.clone();
        let read = || {
            let folder = GameFolder::built_in(folder).ok()?.set?;
            let base = BUILT_IN.iter().find(|known| Some(known.game.name()) == folder.extends.as_deref())?;
            let set = Arc::new(game_set(&folder));
            Some(Self { joined: Known { id, game: base.game.extended_by(&set).ok()?, ..base.clone() }, set })
        };
        read().expect("the built-in expansions are under test")
    }
}

impl Games {
    /// Every game that can be hosted from here.
    pub fn list(&self) -> Result<Vec<GameInfo>> {
        self.known_games()?.into_iter().map(|known| self.info(known)).collect()
    }

    /// A folder, or a known game by its id or name. With an expansion, it goes by that name too.
    pub(crate) fn find_game(&self, wanted: &str) -> Result<Game> {
        let place = Path::new(wanted);
        if !place.is_dir() {
            let is_wanted =
                |known: &Known| known.id == wanted || known.game.name().eq_ignore_ascii_case(wanted);
            let has_expansion = |Known { game, .. }: &Known| {
                let is_its_set = game.set.as_ref().is_some_and(|set| is_named(&set.name, wanted));
                (is_its_set && game.charter().is_expansion) || is_named(&game.title(), wanted)
            };
            let known = self.known_games()?;
            if let Some(known) =
                known.iter().find(|it| is_wanted(it)).or(known.iter().find(|it| has_expansion(it)))
            {
                return Ok(known.game.clone());
            }
        }
        let folder = GameFolder::find(place)?;
        folder.sets().try_for_each(|set| self.cache_pictures(set))?;
        Ok(folder.compile()?)
    }

    /// The name of the set that a game comes with, if any does.
    pub fn set_name_of(&self, game: &str) -> Result<Option<String>> {
        Ok(self.find_game(game)?.set.map(|set| set.name.clone()))
    }

    /// Describes a game from anywhere, and says who vouches for it if this home knows the very same.
    pub(crate) fn describe_game(&self, game: &Game, otherwise: GameOrigin) -> Result<GameInfo> {
        // A draft runs no script of the cards that it deals.
        if game.ruleset.hash() == draft_rules().hash() {
            let name = DRAFT.game.name().to_owned();
            return Ok(GameInfo { name, ..GameInfo::new(game, DRAFT.id.clone(), GameOrigin::BuiltIn) });
        }
        let known = self.known_games()?;
        if let Some(same) = known.iter().find(|known| is_same(&known.game, game)) {
            return self.info(same.clone());
        }
        if let Some(today) = known.iter().find(|known| was_released_as(known, game)) {
            return self.info(Known { game: game.clone(), ..today.clone() });
        }
        if let Some(bare) = known.iter().find(|known| has_a_set_brought(&known.game, game)) {
            return self.info(Known { game: game.clone(), ..bare.clone() });
        }
        let mut earlier = known.iter().filter_map(|known| self.as_earlier_revision(game, known).transpose());
        let origin = earlier.next().transpose()?.unwrap_or(otherwise);
        self.info(Known { id: String::new(), origin, publisher: None, game: game.clone() })
    }

    /// Whether a game of this name is published, so that a stranger's may be a revision of it.
    pub(crate) fn has_published(&self, name: &str) -> Result<bool> {
        Ok(self
            .known_games()?
            .iter()
            .any(|known| known.origin != GameOrigin::BuiltIn && known.game.name() == name))
    }

    fn as_earlier_revision(&self, game: &Game, current: &Known) -> Result<Option<GameOrigin>> {
        let (GameOrigin::Published { publisher, revision, .. }, Ok(id)) =
            (&current.origin, current.id.parse())
        else {
            return Ok(None);
        };
        self.home.store().read(|view| {
            for set in view.revisions(&id)? {
                let set = set?.content;
                let earlier = set.revision;
                if card_designs(&set) == cards_of(game)
                    && compile(view, set)?.is_some_and(|old| is_same(&old, game))
                {
                    let (publisher, newest) = (publisher.clone(), current.id.clone());
                    return Ok(Some(GameOrigin::Superseded {
                        publisher,
                        revision: earlier,
                        newest,
                        newest_revision: *revision,
                    }));
                }
            }
            Ok(None)
        })
    }

    fn info(&self, Known { id, origin, game, .. }: Known) -> Result<GameInfo> {
        let needs_consent = self.needs_consent(&game, &origin)?;
        Ok(GameInfo { needs_consent, ..GameInfo::new(&game, id, origin) })
    }

    /// A replay's game. A replay holds no set, so a known game of the same name lends its look.
    pub(crate) fn game_of_replay(&self, ruleset: freehold_engine::Ruleset) -> Result<Game> {
        let namesake =
            self.known_games()?.into_iter().find(|known| known.game.name() == ruleset.manifest().name);
        Ok(Game::new(ruleset, namesake.and_then(|known| known.game.set)))
    }

    pub(super) fn known_games(&self) -> Result<Vec<Known>> {
        let (built_in, mut published) = (BUILT_IN.clone(), Vec::new());
        let (whole, expansions) = self.home.store().read(|view| -> Result<_> {
            let (expansions, others) = view.sets()?.into_iter().partition(|set| is_expansion(&set.content));
            Ok((self.library.published(view, others)?, Expansion::among(view, expansions)?))
        })?;
        for (id, publisher, revision, game) in whole {
            if !built_in.iter().any(|known| is_same(&known.game, &game)) {
                let origin = GameOrigin::Published {
                    publisher: self.wallet.person(&publisher)?,
                    revision,
                    is_new: false,
                };
                published.push(Known { id: id.to_string(), origin, publisher: Some(publisher), game });
            }
        }
        let joined = EXPANSIONS.iter().map(|own| own.joined.clone()).collect();
        let (games, mut extended) = ([built_in, joined, published].concat(), Vec::new());
        // Every press publishes the built-in expansions.
        let is_new = |known: &Known| !EXPANSIONS.iter().any(|own| is_same(&own.joined.game, &known.game));
        for expansion in expansions {
            let publisher = self.wallet.person(&expansion.set.publisher)?;
            extended.extend(expansion.joined(&games, publisher).filter(is_new));
        }
        Ok(games.into_iter().chain(extended).collect())
    }
}

impl Library {
    /// Each game that came with a set, after the set's id, publisher and revision.
    fn published(&self, view: &View<'_>, sets: Vec<Published<Set>>) -> Result<Vec<(Id, Key, u32, Game)>> {
        let (mut compiled, mut games) = (self.0.lock(), Vec::new());
        let mut before = std::mem::take(&mut *compiled);
        for set in sets {
            let revision = set.content.revision;
            // A ruleset may arrive after its set, so its absence is not remembered.
            if before.contains_key(&set.id)
                || set.content.ruleset.map_or(Ok(None), |id| view.ruleset(&id))?.is_some()
            {
                let game = before.remove(&set.id).map_or_else(|| compile(view, set.content), Ok)?;
                games.extend(game.clone().map(|game| (set.id, set.publisher, revision, game)));
                compiled.insert(set.id, game);
            }
        }
        Ok(games)
    }
}

/// A stranger's game that does not compile is left out, and its cards stay in the collection.
fn compile(view: &View<'_>, set: Set) -> Result<Option<Game>> {
    let Some(rules) = set.ruleset.map_or(Ok(None), |id| view.ruleset(&id))? else { return Ok(None) };
    let set = Some(Arc::new(set_for_play(&set)));
    Ok(Game::unpack(Package { files: rules.content.files, set }).ok())
}

/// A host of release 0.1.0 sends a set's back among its cards.
fn cards_of(game: &Game) -> &[Design] {
    game.set.as_ref().map_or(&[], |set| without_back(&set.designs, &set.packs))
}

fn is_same(game: &Game, other: &Game) -> bool {
    game.ruleset.hash() == other.ruleset.hash()
        && cards_of(game) == cards_of(other)
        && game.charter() == other.charter()
}

/// Whether `game` is this built-in one, with the rules that an earlier release had for it.
fn was_released_as(today: &Known, game: &Game) -> bool {
    today.origin == GameOrigin::BuiltIn
        && released::folder_of(&game.ruleset) == Some(&today.id)
        && cards_of(&today.game) == cards_of(game)
        && today.game.charter() == game.charter()
}

/// Whether `game` is `bare` with a set that adds no script to it.
fn has_a_set_brought(bare: &Game, game: &Game) -> bool {
    bare.takes_a_set()
        && bare.ruleset.hash() == game.ruleset.hash()
        && game.set_designs().iter().all(|design| design.script.is_none())
}

/// The built-in game that is nothing without a set.
pub(super) fn is_the_open_table(game: &Game) -> bool {
    game.takes_a_set() && BUILT_IN.iter().any(|known| is_same(&known.game, game))
}

pub(super) fn open_table() -> &'static Game {
    let mut games = BUILT_IN.iter().map(|known| &known.game);
    games.find(|game| game.takes_a_set()).expect("the open table is built in")
}

/// The only rules by which this home drafts.
pub(crate) fn draft_rules() -> &'static freehold_engine::Ruleset {
    &DRAFT.game.ruleset
}

/// By its own name, or its game's folder's.
pub(super) fn built_in_set(wanted: &str) -> Option<Arc<GameSet>> {
    sets_by_folder()
        .find(|(id, set)| *id == wanted || is_named(&set.name, wanted))
        .map(|(_, set)| set.clone())
}

pub(super) fn built_in_sets() -> impl Iterator<Item = &'static GameSet> {
    sets_by_folder().map(|(_, set)| &**set)
}

fn sets_by_folder() -> impl Iterator<Item = (&'static str, &'static Arc<GameSet>)> {
    let own = BUILT_IN.iter().filter_map(|known| Some((known.id.as_str(), known.game.set.as_ref()?)));
    own.chain(EXPANSIONS.iter().map(|expansion| (expansion.joined.id.as_str(), &expansion.set)))
}

pub(crate) fn is_built_in(rules: &freehold_engine::Ruleset) -> bool {
    BUILT_IN.iter().any(|known| known.game.ruleset.hash() == rules.hash())
        || released::folder_of(rules).is_some()
}
