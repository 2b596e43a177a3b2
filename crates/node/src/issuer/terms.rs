//! What an issuer asks of players: redeem codes, daily allowances and print runs.

use std::rc::Rc;

use data_encoding::BASE32_NOPAD;
use freehold_ledger::{Body, Id, Key, Mint, PackRequest, Series};
use freehold_store::{Tx, View};
use serde::{Deserialize, Serialize};

use super::{Claim, Grant, IssuedSet, Issuer, PACKS_IN_A_GIFT};
use crate::cards::{BOOSTER, KnownSet, Reader, card_designs, is_of_prizes};
use crate::error::{IssuerError, PackRefusal};
use crate::home::{self, Home};
use crate::{Error, Result};

const CODES_AT_ONCE: u32 = 100_000;

/// Kept under the hash of the code, so that a stolen database spends none.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Code {
    Unused,
    Used,
    /// Unused, and worth so many packs. The first is bought, and the rest are granted to the same player.
    Packs(u32),
}

/// How many packs a player has had on their latest day.
#[derive(Serialize, Deserialize)]
struct Tally {
    day: u64,
    packs: u32,
}

impl Issuer {
    /// Makes redeem codes of 80 random bits, each good for one pack of a set of mine, or for so many.
    pub fn make_codes(&self, set: &str, count: u32, packs: Option<u32>) -> Result<Vec<String>> {
        let worth = match packs.unwrap_or(1) {
            1 => Code::Unused,
            packs @ 2..=PACKS_IN_A_GIFT => Code::Packs(packs),
            _ => return Err(IssuerError::GiftCount { most: PACKS_IN_A_GIFT }.into()),
        };
        if !(1..=CODES_AT_ONCE).contains(&count) {
            return Err(IssuerError::CodeCount { most: CODES_AT_ONCE }.into());
        }
        self.home.change(|tx| {
            // The codes travel with the pen, so only its holder could redeem any that were made without it.
            tx.require_pen()?;
            let set = Reader::new(tx, &self.home)?.find_set(set, |set| set.issuer == self.home.key())?;
            if set.issuer != self.home.key() {
                return Err(IssuerError::NotMineToCode { set: set.name.clone() }.into());
            } else if is_of_prizes(&set) {
                return Err(IssuerError::OnlyGranted { set: set.name.clone() }.into());
            } else if !set.terms.needs_code {
                return Err(IssuerError::NeedsNoCodes { set: set.name.clone() }.into());
            }
            let codes: Vec<_> = (0..count).map(|_| new_code()).collect();
            codes
                .iter()
                .try_for_each(|code| home::keep(tx, &codes_of(&set), &hash_of_code(code).0, &worth))?;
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
                    unused_codes: codes.iter().filter(|code| **code != Code::Used).count() as u32,
                })
            };
            reader
                .known_sets()?
                .iter()
                .filter(|set| set.issuer == reader.me && !is_of_prizes(set))
                .map(issued)
                .collect()
        })
    }
}

/// A new request for a set of this home's. It is held to the current revision's terms, whichever it names.
pub(super) struct Order {
    id: Id,
    player: Key,
    pack: String,
    /// The hash of its redeem code.
    code: Option<Id>,
    claim: Option<Claim>,
    asked: Rc<KnownSet>,
    set: Rc<KnownSet>,
}

impl Order {
    pub(super) fn read(
        view: &View<'_>,
        home: &Home,
        PackRequest { record, code }: &PackRequest,
    ) -> Result<Self> {
        let reader = Reader::new(view, home)?;
        let Body::Request(request) = record.body() else {
            return Err(freehold_ledger::Refusal::Damaged.into());
        };
        let asked = match reader.revision(&request.set) {
            Ok(set) if home.holds(&set.issuer) => set,
            Ok(_) | Err(Error::Lookup(_)) => return Err(PackRefusal::NotIssuer.into()),
            Err(failure) => return Err(failure),
        };
        let (pack, set) = (request.pack.clone(), reader.current_set(&request.set)?);
        let claim = code.as_deref().and_then(Claim::in_code);
        // However a claim is spelt, it is one purchase.
        let code = claim.map(Claim::to_code).or(code.clone()).as_deref().map(hash_of_code);
        Ok(Self { id: record.id(), player: record.signer(), pack, code, claim, asked, set })
    }

    pub(super) fn issuer(&self) -> Key {
        self.set.issuer
    }

    pub(super) fn is_granted(&self) -> bool {
        self.claim.is_some()
    }

    /// The pack of the same kind that the same player has had for the same code.
    pub(super) fn bought_before(&self, view: &View<'_>) -> Result<Option<Id>> {
        let Some(code) = self.code else { return Ok(None) };
        let Some(earlier) = home::load(view, &purchases_of(&self.set), &code.0)? else { return Ok(None) };
        let is_the_same = |mint: &Mint| mint.player == self.player && mint.request.pack == self.pack;
        Ok(view.pack(&earlier)?.filter(|pack| is_the_same(&pack.mint)).map(|pack| pack.id))
    }

    pub(super) fn charge(&self, tx: &mut Tx<'_>) -> Result<()> {
        self.require_still_offered(tx)?;
        if let Some(claim) = self.claim {
            return self.spend(tx, claim)?.then_some(()).ok_or(PackRefusal::NotGranted.into());
        }
        if self.set.terms.needs_code {
            self.redeem(tx)?;
        }
        self.set
            .terms
            .packs_per_day
            .map_or(Ok(()), |allowance| count_against(tx, &self.set, &self.player, allowance))
    }

    /// An old revision is good for as long as its pack would hold nothing that the current one could not.
    fn require_still_offered(&self, view: &View<'_>) -> Result<()> {
        let Self { asked, set, pack: name, .. } = self;
        let same_odds =
            set.pack(name).filter(|pack| asked.pack(name).is_some_and(|old| old.contents == pack.contents));
        let same_designs = card_designs(asked)
            .iter()
            .all(|old| set.find(&old.id).is_some_and(|new| new.content().rarity == old.rarity));
        let Some(pack) = same_odds.filter(|_| same_designs) else {
            return Err(PackRefusal::Outdated { set: set.name.clone() }.into());
        };
        let printed = view.last_number(Series::of_pack(&set.issuer, set, name))?;
        if pack.print_run.is_some_and(|run| printed >= run) {
            return Err(PackRefusal::SoldOut { name: set.name.clone() }.into());
        }
        Ok(())
    }

    fn redeem(&self, tx: &mut Tx<'_>) -> Result<()> {
        let set = &self.set;
        let code = self.code.ok_or_else(|| PackRefusal::NeedsCode { set: set.name.clone() })?;
        match home::load(tx, &codes_of(set), &code.0)? {
            Some(Code::Unused) => {}
            Some(Code::Packs(packs)) => {
                let (pack, what) = (self.pack.clone(), format!("The rest of a code for {}", set.name));
                let count = packs.saturating_sub(1);
                Grant { id: code, to: self.player, set: set.id, pack, count, what, note: String::new() }
                    .make(tx)?;
            }
            // A player who asks by file has only the code with which to ask for the rest.
            Some(Code::Used) => {
                let left = Grant::find(tx, &self.player, &code)?.map_or(0, |rest| rest.count);
                let spend = |nth| {
                    self.spend(tx, Claim { grant: code, nth })
                        .map(|is_spent| is_spent.then_some(()))
                        .transpose()
                };
                return (0..left).find_map(spend).unwrap_or(Err(PackRefusal::CodeUsed.into()));
            }
            None => return Err(PackRefusal::NotACode { set: set.name.clone() }.into()),
        }
        home::keep(tx, &codes_of(set), &code.0, &Code::Used)?;
        home::keep(tx, &purchases_of(set), &code.0, &self.id)
    }

    /// False unless this very pack is granted to this player, and is still to be had.
    fn spend(&self, tx: &mut Tx<'_>, claim: Claim) -> Result<bool> {
        let (purchases, code) = (purchases_of(&self.set), hash_of_code(&claim.to_code()));
        let covers = |it: Grant| it.set == self.set.id && it.pack == self.pack && claim.nth < it.count;
        let is_due = Grant::find(tx, &self.player, &claim.grant)?.is_some_and(covers)
            && tx.get(&purchases, &code.0)?.is_none();
        if is_due {
            home::keep(tx, &purchases, &code.0, &self.id)?;
        }
        Ok(is_due)
    }
}

fn count_against(tx: &mut Tx<'_>, set: &KnownSet, player: &Key, allowance: u32) -> Result<()> {
    let (space, day) = (format!("allowances/{}", set.id), home::now() / home::SECONDS_PER_DAY);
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

/// Holds, under the hash of each used code, the pack that it bought.
fn purchases_of(set: &KnownSet) -> String {
    format!("purchases/{}", set.id)
}

fn new_code() -> String {
    let letters = BASE32_NOPAD.encode(&rand::random::<[u8; 10]>());
    [0, 4, 8, 12].map(|start| &letters[start..start + 4]).join("-")
}

/// Capitals, spaces and hyphens are no part of a code.
pub(crate) fn hash_of_code(code: &str) -> Id {
    let letters: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
    Id::of(letters.to_ascii_uppercase().as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_tallies_kept_by_the_first_version_still_count() {
        assert_eq!(hash_of_code(" abcd-EFGH 2345-67ab "), Id::of(b"ABCDEFGH234567AB"));
        assert!(
            serde_json::from_str::<[Code; 2]>(r#"["unused","used"]"#).unwrap() == [Code::Unused, Code::Used]
        );
        assert_eq!(serde_json::from_str::<Tally>(r#"{"day":20000,"packs":2}"#).unwrap().packs, 2);
    }
}
