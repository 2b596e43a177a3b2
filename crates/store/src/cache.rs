//! What a home holds only so that it need not fetch it again, such as the pictures of a set that no record names.
//!
//! None of it is in the ledger, a sync or a backup, and any of it may be gone later, as another process may be trimming.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;

use freehold_ledger::Id;
use tempfile::NamedTempFile;

use crate::Store;
use crate::disk::{create_private_folder, put_in_place, remove_if_there, unless_missing};
use crate::error::Result;

pub(crate) const FOLDER: &str = "cache";
/// The folder within it whose files each list pictures that trimming spares.
const PINS: &str = "pins";
const KEPT_BYTES: u64 = 256 << 20;
/// The least room that a file is reckoned to take, which bounds their number.
const BLOCK_BYTES: u64 = 16 << 10;

pub struct Cache {
    folder: PathBuf,
}

impl Store {
    pub fn cache(&self) -> Cache {
        Cache { folder: self.folder.join(FOLDER) }
    }
}

impl Cache {
    pub fn has_picture(&self, hash: &Id) -> bool {
        self.picture_file(hash).is_file()
    }

    /// Nothing here is made durable, so one that a crash has spoilt is thrown away.
    pub fn picture(&self, hash: &Id) -> Result<Option<Vec<u8>>> {
        let file = self.picture_file(hash);
        match unless_missing(fs::read(&file))? {
            Some(bytes) if Id::of(&bytes) != *hash => remove_if_there(&file).map(|()| None),
            sound => Ok(sound),
        }
    }

    pub fn keep_picture(&self, bytes: &[u8]) -> Result<()> {
        let file = self.picture_file(&Id::of(bytes));
        match unless_missing(File::options().append(true).open(&file))? {
            Some(kept) => Ok(kept.set_modified(SystemTime::now())?),
            None => self.write(file, bytes),
        }
    }

    /// The store does not know what a note means, or what its name is the hash of.
    pub fn note(&self, name: &Id) -> Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.note_file(name)))
    }

    pub fn keep_note(&self, name: &Id, bytes: &[u8]) -> Result<()> {
        self.write(self.note_file(name), bytes)
    }

    /// Spares these pictures, whether they are here yet or not, until `owner` is unpinned.
    pub fn pin(&self, owner: &Id, pictures: &[Id]) -> Result<()> {
        create_private_folder(&self.folder.join(PINS))?;
        self.write(self.pin_file(owner), &Vec::from_iter(pictures.iter().flat_map(|hash| hash.0)))
    }

    pub fn unpin(&self, owner: &Id) -> Result<()> {
        remove_if_there(&self.pin_file(owner))
    }

    /// Throws away what was kept longest ago, until all that is not pinned is within the limit.
    pub fn trim(&self) -> Result<()> {
        self.trim_to(KEPT_BYTES)
    }

    /// Throws away all that is not pinned.
    pub fn clear(&self) -> Result<()> {
        self.trim_to(0)
    }

    fn trim_to(&self, most_bytes: u64) -> Result<()> {
        let (mut files, pinned) = (Vec::new(), self.pinned_files()?);
        for entry in unless_missing(fs::read_dir(&self.folder))?.into_iter().flatten() {
            let path = entry?.path();
            if let Some(file) = unless_missing(path.metadata())?.filter(|file| file.is_file())
                && !pinned.contains(&path)
            {
                files.push((Reverse(file.modified()?), file.len().max(BLOCK_BYTES), path));
            }
        }
        files.sort();
        let mut total = 0;
        for (_, bytes, path) in files {
            total += bytes;
            if total > most_bytes {
                remove_if_there(&path)?;
            }
        }
        Ok(())
    }

    fn pinned_files(&self) -> Result<BTreeSet<PathBuf>> {
        let mut pinned = BTreeSet::new();
        for entry in unless_missing(fs::read_dir(self.folder.join(PINS)))?.into_iter().flatten() {
            let hashes = unless_missing(fs::read(entry?.path()))?.unwrap_or_default();
            pinned.extend(hashes.as_chunks().0.iter().map(|&hash| self.picture_file(&Id(hash))));
        }
        Ok(pinned)
    }

    fn write(&self, path: PathBuf, bytes: &[u8]) -> Result<()> {
        create_private_folder(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        Ok(put_in_place(file, &path)?)
    }

    fn picture_file(&self, hash: &Id) -> PathBuf {
        self.folder.join(format!("picture-{hash}"))
    }

    fn pin_file(&self, owner: &Id) -> PathBuf {
        self.folder.join(PINS).join(owner.to_string())
    }

    fn note_file(&self, name: &Id) -> PathBuf {
        self.folder.join(format!("note-{name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spoilt_picture_is_missing_and_the_one_that_was_kept_longest_ago_goes_first() {
        let home = tempfile::tempdir().unwrap();
        let cache = Cache { folder: home.path().join(FOLDER) };
        let [spoilt, old, used_again] = [b"a", b"b", b"c"].map(|bytes| {
            cache.keep_picture(bytes).unwrap();
            let file = File::options().append(true).open(cache.picture_file(&Id::of(bytes))).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
            Id::of(bytes)
        });
        fs::write(cache.picture_file(&spoilt), b"").unwrap();
        assert_eq!((cache.picture(&spoilt).unwrap(), cache.has_picture(&spoilt)), (None, false));

        cache.keep_picture(b"c").unwrap();
        cache.trim_to(BLOCK_BYTES).unwrap();
        assert_eq!([old, used_again].map(|hash| cache.picture(&hash).unwrap()), [None, Some(b"c".to_vec())]);
    }

    #[test]
    fn a_picture_stays_for_as_long_as_anyone_has_pinned_it() {
        let home = tempfile::tempdir().unwrap();
        let cache = Cache { folder: home.path().join(FOLDER) };
        let (owners, pictures) = ([Id([1; 32]), Id([2; 32])], [b"a", b"b"].map(|bytes| Id::of(bytes)));
        owners.iter().for_each(|owner| cache.pin(owner, &pictures[..1]).unwrap());
        [b"a", b"b"].into_iter().for_each(|bytes| cache.keep_picture(bytes).unwrap());
        let after_unpinning = owners.map(|owner| {
            cache.unpin(&owner).and_then(|()| cache.trim_to(0)).unwrap();
            pictures.map(|hash| cache.has_picture(&hash))
        });
        assert_eq!(after_unpinning, [[true, false], [false, false]]);
    }
}
