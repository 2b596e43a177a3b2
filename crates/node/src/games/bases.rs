//! Finding the game that a set's folder extends. Its name is only ever compared, and never made into a path.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use walkdir::WalkDir;

use super::folder::{ENTRIES, GameFolder, MANIFEST, read_text};
use crate::error::GameError;
use crate::{Result, builtin};

const MANIFEST_BYTES: u64 = 1 << 20;

/// A built-in game, or else one in a folder that lies beside this one or holds it.
/// Each goes by the name of its folder, and by that in its `rules.toml`.
pub(super) fn find(wanted: &str, expansion: &Path) -> Result<GameFolder> {
    if let Some(folder) = built_in(wanted) {
        return GameFolder::built_in(folder);
    }
    let is_wanted = |name: &str| is_same_name(name, wanted);
    let names_it = |manifest: &[u8]| name_in(manifest).is_some_and(|name| is_wanted(&name));
    let (mut found, others): (Vec<_>, Vec<_>) = neighbours(expansion)
        .partition(|folder| folder.file_name().is_some_and(|name| is_wanted(&name.to_string_lossy())));
    if found.is_empty() {
        found.extend(others.into_iter().filter(|folder| {
            read_text(&folder.join(MANIFEST), MANIFEST_BYTES).is_ok_and(|text| names_it(text.as_bytes()))
        }));
    }
    match found.as_slice() {
        [only] => GameFolder::read(only),
        [] => Err(GameError::NoBase(wanted.to_owned()).into()),
        [one, other, ..] => Err(GameError::TwoBases { one: one.clone(), other: other.clone() }.into()),
    }
}

pub(super) fn built_in(wanted: &str) -> Option<builtin::Folder> {
    builtin::folders().find(|folder| {
        let game = folder.files.get(MANIFEST).and_then(|manifest| name_in(manifest));
        game.is_some_and(|game| is_same_name(&game, wanted) || is_same_name(&folder.name, wanted))
    })
}

fn is_same_name(name: &str, other: &str) -> bool {
    name.to_lowercase() == other.to_lowercase()
}

fn neighbours(expansion: &Path) -> impl Iterator<Item = PathBuf> {
    let parent = dunce::canonicalize(expansion).ok().and_then(|folder| Some(folder.parent()?.to_owned()));
    let entries =
        parent.into_iter().flat_map(|parent| WalkDir::new(parent).max_depth(1)).take(ENTRIES).flatten();
    let folders = entries.filter(|entry| entry.file_type().is_dir()).map(walkdir::DirEntry::into_path);
    folders.filter(|folder| folder.join(MANIFEST).is_file())
}

fn name_in(manifest: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    toml::from_slice(manifest).ok().map(|Named { name }| name)
}
