//! Where a home lives. One that is found elsewhere was moved or copied, and only its player knows which.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use freehold_ledger::Id;

use crate::error::{Error, Result};
use crate::matches::give_up_all_claims;
use crate::{Hold, Store, Tx};

const SPACE: &str = "home";
const PLACE: &[u8] = b"place";

impl Store {
    /// The path of the folder that the home was in, if that is not the folder that it is in now.
    pub fn former_place(&self) -> Result<Option<PathBuf>> {
        let here = place_of(&self.folder)?;
        let former = self.read(|view| view.get(SPACE, PLACE))?.filter(|former| *former != here);
        let path = |place: Vec<u8>| {
            String::from_utf8_lossy(place.get(size_of::<Id>()..).unwrap_or_default()).into_owned()
        };
        Ok(former.map(path).map(|path| dunce::simplified(path.as_ref()).to_owned()))
    }

    /// Puts the home on hold until it is settled. On a full or read-only disk, that is done as soon as it can be.
    pub fn hold_as_elsewhere(&self) -> Result<()> {
        self.owes_question.store(true, Ordering::Release);
        self.write(|_| Ok(()))
    }

    /// The home was moved here, and has no copy in use. That lifts no hold but the question's own.
    pub fn settle_as_moved(&self) -> Result<()> {
        self.settle(|tx| if tx.held_for()? == Some(Hold::Elsewhere) { tx.lift_hold() } else { Ok(()) })
    }

    /// The other copy may have signed since, for cards or in a match.
    pub fn settle_as_copied(&self) -> Result<()> {
        give_up_all_claims(&self.folder)?;
        self.settle(|tx| tx.hold(Hold::Copied).and_then(|()| self.device().note_copied(tx)))
    }

    /// The home knows all that it has signed, and has no copy in use.
    pub fn settle_as_up_to_date(&self) -> Result<()> {
        self.settle(|tx| tx.release_hold())
    }

    /// A new home, and one from release 0.1.0, lives where it is first opened.
    pub(crate) fn note_first_place(&self) -> Result<()> {
        if self.read(|view| view.get(SPACE, PLACE))?.is_none() { self.settle(|_| Ok(())) } else { Ok(()) }
    }

    fn settle(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<()>) -> Result<()> {
        let here = place_of(&self.folder)?;
        self.write::<_, Error>(|tx| tx.put(SPACE, PLACE, &here).and_then(|()| job(tx)))
    }
}

impl Tx<'_> {
    pub(crate) fn forget_place(&mut self) -> Result<()> {
        self.delete(SPACE, PLACE).map(drop)
    }
}

/// A mark of the folder itself, and then its path. A copy on another computer may well have the same path.
fn place_of(folder: &Path) -> Result<Vec<u8>> {
    let mark = Id::of(&identity_of(folder)?);
    Ok([&mark.0, fs::canonicalize(folder)?.to_string_lossy().as_bytes()].concat())
}

/// An inode is used again once its folder is deleted, so the time of birth counts too.
#[cfg(unix)]
fn identity_of(folder: &Path) -> Result<Vec<u8>> {
    use std::os::unix::fs::MetadataExt;

    let metadata = folder.metadata()?;
    let born = metadata.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    Ok([&born.unwrap_or_default().as_nanos().to_be_bytes()[..], &metadata.ino().to_be_bytes()].concat())
}

/// The time of birth says nothing here: copying tools keep it, and under Wine it changes with every write.
#[cfg(windows)]
fn identity_of(folder: &Path) -> Result<Vec<u8>> {
    let found = winapi_util::file::information(winapi_util::Handle::from_path_any(folder)?)?;
    Ok([found.volume_serial_number(), found.file_index()].map(u64::to_be_bytes).concat())
}
