//! The files of a set folder, on disk or in memory. No name leads out of the folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};
use crate::text::{self, excerpt};

pub(super) enum Files<'a> {
    /// The canonical path of the folder.
    Disk(PathBuf),
    /// Contents by relative path, with `/` between folders.
    Memory(&'a BTreeMap<String, Vec<u8>>),
}

impl Files<'_> {
    pub(super) fn on_disk(folder: &Path) -> Result<Self> {
        match folder.canonicalize() {
            Ok(root) if root.is_dir() => Ok(Self::Disk(root)),
            _ => refuse!("{} is not a folder; give the folder that holds set.toml", folder.display()),
        }
    }

    /// The files at the top of the folder that have one of these names, in any letter case.
    pub(super) fn find(&self, wanted: &[&str]) -> Result<Vec<String>> {
        let mut names: Vec<String> = match self {
            Self::Memory(files) => files.keys().cloned().collect(),
            Self::Disk(root) => fs::read_dir(root)
                .map_err(|cause| text::cannot_read(root, cause))?
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
                .collect(),
        };
        names.retain(|name| wanted.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)));
        names.sort();
        Ok(names)
    }

    /// Whether something has exactly this relative path.
    pub(super) fn has(&self, path: &str) -> bool {
        match self {
            Self::Memory(files) => files.contains_key(path),
            Self::Disk(root) => root.join(path).exists(),
        }
    }

    /// The names of the files and folders in `folder`, which is empty or ends in `/`.
    pub(super) fn names_in(&self, folder: &str) -> BTreeSet<String> {
        match self {
            Self::Memory(files) => (files.keys())
                .filter_map(|path| Some(path.strip_prefix(folder)?.split('/').next()?.to_owned()))
                .collect(),
            Self::Disk(root) => (root.join(folder).canonicalize().into_iter())
                .filter(|path| path.starts_with(root))
                .flat_map(fs::read_dir)
                .flatten()
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
                .collect(),
        }
    }

    pub(super) fn read(&self, name: &str, limit: usize) -> Result<Vec<u8>> {
        let relative = relative_path(name)?;
        let bytes = match self {
            Self::Memory(files) => files.get(&relative).ok_or_else(|| missing(name))?.clone(),
            Self::Disk(root) => {
                let path = root.join(&relative).canonicalize().map_err(|_| missing(name))?;
                if !path.starts_with(root) {
                    return Err(outside(name));
                }
                if !path.is_file() {
                    return Err(missing(name));
                }
                text::read_capped(&path, limit)?
            }
        };
        text::require_within(format_args!("\"{}\"", excerpt(name)), limit, &bytes)?;
        Ok(bytes)
    }
}

/// The path as written on any system, in one spelling.
pub(super) fn relative_path(name: &str) -> Result<String> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if name.starts_with(['/', '\\']) || name.contains(':') || parts.contains(&"..") {
        return Err(outside(name));
    }
    Ok(parts.join("/"))
}

fn missing(name: &str) -> Error {
    let name = excerpt(name);
    Error::new(format_args!("the set's folder has no file \"{name}\"; check its spelling"))
}

fn outside(name: &str) -> Error {
    let name = excerpt(name);
    Error::new(format_args!(
        "\"{name}\" leads outside the set's folder; copy the file in and name it from there"
    ))
}
