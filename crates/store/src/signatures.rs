//! Counting the home's own signatures twice: in the database, and in a file beside the keys.
//!
//! The file is written after the database and never goes down. So if it is ahead, the database has gone back in time,
//! as when its log is lost after a crash or an older copy is put in its place.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;

use freehold_ledger::Key;

use crate::disk::create_private;
use crate::error::Result;
use crate::{Hold, Tx, View};

pub(crate) const COUNT_FILE: &str = "signatures";
/// With the version of the format.
const HEADER: &[u8] = b"freehold signatures\n\x01";

const SPACE: &str = "home";
const KEPT: &[u8] = b"signatures";
/// What the file said when the database was found to be behind it.
const MADE: &[u8] = b"signatures made";

/// Nothing, if the file is missing, unreadable, or another key's.
pub(crate) fn read_count(folder: &Path, key: &Key) -> u64 {
    let file = File::open(folder.join(COUNT_FILE)).ok();
    file.inspect(|file| drop(file.lock_shared())).map_or(0, |file| count_in(&file, key))
}

/// It writes in place, and so needs no room on the disk.
pub(crate) fn raise_count(folder: &Path, key: &Key, count: u64) -> Result<()> {
    let path = folder.join(COUNT_FILE);
    create_private(&path)?;
    let mut file = File::options().read(true).write(true).open(path)?;
    file.lock()?;
    if count > count_in(&file, key) {
        file.rewind()?;
        file.write_all(&[HEADER, &key.0, &count.to_be_bytes()].concat())?;
        file.sync_data()?;
    }
    Ok(())
}

fn count_in(mut file: &File, key: &Key) -> u64 {
    let mut bytes = [0; HEADER.len() + size_of::<Key>() + size_of::<u64>()];
    let count =
        file.read_exact(&mut bytes).ok().and_then(|()| bytes.strip_prefix(HEADER)?.strip_prefix(&key.0));
    count.map_or(0, number)
}

fn number(bytes: &[u8]) -> u64 {
    bytes.try_into().map_or(0, u64::from_be_bytes)
}

impl View<'_> {
    /// How many of its own signatures a home on hold is known to lack. It falls as they come back from others.
    pub fn missing_signatures(&self) -> Result<u64> {
        Ok(self.counted(MADE)?.saturating_sub(self.signatures()?))
    }

    pub(crate) fn signatures(&self) -> Result<u64> {
        self.counted(KEPT)
    }

    /// Whether the file's count shows a loss for which the home is not yet on hold.
    pub(crate) fn has_forgotten(&self, made: u64) -> Result<bool> {
        Ok(made > self.signatures()? && (made > self.counted(MADE)? || !self.is_held()?))
    }

    fn counted(&self, key: &[u8]) -> Result<u64> {
        Ok(self.get(SPACE, key)?.map_or(0, |bytes| number(&bytes)))
    }
}

impl Tx<'_> {
    /// Gives the new total.
    pub(crate) fn count_signatures(&mut self, more: u64) -> Result<u64> {
        let total = self.signatures()?.saturating_add(more);
        self.put(SPACE, KEPT, &total.to_be_bytes()).map(|()| total)
    }

    pub(crate) fn hold_if_forgotten(&mut self, made: u64) -> Result<()> {
        if !self.has_forgotten(made)? {
            return Ok(());
        }
        self.put(SPACE, MADE, &made.to_be_bytes())?;
        if matches!(self.held_for()?, None | Some(Hold::Elsewhere)) {
            self.hold(Hold::Forgot)
        } else {
            Ok(())
        }
    }

    /// Gives up on those that have not come back, so that the two counts agree again.
    pub(crate) fn write_off_signatures(&mut self) -> Result<()> {
        self.count_signatures(self.missing_signatures()?)?;
        self.delete(SPACE, MADE).map(drop)
    }
}
