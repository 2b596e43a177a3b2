//! What others see of this home.

use std::path::Path;

use ed25519_dalek::SigningKey;
use freehold_ledger::{Id, Profile, Record, limits};
use freehold_store::Tx;

use super::{Home, ProfileChange, Whoami, now, read_file};
use crate::{Error, Node, Result, refuse};

const NAME_CHARS: usize = 60;

impl Node {
    pub fn whoami(&self) -> Result<Whoami> {
        let key = self.home.key();
        self.read(|reader| {
            let profile = reader.profile(&key)?;
            Ok(Whoami {
                key: key.to_string(),
                name: reader.person(&key)?.name,
                icon: profile.as_ref().and_then(|profile| profile.icon).map(|icon| icon.to_string()),
                address: profile.and_then(|profile| profile.address),
                restored: reader.is_held()?,
            })
        })
    }

    pub fn change_profile(&self, change: &ProfileChange) -> Result<Whoami> {
        let home = &self.home;
        self.sign(|tx| {
            let mut profile = tx.profile(&home.key())?.unwrap_or_else(|| named(format!("{:.8}", home.key())));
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
            revise(tx, home.signing_key(), profile)?;
            if tx.profile(&home.issuer_key())?.is_some() { introduce_press(tx, home) } else { Ok(()) }
        })?;
        self.whoami()
    }
}

/// Names the home's press after its owner.
pub(crate) fn introduce_press(tx: &mut Tx<'_>, home: &Home) -> Result<()> {
    let owner = tx.profile(&home.key())?.map_or_else(|| format!("{:.8}", home.key()), |profile| profile.name);
    revise(tx, home.store.secrets().local_issuer(), named(format!("{owner}'s press")))
}

pub(super) fn valid_name(name: &str) -> Result<String> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > NAME_CHARS {
        refuse!("A name has 1 to {NAME_CHARS} characters; choose another.");
    }
    Ok(name.to_owned())
}

fn named(name: String) -> Profile {
    Profile { time: 0, revision: 0, name, icon: None, address: None }
}

fn add_icon(tx: &mut Tx<'_>, path: &Path) -> Result<Id> {
    let image = read_file(path, limits::IMAGE_BYTES as u64)?;
    freehold_formats::image_media_type(&image)
        .map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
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
