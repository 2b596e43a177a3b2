//! Named cards. A pack's cards are drawn fairly or listed beforehand, so each is a fixed pack of a set of prizes.
//!
//! That set takes a code and has none, so only a grant opens its packs.

use freehold_ledger::limits::PACKS_PER_SET;
use freehold_ledger::{Conditions, Contents, Design, Id, Pack, Record, Set};
use freehold_store::Tx;
use freehold_table::Charter;

use super::Grant;
use crate::Result;
use crate::cards::{KnownDesign, KnownSet, card_designs, prizes_name, prizes_uuid};
use crate::error::IssuerError;
use crate::home::{self, Home};

/// Gives the set of prizes a pack that holds this card alone. Gives that set's id, and the pack's name.
pub(super) fn offer_as_prize(tx: &mut Tx<'_>, home: &Home, card: &KnownDesign) -> Result<(Id, String)> {
    let (source, design) = (&card.set, Design { print_run: None, ..card.content().clone() });
    let name = prizes_name(&source.name);
    let uuid =
        if source.issuer == home.key() { prizes_uuid(&name) } else { tx.press_uuid(prizes_uuid(&name))? };
    let current = tx.sets()?.into_iter().find(|it| it.publisher == source.issuer && it.content.uuid == uuid);
    let (before, id) = (current.map(|it| it.content), KnownSet::id_of(&source.issuer, &uuid));

    let pack = Pack {
        name: design.id.clone(),
        contents: Contents::Starter([(design.id.clone(), 1)].into()),
        print_run: None,
    };
    let owed = Grant::all(tx)?;
    let is_owed =
        |old: &&Pack| old.name != pack.name && owed.iter().any(|it| it.set == id && it.pack == old.name);
    let mut packs = Vec::from_iter(before.iter().flat_map(|set| &set.packs).filter(is_owed).cloned());
    if packs.len() >= PACKS_PER_SET {
        return Err(IssuerError::ManyPrizes { most: PACKS_PER_SET }.into());
    }
    packs.push(pack);
    packs.sort_by(|one, other| one.name.cmp(&other.name));

    // Earlier prizes take their errata, and the back stays last.
    let earlier = before.iter().flat_map(card_designs).filter(|old| old.id != design.id);
    let revised = |old: &Design| Design { print_run: None, ..source.design(&old.id).unwrap_or(old).clone() };
    let mut designs = Vec::from_iter(earlier.map(revised).chain([design.clone()]));
    designs.sort_by(|one, other| one.id.cmp(&other.id));
    designs.extend_from_slice(&source.designs[card_designs(source).len()..]);

    let (time, revision) = before.as_ref().map_or((0, 0), |set| (set.time, set.revision));
    let set = Set {
        time,
        uuid,
        revision,
        name,
        edition: source.edition.clone(),
        look: Charter::default().put_into(&source.look),
        game: source.game.clone(),
        ruleset: None,
        draw_key: source.draw_key,
        designs,
        packs,
        terms: Conditions { needs_code: true, packs_per_day: None },
    };
    if before.as_ref() != Some(&set) {
        let secrets = home.store().secrets();
        let key = if source.issuer == home.key() { secrets.identity() } else { secrets.local_issuer() };
        tx.add(&Record::sign(key, Set { time: home::now(), revision: revision.saturating_add(1), ..set })?)?;
    }
    Ok((id, design.id))
}
