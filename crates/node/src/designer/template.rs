//! The small game that a designer starts from.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::error::WorkshopError;

const FILES: [(&str, &str); 6] = [
    ("rules.toml", include_str!("template/rules.toml")),
    ("game.rhai", include_str!("template/game.rhai")),
    ("RULES.md", include_str!("template/RULES.md")),
    ("set.toml", include_str!("template/set.toml")),
    ("cards.csv", include_str!("template/cards.csv")),
    ("tests/rounds.toml", include_str!("template/tests/rounds.toml")),
];

/// Writes the game into a folder that is new or empty.
pub fn new_game(folder: &Path) -> Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(WorkshopError::NotEmpty(folder.to_owned()).into());
    }
    let write = || {
        fs::create_dir_all(folder.join("tests"))?;
        FILES.iter().try_for_each(|(path, text)| fs::write(folder.join(path), text))
    };
    write().map_err(|cause| WorkshopError::Unwritable { folder: folder.to_owned(), cause }.into())
}
