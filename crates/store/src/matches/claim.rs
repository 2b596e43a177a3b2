//! The right to sign for a match. Two copies of a seat could answer one step in two ways, which is cheating.
//!
//! It is a locked file, which keeps other processes out. Backups leave the file out, since by the time one
//! is restored the seat may have said more than the backup remembers.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::MatchError;
use crate::disk::{
    create_private, create_private_folder, patiently, remove_if_there, sync_folder, unless_missing,
};
use crate::error::Result;

pub(super) const FOLDER: &str = "playing";

pub(super) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    pub(super) fn exists(home: &Path, id: &str) -> bool {
        home.join(FOLDER).join(id).is_file()
    }

    pub(super) fn create(home: &Path, id: &str) -> Result<Self> {
        let folder = home.join(FOLDER);
        create_private_folder(&folder)?;
        create_private(&folder.join(id))?;
        sync_folder(&folder)?;
        Ok(Self::take(home, id)?.ok_or(MatchError::HeldElsewhere)?)
    }

    /// `None` if nobody may ever sign for the match again.
    pub(super) fn take(home: &Path, id: &str) -> Result<Option<Self>> {
        let path = home.join(FOLDER).join(id);
        let Some(file) = unless_missing(File::open(&path))? else { return Ok(None) };
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { path, _lock: file })),
            Err(TryLockError::WouldBlock) => Err(MatchError::HeldElsewhere.into()),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    pub(super) fn give_up(self) {
        // An empty file that is left behind does no harm.
        let _ = remove_if_there(&self.path);
    }
}

/// For a folder that is about to take a backup, and may have held the same home before.
pub(crate) fn give_up_all_claims(home: &Path) -> Result<()> {
    unless_missing(patiently(|| fs::remove_dir_all(home.join(FOLDER)))).map(drop)
}
