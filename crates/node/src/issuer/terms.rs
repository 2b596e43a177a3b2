//! What an issuer asks of players: redeem codes, daily allowances and print runs.

use std::rc::Rc;

use data_encoding::BASE32_NOPAD;
use freehold_ledger::{Body, Id, Key, PackRequest, Series};
use freehold_store::Tx;
use serde::{Deserialize, Serialize};

use super::{IssuedSet, Issuer};
use crate::Result;
use crate::cards::{BOOSTER, KnownSet, Reader};
use crate::error::{IssuerError, PackRefusal};
use crate::home::{self, Home};

const CODES_AT_ONCE: u32 = 100_000;
const SECONDS_PER_DAY: u64 = 24 * 60 * 60;

/// Kept under the hash of the code, so that a stolen database spends none.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Code {
    Unused,
    Used,
}

/// How many packs a player has had on their latest day.
#[derive(Serialize, Deserialize)]
struct Tally {
    day: u64,
    packs: u32,
}

impl Issuer {
    /// Makes redeem codes of 80 random bits, each good for one pack of a set of mine.
    pub fn make_codes(&self, set: &str, count: u32) -> Result<Vec<String>> {
        if !(1..=CODES_AT_ONCE).contains(&count) {
            return Err(IssuerError::CodeCount { most: CODES_AT_ONCE }.into());
        }
        self.home.change(|tx| {
            let set = Reader::new(tx, &self.home)?.find_set(set, |set| set.issuer == self.home.key())?;
            if set.issuer != self.home.key() {
                return Err(IssuerError::NotMineToCode { set: set.name.clone() }.into());
            } else if !set.terms.needs_code {
                return Err(IssuerError::NeedsNoCodes { set: set.name.clone() }.into());
            }
            let codes: Vec<_> = (0..count).map(|_| new_code()).collect();
            codes
                .iter()
                .try_for_each(|code| home::keep(tx, &codes_of(&set), &hash(code).0, &Code::Unused))?;
            Ok(codes)
        })
    }

    /// The sets that the player has published.
    pub fn issued_sets(&self) -> Result<Vec<IssuedSet>> {
        Reader::with(&self.home, |reader| {
            let issued = |set: &Rc<KnownSet>| {
                let codes: Vec<Code> = home::load_all(reader, &codes_of(set))?;
                Ok(IssuedSet {
                    set: reader.set_view(set)?,
                    boosters_issued: reader.last_number(Series::of_pack(&set.issuer, set, BOOSTER))?,
                    unused_codes: codes.iter().filter(|code| **code == Code::Unused).count() as u32,
                })
            };
            reader.known_sets()?.iter().filter(|set| set.issuer == reader.me).map(issued).collect()
        })
    }
}

/// Holds a new request to the terms of its set's current revision, whichever revision it names.
pub(super) fn charge(tx: &mut Tx<'_>, home: &Home, PackRequest { record, code }: &PackRequest) -> Result<()> {
    let reader = Reader::new(tx, home)?;
    let Body::Request(request) = record.body() else { return Err(freehold_ledger::Refusal::Damaged.into()) };
    let Some(asked) = reader.revision(&request.set).ok().filter(|set| home.holds(&set.issuer)) else {
        return Err(freehold_store::Error::NotIssuer.into());
    };
    let set = reader.current_set(&request.set)?;
    require_still_offered(&reader, &asked, &set, &request.pack)?;
    if set.terms.needs_code {
        redeem(tx, &set, code.as_deref())?;
    }
    set.terms.packs_per_day.map_or(Ok(()), |allowance| count_against(tx, &set, &record.signer(), allowance))
}

/// An old revision is good for as long as its pack would hold nothing that the current one could not.
fn require_still_offered(
    reader: &Reader<'_>,
    asked: &KnownSet,
    set: &Rc<KnownSet>,
    name: &str,
) -> Result<()> {
    let same_odds =
        set.pack(name).filter(|pack| asked.pack(name).is_some_and(|old| old.contents == pack.contents));
    let same_designs = asked
        .designs
        .iter()
        .all(|old| set.find(&old.id).is_some_and(|new| new.content().rarity == old.rarity));
    let Some(pack) = same_odds.filter(|_| same_designs) else {
        return Err(PackRefusal::Outdated { set: set.name.clone() }.into());
    };
    let printed = reader.last_number(Series::of_pack(&set.issuer, set, name))?;
    if pack.print_run.is_some_and(|run| printed >= run) {
        return Err(PackRefusal::SoldOut { name: set.name.clone() }.into());
    }
    Ok(())
}

fn redeem(tx: &mut Tx<'_>, set: &KnownSet, code: Option<&str>) -> Result<()> {
    let Some(code) = code.map(hash) else {
        return Err(PackRefusal::NeedsCode { set: set.name.clone() }.into());
    };
    match home::load(tx, &codes_of(set), &code.0)? {
        Some(Code::Unused) => home::keep(tx, &codes_of(set), &code.0, &Code::Used),
        Some(Code::Used) => Err(PackRefusal::CodeUsed.into()),
        None => Err(PackRefusal::NotACode { set: set.name.clone() }.into()),
    }
}

fn count_against(tx: &mut Tx<'_>, set: &KnownSet, player: &Key, allowance: u32) -> Result<()> {
    let (space, day) = (format!("allowances/{}", set.id), home::now() / SECONDS_PER_DAY);
    let today = home::load::<Tally>(tx, &space, &player.0)?.filter(|tally| tally.day == day);
    let packs = today.map_or(0, |tally| tally.packs);
    if packs >= allowance {
        return Err(PackRefusal::Allowance { set: set.name.clone(), allowance }.into());
    }
    home::keep(tx, &space, &player.0, &Tally { day, packs: packs + 1 })
}

fn codes_of(set: &KnownSet) -> String {
    format!("codes/{}", set.id)
}

fn new_code() -> String {
    let letters = BASE32_NOPAD.encode(&rand::random::<[u8; 10]>());
    [0, 4, 8, 12].map(|start| &letters[start..start + 4]).join("-")
}

/// Capitals, spaces and hyphens are no part of a code.
fn hash(code: &str) -> Id {
    let letters: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
    Id::of(letters.to_ascii_uppercase().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_tallies_kept_by_the_first_version_still_count() {
        assert_eq!(hash(" abcd-EFGH 2345-67ab "), Id::of(b"ABCDEFGH234567AB"));
        assert!(
            serde_json::from_str::<[Code; 2]>(r#"["unused","used"]"#).unwrap() == [Code::Unused, Code::Used]
        );
        assert_eq!(serde_json::from_str::<Tally>(r#"{"day":20000,"packs":2}"#).unwrap().packs, 2);
    }
}
