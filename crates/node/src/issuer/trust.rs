//! The issuers that this home knows of, and which of them the player has chosen.

use std::collections::BTreeMap;

use freehold_ledger::Key;

use super::{Issuer, IssuerView};
use crate::Result;
use crate::cards::{Person, Reader};
use crate::error::IssuerError;

impl Issuer {
    /// Everyone who has published a set or is trusted: this home first, and then the trusted.
    pub fn issuers(&self) -> Result<Vec<IssuerView>> {
        Reader::with(&self.home, |reader| {
            let chosen = reader.trusted()?.into_iter().filter(|key| !self.home.holds(key));
            let mut holdings: BTreeMap<Key, (Vec<String>, u32)> =
                chosen.map(|key| (key, Default::default())).collect();
            for set in reader.sets()? {
                holdings.entry(set.publisher).or_default().0.push(set.content.name);
            }
            for card in reader.cards_of(&reader.me)? {
                holdings.entry(card.issuer).or_default().1 += 1;
            }
            let views =
                holdings.into_iter().map(|(key, (sets, cards))| issuer_view(reader, &key, sets, cards));
            let mut issuers = views.collect::<Result<Vec<_>>>()?;
            issuers.sort_by_cached_key(|issuer| {
                (!issuer.local, !issuer.person.trusted, issuer.person.name.clone())
            });
            Ok(issuers)
        })
    }

    pub fn set_trust(&self, issuer: &str, trusted: bool) -> Result<Person> {
        let key = Reader::with(&self.home, |reader| reader.find_key(issuer))?;
        if !self.home.holds(&key) {
            self.home.change(|tx| Ok(tx.set_trusted(&key, trusted)?))?;
        } else if !trusted {
            return Err(IssuerError::OwnKey.into());
        }
        Reader::with(&self.home, |reader| reader.person(&key))
    }
}

fn issuer_view(reader: &Reader<'_>, key: &Key, sets: Vec<String>, my_cards: u32) -> Result<IssuerView> {
    let profile = reader.profile(key)?;
    let faults = reader.cheats_by(key)?.into_iter().map(|cheat| Ok(reader.proof(&cheat)?.text));
    Ok(IssuerView {
        person: reader.person(key)?,
        icon: profile.as_ref().and_then(|profile| profile.icon).map(|icon| icon.to_string()),
        address: profile.and_then(|profile| profile.address),
        local: reader.home.holds(key),
        sets,
        my_cards,
        faults: faults.collect::<Result<_>>()?,
    })
}
