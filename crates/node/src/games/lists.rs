//! Importing and exporting decks, in the sections of the game that each is for.

use std::path::Path;

use freehold_formats::{Catalogue, DeckList, SetFolder};
use freehold_table::Game;

use super::folder::game_set;
use super::sorting::{skipped_in, sorted_draft, sorted_list};
use super::{GameFolder, GameInfo, GameOrigin, Games};
use crate::Result;
use crate::decks::{DeckDraft, DeckExportFormat, DeckGame, DeckReading, DeckView};

/// Reads a list against the names of a set's folder, into the sections of a built-in game or a game's folder,
/// or else of the game that the set is for. This needs no home.
pub fn read_against_folder(list: &Path, folder: &Path, game: Option<&Path>) -> Result<DeckList> {
    let set = SetFolder::read(folder)?;
    let list = DeckList::read_file(list, &Catalogue::new(set.cards.iter().map(|card| &card.name)))?;
    let rules = match game {
        Some(game) => Some(GameFolder::find(game)?.compile()?),
        // A fault in the rules beside a set is no reason to refuse a list.
        None => GameFolder::of_set(folder, &set).ok().flatten().and_then(|folder| folder.compile().ok()),
    };
    Ok(match rules {
        Some(Game { ruleset, .. }) => sorted_list(&Game::new(ruleset, Some(game_set(&set).into())), list),
        None => list,
    })
}

impl Games {
    pub fn read_deck_text(&self, text: &str) -> Result<DeckReading> {
        self.read_deck(None, |catalogue| Ok(DeckList::read(text.as_bytes(), catalogue)?))
    }

    pub fn read_deck_file(&self, path: &Path) -> Result<DeckReading> {
        self.read_deck_file_for(None, path)
    }

    /// With no `game`, it is read for the one whose set has most of its cards.
    pub fn read_deck_file_for(&self, game: Option<&str>, path: &Path) -> Result<DeckReading> {
        self.read_deck(game.map(|game| self.choice_of(game)).transpose()?, |catalogue| {
            let list = DeckList::read_file(self.home.outside_home(path)?, catalogue)?;
            let file_name = || path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
            Ok(DeckList { name: list.name.or_else(file_name), ..list })
        })
    }

    /// A draft in a game's sections. Nothing is saved, and nothing is lost to another game.
    pub fn sort_deck(&self, game: &str, draft: &DeckDraft) -> Result<DeckView> {
        self.sorted_view(&self.find_game(game)?, draft)
    }

    /// A saved deck in the sections of its game, if that is known. It then has no more use for its list's titles.
    pub fn as_played(&self, deck: DeckView) -> Result<DeckView> {
        let draft = deck.to_draft();
        let Some(game) = self.game_of(&draft)? else { return Ok(deck) };
        let DeckView { main, side, sections, size, .. } = self.sorted_view(&game, &draft)?;
        Ok(DeckView { main, side, sections, size, headed: Vec::new(), ..deck })
    }

    pub fn export_deck(&self, name: &str, format: DeckExportFormat) -> Result<String> {
        let list = self.as_played(self.decks.deck(name)?)?.to_list();
        match format {
            DeckExportFormat::Text => {
                self.decks.with_shelf(name, |shelf| Ok(list.to_text(&shelf.catalogue())))
            }
            DeckExportFormat::Cod => Ok(list.to_cod()),
        }
    }

    pub fn save_deck_file(&self, name: &str, format: DeckExportFormat, path: &Path) -> Result<()> {
        self.home.destination(path)?.write(self.export_deck(name, format)?.as_bytes())
    }

    fn read_deck(
        &self,
        game: Option<DeckGame>,
        read: impl FnOnce(&Catalogue) -> Result<DeckList>,
    ) -> Result<DeckReading> {
        let (list, draft) = self.decks.with_shelf("", |shelf| {
            let list = read(&shelf.catalogue())?;
            let draft = DeckDraft { game, ..shelf.draft_of(&list)? };
            Ok((list, draft))
        })?;
        let (deck, skipped) = match self.game_of(&draft)? {
            Some(game) => (self.sorted_view(&game, &draft)?, skipped_in(&game, &list)),
            None => (self.decks.with_shelf("", |shelf| shelf.view(&draft))?, list.skipped),
        };
        Ok(DeckReading { draft: deck.to_draft(), deck, skipped, warnings: list.warnings })
    }

    fn sorted_view(&self, game: &Game, draft: &DeckDraft) -> Result<DeckView> {
        self.decks.with_shelf(&draft.name, |shelf| shelf.view(&sorted_draft(shelf, game, draft)?))
    }

    /// How a deck remembers a game that the player named.
    fn choice_of(&self, wanted: &str) -> Result<DeckGame> {
        let GameInfo { id, name, .. } = self.describe_game(&self.find_game(wanted)?, GameOrigin::Folder)?;
        let folder = dunce::canonicalize(wanted).ok().filter(|_| id.is_empty());
        Ok(DeckGame { id: folder.map_or(id, |folder| folder.display().to_string()), name, format: None })
    }

    /// The game that the player chose for a deck, or else the known one whose sets have most of its cards.
    fn game_of(&self, draft: &DeckDraft) -> Result<Option<Game>> {
        let mut chosen = draft.game.iter().flat_map(|game| [&game.id, &game.name]);
        if let Some(game) = chosen.find_map(|wanted| self.find_game(wanted).ok()) {
            return Ok(Some(game));
        }
        let cards: Vec<_> = self.decks.with_shelf(&draft.name, |shelf| {
            draft.entries().map(|entry| Ok((shelf.design(&entry.design)?, entry.count))).collect()
        })?;
        let share = |game: &GameInfo| -> u64 {
            let is_its =
                |set: &str| [&game.set_name, &game.base_set_name].iter().any(|it| it.as_deref() == Some(set));
            cards
                .iter()
                .filter(|(design, _)| design.set().is_some_and(is_its))
                .map(|&(_, n)| u64::from(n))
                .sum()
        };
        // Of equals the first wins, which is a game before its expansions.
        let games = self.list()?.into_iter().rev().filter(|game| game.deck.is_some() && share(game) > 0);
        games.max_by_key(share).map(|game| self.find_game(&game.id)).transpose()
    }
}
