//! Creating, unlocking and backing up a home.

mod files;
mod kinds;
mod pen;
mod profile;
mod rescue;
mod safety;
mod views;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use directories::ProjectDirs;
use ed25519_dalek::SigningKey;
use freehold_ledger::Key;
use freehold_store::{Store, Tx, View};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use files::Destination;
pub(crate) use files::{open_file, read_file};
pub use freehold_store::Occupant;
pub use freehold_store::clock::{SECONDS_PER_DAY, now};
pub use kinds::FileKind;
pub(crate) use pen::PenInUse;
pub(crate) use profile::{introduce_press, name_of, press_name};
pub use rescue::{Rescue, Sheet};
pub use views::*;

use crate::Result;
use crate::error::HomeError;
use crate::listeners::Listeners;

commands! {
    Home {
        whoami() -> Whoami;
        change_profile(&change: ProfileChange) -> Whoami;
        change_passphrase(&old: String, &new: String) -> ();
        backup(&path: PathBuf, &passphrase: String) -> ();
        confirm_restore() -> ();
        check() -> HomeCheck;
        file_kind(&path: PathBuf) -> FileKind;
    }
}

/// The store, the keys and the ledger's events. Clones share them.
#[derive(Clone)]
pub struct Home {
    folder: Arc<Path>,
    store: Arc<Store>,
    events: Listeners<HomeEvent>,
    pen: Arc<PenInUse>,
}

pub(crate) enum HomeEvent {
    LedgerChanged,
    Progress(Progress),
}

impl Home {
    pub(crate) fn create(folder: &Path, name: &str, passphrase: &str) -> Result<Self> {
        let name = profile::valid_name(name)?;
        safety::require_passphrase(passphrase)?;
        let home = Self::over(folder, Store::create(folder, passphrase)?);
        home.change_profile(&ProfileChange { name: Some(name), ..ProfileChange::default() })?;
        Ok(home)
    }

    pub(crate) fn unlock(folder: &Path, passphrase: &str) -> Result<Self> {
        Self::upgraded(folder, Store::open(folder, passphrase)?)
    }

    fn upgraded(folder: &Path, store: Store) -> Result<Self> {
        if_writable(store.move_matches_out().map_err(Into::into))?;
        Ok(Self::over(folder, store))
    }

    pub(crate) fn over(folder: &Path, store: Store) -> Self {
        Self {
            folder: folder.into(),
            store: Arc::new(store),
            events: Listeners::default(),
            pen: Arc::default(),
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    pub(crate) fn signing_key(&self) -> &SigningKey {
        self.store.secrets().identity()
    }

    pub(crate) fn key(&self) -> Key {
        self.store.key()
    }

    /// The key of the home's press, which issues the built-in sets.
    pub(crate) fn issuer_key(&self) -> Key {
        self.store.secrets().local_issuer().into()
    }

    pub(crate) fn holds(&self, key: &Key) -> bool {
        [self.key(), self.issuer_key()].contains(key)
    }

    pub(crate) fn events(&self) -> &Listeners<HomeEvent> {
        &self.events
    }

    pub(crate) fn report_progress(&self, label: &str, done: u64, total: u64) {
        self.events.tell(HomeEvent::Progress(Progress { label: label.to_owned(), done, total }));
    }

    /// Runs `job` in one transaction, and tells the front end once it is on disk.
    pub(crate) fn change<T>(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        let outcome = self.store.write(job)?;
        self.events.tell(HomeEvent::LedgerChanged);
        Ok(outcome)
    }

    /// As [`Home::change`], for a job that signs.
    pub(crate) fn sign<T>(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        self.change(|tx| require_up_to_date(tx).and_then(|()| job(tx)))
    }
}

/// `FREEHOLD_HOME`, or else the platform's place for a program's data.
pub fn default_folder() -> Result<PathBuf> {
    let chosen = env::var_os("FREEHOLD_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || ProjectDirs::from("", "", "Freehold").map(|folders| folders.data_local_dir().to_owned());
    chosen.or_else(usual).ok_or(HomeError::NoDataFolder.into())
}

pub fn exists(folder: &Path) -> bool {
    Store::exists(folder)
}

/// Lets a front end refuse before it asks for a passphrase.
pub fn require_vacant(folder: &Path) -> Result<()> {
    Ok(Occupant::Refuse.allow(folder)?)
}

/// The earliest first.
pub fn homes_set_aside(folder: &Path) -> Vec<PathBuf> {
    Store::homes_set_aside(folder)
}

/// Leaves the folder free for another home, and gives the place of the one that it held. That must be closed.
pub fn set_aside(folder: &Path) -> Result<PathBuf> {
    Ok(Store::set_aside(folder)?)
}

/// For a change that can wait, so that a home on a full or read-only disk can still be read.
pub(crate) fn if_writable(outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(crate::Error::Store(error)) if error.is_lack_of_room_or_right() => Ok(()),
        other => other,
    }
}

/// Refuses a home that is on hold, or whose pen is with another of the player's devices.
pub(crate) fn require_up_to_date(view: &View<'_>) -> Result<()> {
    Ok(view.require_signer()?)
}

/// Reads one of the small values that belong to this home alone. They are JSON, so that they can gain fields.
pub(crate) fn load<T: DeserializeOwned>(view: &View<'_>, space: &str, key: &[u8]) -> Result<Option<T>> {
    view.get(space, key)?.map(|value| decode(space, &value)).transpose()
}

pub(crate) fn load_all<T: DeserializeOwned>(view: &View<'_>, space: &str) -> Result<Vec<T>> {
    view.list(space)?.iter().map(|(_, value)| decode(space, value)).collect()
}

pub(crate) fn keep(tx: &mut Tx<'_>, space: &str, key: &[u8], value: &impl Serialize) -> Result<()> {
    Ok(tx.put(space, key, &serde_json::to_vec(value).expect("a kept value is plain data"))?)
}

fn decode<T: DeserializeOwned>(space: &str, value: &[u8]) -> Result<T> {
    let damaged = |_| freehold_store::Error::Damaged(format!("a value in {space:?} cannot be read"));
    Ok(serde_json::from_slice(value).map_err(damaged)?)
}
