//! Creating, unlocking and backing up a home.

mod files;
mod profile;
mod safety;
mod views;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use directories::ProjectDirs;
use ed25519_dalek::SigningKey;
use freehold_ledger::Key;
use freehold_store::{Store, Tx, View};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use files::Destination;
pub(crate) use files::{open_file, read_file};
pub(crate) use profile::introduce_press;
pub use views::*;

use crate::{Error, Event, Node, Result, refuse};

commands! {
    whoami() -> Whoami;
    change_profile(&change: ProfileChange) -> Whoami;
    change_passphrase(&old: String, &new: String) -> ();
    backup(&path: PathBuf, &passphrase: String) -> ();
    confirm_restore() -> ();
    check() -> HomeCheck;
}

pub(crate) struct Home {
    folder: PathBuf,
    store: Store,
    /// Whether this process has brought the built-in sets up to date.
    pub(crate) has_built_in_sets: AtomicBool,
}

impl Home {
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
}

/// `FREEHOLD_HOME`, or else the platform's place for a program's data.
pub fn default_folder() -> Result<PathBuf> {
    let chosen = env::var_os("FREEHOLD_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || ProjectDirs::from("", "", "Freehold").map(|folders| folders.data_local_dir().to_owned());
    chosen.or_else(usual).ok_or_else(|| Error::new("This system names no data folder; set FREEHOLD_HOME."))
}

pub fn exists(folder: &Path) -> bool {
    Store::exists(folder)
}

/// Lets a front end refuse before it asks for a passphrase.
pub fn require_vacant(folder: &Path) -> Result<()> {
    if exists(folder) { Err(freehold_store::Error::HomeExists(folder.to_owned()).into()) } else { Ok(()) }
}

impl Node {
    pub fn create(folder: &Path, name: &str, passphrase: &str) -> Result<Self> {
        let name = profile::valid_name(name)?;
        safety::require_passphrase(passphrase)?;
        let node = Self::over(folder, Store::create(folder, passphrase)?);
        node.change_profile(&ProfileChange { name: Some(name), ..ProfileChange::default() })?;
        Ok(node)
    }

    pub fn unlock(folder: &Path, passphrase: &str) -> Result<Self> {
        Ok(Self::over(folder, Store::open(folder, passphrase)?))
    }

    /// Makes a home from a backup. It signs nothing until [`Node::confirm_restore`].
    pub fn restore(folder: &Path, backup: &Path, passphrase: &str) -> Result<Self> {
        Ok(Self::over(folder, Store::restore(folder, passphrase, open_file(backup)?.0)?))
    }

    fn over(folder: &Path, store: Store) -> Self {
        Self::from_home(Home { folder: folder.to_owned(), store, has_built_in_sets: AtomicBool::new(false) })
    }

    /// Runs `job` in one transaction, and tells the front end once it is on disk.
    pub(crate) fn change<T>(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        let outcome = self.home.store.write(job)?;
        self.emit(Event::LedgerChanged);
        Ok(outcome)
    }

    /// As [`Node::change`], for a job that signs.
    pub(crate) fn sign<T>(&self, job: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
        self.change(|tx| require_up_to_date(tx).and_then(|()| job(tx)))
    }
}

pub(crate) fn require_up_to_date(view: &View<'_>) -> Result<()> {
    if view.is_held()? {
        refuse!(
            "This home came from a backup and may have forgotten what it signed; sync with your issuers and \
             recent partners, then confirm that in the settings or with `freehold restore --confirm`."
        );
    }
    Ok(())
}

/// Reads one of the small values that belong to this home alone. They are JSON, so that they can gain fields.
pub(crate) fn load<T: DeserializeOwned>(view: &View<'_>, space: &str, key: &[u8]) -> Result<Option<T>> {
    Ok(view.get(space, key)?.map(|value| serde_json::from_slice(&value)).transpose()?)
}

pub(crate) fn load_all<T: DeserializeOwned>(view: &View<'_>, space: &str) -> Result<Vec<T>> {
    view.list(space)?.iter().map(|(_, value)| Ok(serde_json::from_slice(value)?)).collect()
}

pub(crate) fn keep(tx: &mut Tx<'_>, space: &str, key: &[u8], value: &impl Serialize) -> Result<()> {
    Ok(tx.put(space, key, &serde_json::to_vec(value)?)?)
}

/// Seconds since 1970.
pub(crate) fn now() -> u64 {
    jiff::Timestamp::now().as_second().try_into().unwrap_or_default()
}
