//! What others see of this home.

use std::path::Path;

use ed25519_dalek::SigningKey;
use freehold_ledger::{Id, Key, Profile, Record, limits};
use freehold_store::{Tx, View};

use super::{Home, ProfileChange, Whoami, now, read_file};
use crate::Result;
use crate::error::HomeError;
use crate::words::name_within;

const NAME_CHARS: usize = 60;

impl Home {
    pub fn whoami(&self) -> Result<Whoami> {
        let key = self.key();
        self.store.read(|view| {
            let profile = view.profile(&key)?;
            Ok(Whoami {
                key: key.to_string(),
                name: name_of(view, &key)?,
                icon: profile.as_ref().and_then(|profile| profile.icon).map(|icon| icon.to_string()),
                address: profile.and_then(|profile| profile.address),
                restored: view.is_held()?,
            })
        })
    }

    pub fn change_profile(&self, change: &ProfileChange) -> Result<Whoami> {
        self.sign(|tx| {
            let mut profile = tx.profile(&self.key())?.unwrap_or_else(|| named(format!("{:.8}", self.key())));
            if let Some(name) = &change.name {
                profile.name = valid_name(name)?;
            }
            if let Some(path) = &change.icon {
                profile.icon = (!path.is_empty())
                    .then(|| add_icon(tx, self.outside_home(Path::new(path))?))
                    .transpose()?;
            }
            if let Some(address) = &change.address {
                profile.address = Some(address.trim().to_owned()).filter(|address| !address.is_empty());
            }
            revise(tx, self.signing_key(), profile)?;
            if tx.profile(&self.issuer_key())?.is_some() { introduce_press(tx, self) } else { Ok(()) }
        })?;
        self.whoami()
    }
}

/// The name that someone chose, or else the start of their key.
pub(crate) fn name_of(view: &View<'_>, key: &Key) -> Result<String> {
    Ok(view.profile(key)?.map_or_else(|| format!("{key:.8}"), |profile| profile.name))
}

/// Names the home's press after its owner.
pub(crate) fn introduce_press(tx: &mut Tx<'_>, home: &Home) -> Result<()> {
    let owner = name_of(tx, &home.key())?;
    revise(tx, home.store.secrets().local_issuer(), named(press_name(&owner)))
}

pub(crate) fn press_name(owner: &str) -> String {
    format!("{owner}'s press")
}

pub(super) fn valid_name(name: &str) -> Result<String> {
    Ok(name_within(name, NAME_CHARS).ok_or(HomeError::NameLength { most: NAME_CHARS })?)
}

fn named(name: String) -> Profile {
    Profile { time: 0, revision: 0, name, icon: None, address: None }
}

fn add_icon(tx: &mut Tx<'_>, path: &Path) -> Result<Id> {
    let image = read_file(path, limits::IMAGE_BYTES as u64)?;
    freehold_formats::image_media_type(&image)
        .map_err(|cause| HomeError::Icon { path: path.to_owned(), cause: Box::new(cause) })?;
    Ok(tx.add_image(&image)?)
}

/// Signs a new revision, unless the current one says the same.
fn revise(tx: &mut Tx<'_>, key: &SigningKey, profile: Profile) -> Result<()> {
    let current = tx.profile(&key.into())?;
    let (time, revision) = current.as_ref().map_or((0, 0), |current| (current.time, current.revision));
    let unchanged = Profile { time, revision, ..profile };
    if current.as_ref() != Some(&unchanged) {
        tx.add(&Record::sign(
            key,
            Profile { time: now(), revision: revision.saturating_add(1), ..unchanged },
        )?)?;
    }
    Ok(())
}
