//! Errors of the home itself, of the files that a player names, and of the window's calls.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum HomeError {
    #[error("This system names no data folder.")]
    NoDataFolder,
    #[error("An empty passphrase would leave your key unprotected; choose one.")]
    EmptyPassphrase,
    #[error("A name has 1 to {most} characters; choose another.")]
    NameLength { most: usize },
    #[error("{path}: {cause}")]
    Icon { path: PathBuf, cause: Box<freehold_formats::Error> },
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("There is no file {0}; check the name.")]
    Missing(PathBuf),
    #[error("{0} is a folder; name a file.")]
    Folder(PathBuf),
    #[error("{0} is part of your home; choose another file.")]
    InsideHome(PathBuf),
    #[error("{path} is larger than {} KiB; choose a smaller file.", most_bytes / 1024)]
    TooLarge { path: PathBuf, most_bytes: u64 },
    #[error("Cannot read {path}: {cause}.")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("Cannot write {path}: {}.", advice_on_writing(cause))]
    Unwritable { path: PathBuf, cause: io::Error },
}

fn advice_on_writing(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::StorageFull => "the disk is full; free some space".to_owned(),
        io::ErrorKind::NotFound => "its folder does not exist; choose another".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder; name a file".to_owned(),
        _ => format!("{cause}; choose another place"),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    #[error("There is no command {0:?}.")]
    Unknown(String),
    #[error(transparent)]
    Json(serde_json::Error),
}
