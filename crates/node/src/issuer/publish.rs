//! Signing sets. Publishing the same name again makes an erratum, unless nothing has changed.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use ed25519_dalek::SigningKey;
use freehold_formats::SetFolder;
use freehold_ledger::{Conditions, Id, Key, Record, Ruleset, Set};
use freehold_store::{Published, Selection, Tx};
use serde::Deserialize;
use uuid::Uuid;

use super::{Issuer, Publication};
use crate::cards::Reader;
use crate::games::{catalogue, rule_files};
use crate::home::{self, Home};
use crate::{Result, builtin};

/// The game that a set is for.
#[derive(Deserialize)]
struct Game {
    name: String,
    /// Absent for a built-in game, which every home has.
    #[serde(skip)]
    ruleset: Option<Id>,
}

/// Reads a set folder and checks all that is in it. This needs no home.
pub fn read_set(folder: &Path) -> Result<SetFolder> {
    Ok(SetFolder::read(folder)?)
}

impl Issuer {
    /// Signs a set folder, and the game in it if there is one, with this home's key.
    pub fn publish(&self, folder: &Path) -> Result<Publication> {
        let (set, rules) = (read_set(folder)?, rule_files(folder)?);
        let (home, key) = (&self.home, self.home.signing_key());
        self.home.sign(|tx| {
            let game = rules.map(|(name, files)| publish_rules(tx, key, name, files)).transpose()?;
            let before = current(tx, &home.key(), &set.name)?;
            let record = publish_set(tx, home, key, &set, game)?;
            let reader = Reader::new(tx, home)?;
            let after = reader.revision(&record)?;

            let earlier = before.iter().flat_map(|set| &set.content.designs);
            let earlier: HashMap<_, _> = earlier.map(|design| (&design.id, design)).collect();
            let kept: Vec<_> =
                after.designs.iter().filter_map(|design| Some((design, *earlier.get(&design.id)?))).collect();
            Ok(Publication {
                set: reader.set_view(&after)?,
                new_designs: (after.designs.len() - kept.len()) as u32,
                revised_designs: kept.iter().filter(|(now, then)| now != then).count() as u32,
                changed: before.as_ref().map(|set| set.id) != Some(record),
            })
        })
    }

    /// The current revision of a set, with its images, its game and its issuer's profile.
    pub fn set_bundle(&self, set: &str) -> Result<Vec<u8>> {
        Reader::with(&self.home, |reader| {
            let record = reader.find_set(set, |set| set.issuer == reader.me)?.record;
            reader.bundle(&Selection { subjects: vec![record], ..Selection::default() })
        })
    }

    pub fn save_set(&self, set: &str, path: &Path) -> Result<()> {
        self.home.destination(path)?.write(&self.set_bundle(set)?)
    }
}

pub(super) fn publish_built_in(tx: &mut Tx<'_>, home: &Home) -> Result<()> {
    home::introduce_press(tx, home)?;
    for folder in builtin::folders().filter(|folder| folder.files.contains_key("set.toml")) {
        let game = folder
            .files
            .get("rules.toml")
            .map(|manifest| toml::from_slice(manifest).expect("the built-in games are under test"));
        publish_set(
            tx,
            home,
            home.store().secrets().local_issuer(),
            &SetFolder::from_files(&folder.files)?,
            game,
        )?;
    }
    Ok(())
}

fn publish_set(
    tx: &mut Tx<'_>,
    home: &Home,
    key: &SigningKey,
    folder: &SetFolder,
    game: Option<Game>,
) -> Result<Id> {
    let current = current(tx, &key.into(), &folder.name)?;
    let (designs, packs) = catalogue(folder);
    let set = Set {
        time: current.as_ref().map_or(0, |set| set.content.time),
        uuid: uuid_of(&folder.name),
        revision: current.as_ref().map_or(0, |set| set.content.revision),
        name: folder.name.clone(),
        edition: folder.edition.clone(),
        look: folder.look.to_stored(),
        ruleset: game.as_ref().and_then(|game| game.ruleset),
        game: game.map(|game| game.name),
        draw_key: home.store().secrets().draw_secret(&key.into()).key(),
        designs,
        packs,
        terms: Conditions {
            needs_code: folder.issue.redeem_codes,
            packs_per_day: folder.issue.daily_allowance,
        },
    };
    if let Some(current) = current.filter(|current| current.content == set) {
        return Ok(current.id);
    }
    let record =
        Record::sign(key, Set { time: home::now(), revision: set.revision.saturating_add(1), ..set })?;
    tx.add(&record)?;
    for image in folder.cards.iter().filter_map(|card| card.image.as_deref()) {
        tx.add_image(image)?;
    }
    Ok(record.id())
}

fn publish_rules(
    tx: &mut Tx<'_>,
    key: &SigningKey,
    name: String,
    files: BTreeMap<String, String>,
) -> Result<Game> {
    let (uuid, publisher) = (uuid_of(&name), Key::from(key));
    let current =
        tx.rulesets()?.into_iter().find(|rules| rules.publisher == publisher && rules.content.uuid == uuid);
    let ruleset = match current {
        Some(current) if current.content.files == files => current.id,
        _ => {
            let revision = current.map_or(1, |current| current.content.revision.saturating_add(1));
            let record =
                Record::sign(key, Ruleset { time: home::now(), uuid, revision, name: name.clone(), files })?;
            tx.add(&record).map(|_| record.id())?
        }
    };
    Ok(Game { name, ruleset: Some(ruleset) })
}

fn current(tx: &Tx<'_>, issuer: &Key, name: &str) -> Result<Option<Published<Set>>> {
    let uuid = uuid_of(name);
    Ok(tx.sets()?.into_iter().find(|set| set.publisher == *issuer && set.content.uuid == uuid))
}

/// A UUID counts only together with its publisher's key, so the name alone can make it.
fn uuid_of(name: &str) -> Uuid {
    Uuid::new_v5(&Uuid::nil(), name.to_lowercase().as_bytes())
}
