//! The sets that this home can open by itself: its player's, and the built-in ones, which its press issues.

use std::cmp::Reverse;
use std::rc::Rc;

use freehold_ledger::PackRequest;
use freehold_store::{Tx, View};

use super::Issuer;
use super::minting::Asker;
use super::publish::publish_built_in;
use crate::Result;
use crate::cards::{KnownSet, OpenedPack, Reader, SetView, is_of_prizes};
use crate::error::IssuerError;
use crate::home;
use crate::wallet::{request, welcome};

impl Issuer {
    /// Every known set, this home's own first, and then the largest. The first call publishes the built-in ones.
    pub fn sets(&self) -> Result<Vec<SetView>> {
        self.ensure_built_in_sets()?;
        Reader::with(&self.home, |reader| {
            let on_offer =
                reader.latest_printings(reader.known_sets()?)?.into_iter().filter(|set| !is_of_prizes(set));
            let mut sets = on_offer.map(|set| reader.set_view(&set)).collect::<Result<Vec<_>>>()?;
            sets.sort_by_cached_key(|set| (!set.local, !set.issuer.trusted, Reverse(set.designs)));
            Ok(sets)
        })
    }

    pub fn set(&self, set: &str) -> Result<SetView> {
        self.ensure_built_in_sets()?;
        Reader::with(&self.home, |reader| reader.set_view(&reader.find_set(set, |_| true)?))
    }

    /// Opens a booster or a starter deck of a set that this home issues.
    pub fn open_pack(&self, set: &str, starter: Option<String>) -> Result<OpenedPack> {
        Ok(self.open_own_packs(set, starter.as_deref(), 1)?.remove(0))
    }

    pub fn open_own_packs(&self, set: &str, starter: Option<&str>, count: u32) -> Result<Vec<OpenedPack>> {
        const LABEL: &str = "Opening packs";
        let home = &self.home;
        let packs = self.home.sign(|tx| {
            let set = self.own_set(tx, set)?;
            let mut packs = Vec::new();
            for opened in 0..count {
                self.home.report_progress(LABEL, opened.into(), count.into());
                let request = PackRequest { record: request(home, &set, starter)?, code: None };
                packs.push(self.answer(tx, Asker::Me, &request)?);
            }
            welcome(tx, home, &packs)
        });
        self.home.report_progress(LABEL, count.into(), count.into());
        packs
    }

    /// A set that the player published, or else a built-in one, which the press publishes on first use.
    pub(super) fn own_set(&self, tx: &mut Tx<'_>, text: &str) -> Result<Rc<KnownSet>> {
        let home = &self.home;
        let is_mine = Reader::new(tx, home)?.sets_called(text)?.iter().any(|set| set.issuer == home.key());
        if !is_mine && !self.has_built_in_sets(tx)? {
            publish_built_in(tx, home)?;
        }
        let issuer = if is_mine { home.key() } else { home.issuer_key() };
        let set = Reader::new(tx, home)?.find_set(text, |set| set.issuer == issuer)?;
        if set.issuer != issuer {
            return Err(IssuerError::NotMineToOpen { set: set.name.clone() }.into());
        }
        Ok(set)
    }

    /// Has the press publish the built-in sets, unless it has, or the home may not sign.
    fn ensure_built_in_sets(&self) -> Result<()> {
        let home = &self.home;
        if home
            .store()
            .read(|view| Ok::<_, crate::Error>(self.has_built_in_sets(view)? || !view.may_sign()?))?
        {
            return Ok(());
        }
        let printing = home.sign(|tx| publish_built_in(tx, home).and_then(|()| Ok(tx.printing()?)));
        home::if_writable(printing.map(|printing| *self.published_printing.lock() = Some(printing)))
    }

    fn has_built_in_sets(&self, view: &View<'_>) -> Result<bool> {
        Ok(Some(view.printing()?) == *self.published_printing.lock())
    }
}
