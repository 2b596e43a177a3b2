//! The files that came with a source, in a folder or a zip.
//!
//! They are listed once, and a name that a card gives is only ever looked up in that list. So no name becomes a path.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::error::{Error, Result, refuse};
use crate::text::{self, MEGABYTE, excerpt, keyword};

const MAX_FILES: usize = 50_000;
const MAX_DEPTH: usize = 4;
/// A zip may unpack to this much, or to `MAX_PACKING` times its size if that is more.
const UNPACKED_BYTES: u64 = 64 * MEGABYTE as u64;
const MAX_PACKING: u64 = 16;
const PICTURES: [&str; 5] = ["png", "jpg", "jpeg", "jfif", "webp"];
const LITTER: [&str; 5] = ["__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "@eadir"];

type Archive = ZipArchive<Cursor<Shared>>;

/// The shallowest files come first, and then they are in the order that a file manager shows.
#[derive(Default)]
pub(super) struct Shelf {
    pub(super) files: Vec<File>,
    /// There were too many files, or some lay too deep or behind a link.
    pub(super) is_partial: bool,
    /// The user gave one file, and these merely lie around it.
    pub(super) is_unasked: bool,
    by_path: HashMap<String, usize>,
    pictures_by_stem: HashMap<String, usize>,
    pictures_by_letters: HashMap<String, usize>,
}

pub(super) struct File {
    /// With `/` between folders.
    pub(super) path: String,
    content: Content,
}

enum Content {
    Disk(PathBuf),
    Packed { archive: Archive, index: usize, size: u64 },
}

/// A zip's reader borrows its bytes as a slice.
#[derive(Clone)]
struct Shared(Arc<Vec<u8>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Shelf {
    /// Links are not followed, so that a stranger's folder cannot have a private picture published.
    pub(super) fn of_folder(root: &Path) -> Self {
        let (mut files, mut is_partial, mut seen) = (Vec::new(), false, 0);
        let mut folders = vec![(root.to_owned(), String::new())];
        for _ in 0..MAX_DEPTH {
            for (folder, prefix) in std::mem::take(&mut folders) {
                let entries = fs::read_dir(folder).inspect_err(|_| is_partial = true);
                for entry in entries.into_iter().flatten().flatten().take(MAX_FILES - seen) {
                    seen += 1;
                    let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
                    match entry.file_type() {
                        _ if is_litter(&path) => {}
                        Ok(kind) if kind.is_file() => {
                            files.push(File { path, content: Content::Disk(entry.path()) })
                        }
                        // A set in there is likely an earlier import of these very pictures.
                        Ok(kind) if kind.is_dir() && entry.path().join("set.toml").exists() => {}
                        Ok(kind) if kind.is_dir() => folders.push((entry.path(), path + "/")),
                        _ => is_partial = true,
                    }
                }
            }
        }
        Self { is_partial: is_partial || seen == MAX_FILES || !folders.is_empty(), ..Self::of(files) }
    }

    pub(super) fn around_a_file(folder: &Path) -> Self {
        Self { is_unasked: true, ..Self::of_folder(folder) }
    }

    pub(super) fn of_zip(bytes: Arc<Vec<u8>>) -> Result<Self> {
        let mut room = UNPACKED_BYTES.max(bytes.len() as u64 * MAX_PACKING);
        let mut archive = ZipArchive::new(Cursor::new(Shared(bytes))).map_err(damaged)?;
        if archive.len() > MAX_FILES {
            refuse!("the zip holds more than {MAX_FILES} files; pack only the set");
        }
        let mut files = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            let (path, size, is_file) =
                (entry.name().map_err(damaged)?.replace('\\', "/"), entry.size(), entry.is_file());
            drop(entry);
            let Some(left) = room.checked_sub(size) else {
                refuse!(
                    "the zip unpacks to more than {MAX_PACKING} times its size; unpack it, and import the folder"
                );
            };
            room = left;
            if is_file && !is_litter(&path) {
                files.push(File { path, content: Content::Packed { archive: archive.clone(), index, size } });
            }
        }
        // Zipping a folder puts everything inside one.
        let top = files.first().and_then(|file| file.path.split_once('/')).map(|(top, _)| format!("{top}/"));
        if let Some(top) = top.filter(|top| files.iter().all(|file| file.path.starts_with(top))) {
            files.iter_mut().for_each(|file| file.path.replace_range(..top.len(), ""));
        }
        Ok(Self::of(files))
    }

    fn of(mut files: Vec<File>) -> Self {
        files.sort_by_cached_key(|file| {
            (file.path.matches('/').count(), counted(&file.path), file.path.clone())
        });
        let mut shelf = Self::default();
        for (place, file) in files.iter().enumerate().rev() {
            shelf.by_path.insert(keyword(&file.path), place);
            if file.is_picture() {
                shelf.pictures_by_stem.insert(keyword(file.stem()), place);
                shelf.pictures_by_letters.insert(letters(file.stem()), place);
            }
        }
        // To OCTGN, `1.full.jpg` is a side of the card whose front is `1.jpg`.
        let pictures = files.iter().enumerate().rev().filter(|(_, file)| file.is_picture());
        shelf.pictures_by_stem.extend(pictures.map(|(place, file)| (keyword(whole_stem(&file.path)), place)));
        shelf.by_path.extend(files.iter().map(|file| file.path.clone()).zip(0..));
        shelf.pictures_by_letters.remove("");
        Self { files, ..shelf }
    }

    /// The file at this path, written on any system and in any capitals.
    pub(super) fn find(&self, written: &str) -> Option<usize> {
        let parts: Vec<_> = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let path = parts.join("/");
        self.by_path.get(&path).or_else(|| self.by_path.get(&keyword(&path))).copied()
    }

    /// The picture of this name. A file's name often lacks the accents, spaces and commas of its card's.
    pub(super) fn picture_named(&self, name: &str) -> Option<usize> {
        self.pictures_by_stem
            .get(&keyword(name))
            .or_else(|| self.pictures_by_letters.get(&letters(name)))
            .copied()
    }
}

impl File {
    pub(super) fn stem(&self) -> &str {
        stem(&self.path)
    }

    pub(super) fn is_picture(&self) -> bool {
        names_a_picture(&self.path)
    }

    pub(super) fn is_at_the_top(&self) -> bool {
        !self.path.contains('/')
    }

    pub(super) fn read(&self, limit: usize) -> Result<Vec<u8>> {
        let bytes = match &self.content {
            Content::Disk(path) => text::read_capped(path, limit)?,
            Content::Packed { archive, index, size } => {
                // The size that was counted against the zip's room may be a lie.
                let (mut archive, mut bytes) = (archive.clone(), Vec::new());
                let entry = archive.by_index(*index).map_err(damaged)?;
                entry.take(1 + (*size).min(limit as u64)).read_to_end(&mut bytes).map_err(damaged)?;
                if bytes.len() as u64 > *size {
                    return Err(damaged("a file in it is larger than it says"));
                }
                bytes
            }
        };
        require_within(limit, &bytes)?;
        Ok(bytes)
    }
}

pub(super) fn require_within(limit: usize, bytes: &[u8]) -> Result<()> {
    text::require_within("the file", limit, bytes)
}

/// A file's name without its folders or its ending. Cockatrice puts `.full` before the ending.
pub(super) fn stem(path: &str) -> &str {
    let stem = whole_stem(path);
    stem.strip_suffix(".full").unwrap_or(stem)
}

fn whole_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case, and without the dot.
pub(super) fn ending(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
}

pub(super) fn names_a_picture(path: &str) -> bool {
    PICTURES.contains(&ending(path).as_str())
}

/// What a system or an office program leaves in a folder unasked.
fn is_litter(path: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with("~$") || (part.starts_with('.') && !part.starts_with(".."));
    path.split('/')
        .filter(|part| *part != ".")
        .any(|part| is_hidden(part) || LITTER.contains(&&*part.to_lowercase()))
}

fn letters(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A key under which `card 2` comes before `card 10`.
fn counted(path: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in path.to_lowercase().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend([0, u8::try_from(run.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(run);
    }
    key
}

fn damaged(cause: impl ToString) -> Error {
    Error::new(format_args!("the zip is damaged ({}); save it again", excerpt(&cause.to_string())))
}
