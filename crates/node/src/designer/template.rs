//! The small game that a designer starts from.

use std::fs;
use std::path::Path;

use crate::error::WorkshopError;
use crate::home::read_file;
use crate::{Result, builtin};

const FILES: [(&str, &str); 6] = [
    ("rules.toml", include_str!("template/rules.toml")),
    ("game.rhai", include_str!("template/game.rhai")),
    ("RULES.md", include_str!("template/RULES.md")),
    ("set.toml", include_str!("template/set.toml")),
    ("cards.csv", include_str!("template/cards.csv")),
    ("tests/rounds.toml", include_str!("template/tests/rounds.toml")),
];

/// What the files call the game, its set and the set's edition.
const NAME: &str = "Hilltop";
const SET: &str = "Hilltop Beginnings";
const EDITION: &str = "\"HIL\"";
const NAME_CHARS: usize = 28;
const MANIFEST_BYTES: u64 = 1 << 20;

/// Writes the game into a folder that is new or empty.
///
/// A set is known by its name, so a second game must not keep the template's. With no home to say which names are
/// taken, it is second if a folder beside it has that name still.
pub fn new_game(folder: &Path) -> Result<()> {
    let parent = std::path::absolute(folder).ok().and_then(|folder| fs::read_dir(folder.parent()?).ok());
    let manifest = |entry: fs::DirEntry| read_file(&entry.path().join("set.toml"), MANIFEST_BYTES).ok();
    let is_template = |manifest: Vec<u8>| String::from_utf8_lossy(&manifest).contains(SET);
    let is_second = parent.into_iter().flatten().flatten().filter_map(manifest).any(is_template);
    write_game(folder, |title| if is_second { unused(title, &[SET.to_owned()]) } else { NAME.to_owned() })
}

/// As [`new_game`], named after its folder and unlike any of the `sets`.
pub(super) fn new_game_among(folder: &Path, sets: &[String]) -> Result<()> {
    write_game(folder, |title| unused(title, sets))
}

fn write_game(folder: &Path, name_for: impl Fn(&str) -> String) -> Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(WorkshopError::NotEmpty(folder.to_owned()).into());
    }
    let write = || {
        fs::create_dir_all(folder.join("tests"))?;
        let name =
            name_for(&title(&folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy()));
        let edition = format!("\"{}\"", edition(&name));
        let own = |text: &str| text.replace(NAME, &name).replace(EDITION, &edition);
        FILES.iter().try_for_each(|(path, text)| fs::write(folder.join(path), own(text)))
    };
    write().map_err(|cause| WorkshopError::Unwritable { folder: folder.to_owned(), cause }.into())
}

/// Only letters, digits and spaces, so it needs no quoting in any of the files.
fn title(folder: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters))
    };
    let words = folder.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let title: String = Vec::from_iter(words.map(capitalised)).join(" ").chars().take(NAME_CHARS).collect();
    if title.is_empty() { NAME.to_owned() } else { title.trim_end().to_owned() }
}

fn unused(wanted: &str, sets: &[String]) -> String {
    let games = builtin::folders().map(|folder| format!("{} Beginnings", title(&folder.name)));
    let taken: Vec<_> = games.chain(sets.iter().cloned()).map(|set| set.to_lowercase()).collect();
    let mut names =
        std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    names.find(|name| !taken.contains(&format!("{name} Beginnings").to_lowercase())).unwrap_or_default()
}

fn edition(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).take(3).collect::<String>().to_ascii_uppercase()
}
