//! Finding a game's faults: by compiling it and having bots try it, and by its own scenarios.

use std::path::Path;

use freehold_engine::{Problem, ScenarioResult};
use serde::Serialize;
use ts_rs::TS;

use crate::Result;
use crate::error::WorkshopError;
use crate::games::{Game, GameFolder, GameInfo, GameOrigin};

#[derive(Clone, Debug, Serialize, TS)]
pub struct GameCheck {
    /// Absent if the scripts do not compile.
    pub game: Option<GameInfo>,
    pub problems: Vec<Problem>,
    /// What is allowed but may be a mistake.
    pub warnings: Vec<String>,
}

pub fn check_game(folder: &Path) -> Result<GameCheck> {
    let contents = GameFolder::find(folder)?;
    let warnings = contents.set.as_ref().map(|set| set.warnings.clone()).unwrap_or_default();
    Ok(match contents.compile() {
        Ok(game) => GameCheck {
            problems: game
                .ruleset
                .check(&game.designs())
                .into_iter()
                .chain(illegal_starters(&game)?)
                .collect(),
            game: Some(GameInfo::new(&game, folder.display().to_string(), GameOrigin::Folder)),
            warnings,
        },
        Err(problem) => GameCheck { game: None, problems: vec![problem], warnings },
    })
}

fn illegal_starters(game: &Game) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for (name, cards) in game.starters() {
        if let Err(error) =
            game.require_legal(&format!("the starter {name:?}"), &game.designs_at(&cards)?, false)
        {
            problems.push(Problem { file: "set.toml".to_owned(), line: None, message: error.to_string() });
        }
    }
    Ok(problems)
}

pub fn test_game(folder: &Path) -> Result<Vec<ScenarioResult>> {
    let contents = GameFolder::find(folder)?;
    let game = contents.compile()?;
    let (designs, mut results) = (game.designs(), Vec::new());
    for (file, text) in contents.scenarios() {
        results.extend(game.ruleset.run_scenarios(file, text, &designs)?);
    }
    if results.is_empty() {
        return Err(WorkshopError::NoScenarios { game: game.name().to_owned() }.into());
    }
    Ok(results)
}
