//! Asking for packs, and opening them.

use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use freehold_ledger::{Contents, Entry, Id, Pack, Record, Request, Verified};
use freehold_store::{Selection, Tx};

use super::lookup::is_named;
use super::{DrawProof, KnownSet, OpenedPack, PackCard, Reader, listed};
use crate::home::{self, Home};
use crate::{Error, Node, Result, decks, issuer, refuse};

/// The designs that this home has ever had a copy of.
const SEEN_DESIGNS: &str = "seen-designs";

impl Node {
    /// Opens a booster or a starter deck of a set that this home issues.
    pub fn open_pack(&self, set: &str, starter: Option<String>) -> Result<OpenedPack> {
        Ok(self.open_own_packs(set, starter.as_deref(), 1)?.remove(0))
    }

    pub fn open_own_packs(&self, set: &str, starter: Option<&str>, count: u32) -> Result<Vec<OpenedPack>> {
        const LABEL: &str = "Opening packs";
        let home = &self.home;
        let packs = self.sign(|tx| {
            let set = own_set(tx, home, set)?;
            let mut packs = Vec::new();
            for opened in 0..count {
                self.report_progress(LABEL, opened.into(), count.into());
                packs.push(tx.mint(&request(home, &set, starter)?)?);
            }
            welcome(tx, home, &packs)
        });
        self.report_progress(LABEL, count.into(), count.into());
        packs
    }

    /// A bundle that asks a set's issuer for one pack.
    pub fn pack_request(&self, set: &str, starter: Option<&str>, code: Option<&str>) -> Result<Vec<u8>> {
        let request = self.read(|reader| {
            home::require_up_to_date(reader)?;
            let set = reader.find_set(set, |set| !self.home.holds(&set.issuer))?;
            if set.terms.needs_code && code.is_none() {
                refuse!("A pack of {} takes a redeem code; get one from its issuer.", set.name);
            }
            request(&self.home, &set, starter)
        })?;
        let entry = Entry::Request { record: request.bytes().to_vec(), code: code.map(str::to_owned) };
        self.bundle(&Selection { extra: vec![entry], ..Selection::default() })
    }

    pub fn save_pack_request(
        &self,
        set: &str,
        starter: Option<String>,
        code: Option<String>,
        path: &Path,
    ) -> Result<()> {
        self.destination(path)?.write(&self.pack_request(set, starter.as_deref(), code.as_deref())?)
    }
}

/// A set that the player published, or else a built-in one, which the press publishes on first use.
fn own_set(tx: &mut Tx<'_>, home: &Home, text: &str) -> Result<Rc<KnownSet>> {
    let is_mine = Reader::new(tx, home)?.sets_called(text)?.iter().any(|set| set.issuer == home.key());
    if !is_mine && !home.has_built_in_sets.load(Ordering::Relaxed) {
        issuer::publish_built_in(tx, home)?;
    }
    let issuer = if is_mine { home.key() } else { home.issuer_key() };
    let set = Reader::new(tx, home)?.find_set(text, |set| set.issuer == issuer)?;
    if set.issuer != issuer {
        refuse!(
            "Only its issuer can hand out {}; get a pack by their ticket, or send them a request.",
            set.name
        );
    }
    Ok(set)
}

fn request(home: &Home, set: &KnownSet, starter: Option<&str>) -> Result<Verified> {
    let is_starter = |pack: &&Pack| matches!(pack.contents, Contents::Starter(_));
    let pack = match starter {
        Some(name) => set.packs.iter().filter(is_starter).find(|pack| is_named(&pack.name, name)),
        None => set.packs.iter().find(|pack| !is_starter(pack)),
    };
    let pack = pack.ok_or_else(|| {
        let offered: Vec<_> = set.packs.iter().map(|pack| format!("{:?}", pack.name)).collect();
        Error::new(format!("{} has no such pack; it offers {}.", set.name, listed(&offered, "and")))
    })?;
    let request =
        Request { time: home::now(), set: set.record, pack: pack.name.clone(), nonce: rand::random() };
    Ok(Record::sign(home.signing_key(), request)?)
}

/// Shows those of `names` that are packs of mine, and saves each starter deck among them.
pub(super) fn welcome(tx: &mut Tx<'_>, home: &Home, names: &[Id]) -> Result<Vec<OpenedPack>> {
    let reader = Reader::new(tx, home)?;
    let mut packs = Vec::new();
    for name in names {
        if let Some(pack) = reader.pack(name)?.filter(|pack| pack.mint.player == reader.me) {
            let cards = pack
                .cards
                .iter()
                .map(|card| Ok(PackCard { card: reader.card_view(card)?, first_copy: false }));
            packs.push(OpenedPack {
                cards: cards.collect::<Result<_>>()?,
                proof: reader.draw_proof(&pack)?,
                deck: None,
            });
        }
    }
    for pack in &mut packs {
        for drawn in &mut pack.cards {
            drawn.first_copy = mark_seen(tx, &drawn.card.design)?;
        }
        if let Some(name) = &pack.proof.starter {
            let designs = pack.cards.iter().map(|drawn| drawn.card.design.as_str());
            pack.deck = Some(decks::save_starter(tx, home, name, designs)?);
        }
    }
    Ok(packs)
}

/// Returns whether this is the first time.
pub(super) fn mark_seen(tx: &mut Tx<'_>, design: &str) -> Result<bool> {
    let is_first = tx.get(SEEN_DESIGNS, design.as_bytes())?.is_none();
    if is_first {
        tx.put(SEEN_DESIGNS, design.as_bytes(), &[])?;
    }
    Ok(is_first)
}

impl Reader<'_> {
    pub(super) fn draw_proof(&self, pack: &freehold_store::OpenedPack) -> Result<DrawProof> {
        let (mint, set) = (&pack.mint, self.revision(&pack.mint.request.set)?);
        let starter =
            set.pack(&mint.request.pack).filter(|pack| matches!(pack.contents, Contents::Starter(_)));
        Ok(DrawProof {
            pack: pack.id.to_string(),
            set_record: set.record.to_string(),
            issuer: self.person(&pack.issuer)?,
            opened_by: self.person(&mint.player)?,
            starter: starter.map(|starter| starter.name.clone()),
            draw_key: hex::encode(mint.draw_key.0),
            proof: hex::encode(mint.proof.0),
        })
    }
}
