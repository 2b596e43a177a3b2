//! Putting one home in the place of another, which is set aside and never deleted.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Store;
use crate::database::{DATABASE_FILE, LOG_FILE};
use crate::disk::{self, create_private, create_private_folder, sync_folder};
use crate::error::{Error, Result};
use crate::matches::give_up_all_claims;
use crate::secrets::{KEY_FILE, KEY_LOCK_FILE};
use crate::signatures::COUNT_FILE;

/// Every program that has the home open holds a shared lock on this file.
pub(crate) const LOCK_FILE: &str = "home.lock";
/// Holds a numbered folder for each home that was set aside.
pub(crate) const ASIDE_FOLDER: &str = "set-aside";
/// Holds the home that is to take this one's place, while the cards move to it.
pub(crate) const SUCCESSOR_FOLDER: &str = "new-key";
/// These belong to the folder, whichever home is in it.
const FIXTURES: [&str; 4] = [LOCK_FILE, KEY_LOCK_FILE, ASIDE_FOLDER, SUCCESSOR_FOLDER];

/// How often to look whether a program that is closing the home has done so, and how long to wait in between.
const TRIES: u32 = 70;
const PAUSE: Duration = Duration::from_millis(100);

/// What to do about a home that is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Refuse,
    SetAside,
}

impl Occupant {
    /// Fails if the folder holds a home that may not be set aside.
    pub fn allow(self, folder: &Path) -> Result<()> {
        match self == Self::Refuse && Store::exists(folder) {
            true if !folder.join(KEY_FILE).exists() && folder.join(DATABASE_FILE).exists() => {
                Err(Error::NoKeys(folder.to_owned()))
            }
            true => Err(Error::HomeExists(folder.to_owned())),
            false => Ok(()),
        }
    }
}

impl Store {
    /// Whether the folder holds a home, or a part of one. SQLite would play a lone log over a new database.
    pub fn exists(folder: &Path) -> bool {
        [KEY_FILE, DATABASE_FILE, LOG_FILE].iter().any(|name| folder.join(name).exists())
            || is_between_homes(folder)
    }

    /// Leaves the folder free for another home, and gives the place of the one that it held.
    pub fn set_aside(folder: &Path) -> Result<PathBuf> {
        let _alone = keep_others_out(folder)?;
        move_aside(folder)
    }

    /// The homes that were set aside in this folder, the earliest first.
    pub fn homes_set_aside(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder.join(ASIDE_FOLDER)).into_iter().flatten().flatten();
        let mut homes = Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| path.is_dir()));
        homes.sort_by_cached_key(|path| (path.as_os_str().len(), path.clone()));
        homes
    }

    /// Where to make the home that is to take the place of the one in `folder`.
    pub fn successor_folder(folder: &Path) -> PathBuf {
        folder.join(SUCCESSOR_FOLDER)
    }

    /// Sets the home aside, and puts its successor in its place. Both must be closed.
    pub fn make_way_for_successor(folder: &Path) -> Result<Option<PathBuf>> {
        let successor = Self::successor_folder(folder);
        let alone = keep_others_out(&successor)?;
        let earlier = install(&successor, folder, Occupant::SetAside)?;
        drop(alone);
        // What is left there is no home, and is in nobody's way.
        let _ = fs::remove_file(successor.join(LOCK_FILE)).and_then(|()| fs::remove_dir(successor));
        Ok(earlier)
    }
}

/// A crash came after the old home was set aside, and before its successor's keys had moved in.
fn is_between_homes(folder: &Path) -> bool {
    let successor = Store::successor_folder(folder);
    let has_two_databases = [folder, &successor].iter().all(|place| place.join(DATABASE_FILE).exists());
    !folder.join(KEY_FILE).exists() && successor.join(KEY_FILE).exists() && !has_two_databases
}

pub(crate) fn finish_succession(folder: &Path) -> Result<()> {
    let _alone = is_between_homes(folder).then(|| keep_others_out(folder)).transpose()?;
    if is_between_homes(folder) { move_home(&Store::successor_folder(folder), folder) } else { Ok(()) }
}

/// Says that this program has the home open. A read-only home may have no file to say it with.
pub(crate) fn share(folder: &Path) -> Option<File> {
    open_lock(&folder.join(LOCK_FILE)).ok().filter(|file| file.lock_shared().is_ok())
}

pub(crate) fn open_lock(path: &Path) -> Result<File> {
    create_private(path)?;
    Ok(File::open(path)?)
}

/// Moves a closed home from `source` into `folder`, and gives the place of any that was set aside for it.
pub(crate) fn install(source: &Path, folder: &Path, occupant: Occupant) -> Result<Option<PathBuf>> {
    let _alone = keep_others_out(folder)?;
    occupant.allow(folder)?;
    let earlier = Store::exists(folder).then(|| move_aside(folder)).transpose()?;
    give_up_all_claims(folder)?;
    move_home(source, folder).map(|()| earlier)
}

/// A program that went on with files that had been moved would be a second copy of the home.
fn keep_others_out(folder: &Path) -> Result<File> {
    let file = open_lock(&folder.join(LOCK_FILE))?;
    for _ in 0..TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    Err(Error::InUse)
}

fn move_aside(folder: &Path) -> Result<PathBuf> {
    let mut places = (1..u32::MAX).map(|number| folder.join(ASIDE_FOLDER).join(number.to_string()));
    let place = places.find(|place| !place.exists()).ok_or_else(|| Error::HomeExists(folder.to_owned()))?;
    create_private_folder(&place)?;
    move_home(folder, &place)?;
    // With the count, a backup of the same home can tell how much it has missed.
    let _ = fs::copy(place.join(COUNT_FILE), folder.join(COUNT_FILE));
    Ok(place)
}

/// The keys go last. So after a crash they lie beside the whole database, or else beside none, which is a hold.
fn move_home(from: &Path, to: &Path) -> Result<()> {
    let mut names = Vec::new();
    for entry in fs::read_dir(from)? {
        names.extend(entry?.file_name().into_string());
    }
    names.retain(|name| (Store::uses_file(name) || Store::uses_folder(name)) && !FIXTURES.contains(&&**name));
    names.sort_by_key(|name| (name == KEY_FILE, name.clone()));
    names.iter().try_for_each(|name| disk::rename(&from.join(name), &to.join(name)))?;
    [to, from].into_iter().try_for_each(sync_folder)
}
