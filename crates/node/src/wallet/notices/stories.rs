//! What a transaction did to the player's cards, in words.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::{CardId, Cause, Cheat, Id, Offence, Status};
use freehold_store::{Changes, Trade};

use super::Story;
use crate::Result;
use crate::cards::Reader;
use crate::wallet::NoticeKind;
use crate::words::listed;

impl Reader<'_> {
    /// `trades` are those of mine that changed, each with the status that it had before.
    pub(in crate::wallet) fn stories(
        &self,
        trades: &[(Trade, Option<Status>)],
        changes: &Changes,
    ) -> Result<Vec<Story>> {
        let mut stories = Vec::new();
        for (trade, before) in trades {
            if let Some(kind) = kind_of(*before, trade.status) {
                stories.push(self.trade_story(trade, kind, before.is_some_and(Status::stands))?);
            }
        }
        let told: BTreeSet<CardId> = stories.iter().flat_map(|story| story.left.clone()).collect();
        for card in changes.lost.iter().filter(|card| !told.contains(card)) {
            stories.extend(self.burning(card)?);
        }
        for before in &changes.revised_sets {
            stories.extend(self.erratum(before, &changes.gained)?);
        }
        Ok(stories)
    }

    fn trade_story(&self, trade: &Trade, kind: NoticeKind, stood: bool) -> Result<Story> {
        let (mut left, mut came_back, mut lost_designs) = (Vec::new(), Vec::new(), BTreeSet::new());
        for moved in trade.moves.iter().filter(|_| stood || kind == NoticeKind::Revived) {
            let card = self.known_card(&moved.card)?;
            let was_mine = (moved.receiver == self.me) == stood;
            match (was_mine, card.owner == Some(self.me)) {
                (true, false) => {
                    lost_designs.insert(self.design_of(&card)?.id());
                    left.push(card.id);
                }
                (false, true) => came_back.push(card.id),
                _ => {}
            }
        }
        let (opening, cheat) = self.opening(trade)?;
        let decks = self.decks_lacking(&lost_designs)?;
        let text = format!("{opening} {}", self.consequences(&left, &came_back, &decks)?);
        Ok(Story { trade: Some(trade.id), left, came_back, cheat, decks, ..Story::new(trade.id, kind, text) })
    }

    fn opening(&self, trade: &Trade) -> Result<(String, Option<Cheat>)> {
        let other = self.name(if trade.proposer == self.me { &trade.partner } else { &trade.proposer })?;
        let Some(fall) = self.why_fallen(&trade.id)? else {
            return Ok((
                format!("Your trade with {other} stands again, thanks to records that came late."),
                None,
            ));
        };
        let cheat = if let Cause::Fork(cheat) = fall.cause { Some(cheat) } else { None };
        let reason = self.reason(&trade.id, &fall)?;
        Ok((format!("Your trade with {other} was rolled back, because {reason}."), cheat))
    }

    /// For a card that left me with no rollback of a trade of mine to explain it. One that I gave has no story.
    fn burning(&self, card: &CardId) -> Result<Option<Story>> {
        let card = self.known_card(card)?;
        if card.owner.is_some() {
            return Ok(None);
        }
        let is_of_this_card = |cheat: &Cheat| matches!(cheat.offence, Offence::DoubleSpend { card: spent, .. } if spent == card.id);
        let cheat = self.cheats_by(&self.me)?.into_iter().find(is_of_this_card);
        let (left, decks) = (vec![card.id], self.decks_lacking(&[self.design_of(&card)?.id()].into())?);
        let text = format!(
            "Your key signed one card away twice, so it is burnt. {} This happens when two copies of a home are \
             in use, so keep to one.",
            self.consequences(&left, &[], &decks)?
        );
        Ok(Some(Story { left, cheat, decks, ..Story::new(Id(card.id.0), NoticeKind::Burnt, text) }))
    }

    /// For the cards that I had before, if they read differently since the revision `before` was replaced.
    fn erratum(&self, before: &Id, gained: &[CardId]) -> Result<Option<Story>> {
        let (old, new) = (self.revision(before)?, self.current_set(before)?);
        let mut revised = BTreeMap::new();
        for card in self.cards_of(&self.me)?.iter().filter(|card| card.issuer == new.issuer) {
            if let Some((was, is)) = old.find(&card.design).zip(new.find(&card.design))
                && was.content() != is.content()
                && self.current_set(&card.set)?.id == new.id
                && gained.binary_search(&card.id).is_err()
            {
                revised.entry(is.place).or_insert_with(|| (card.id, was.content().name.clone()));
            }
        }
        let (revised, names): (Vec<_>, Vec<_>) = revised.into_values().unzip();
        let text = format!(
            "{} has changed {} in revision {} of {}. Your copies play as they read now.",
            self.name(&new.issuer)?,
            listed(&names, "and"),
            new.revision,
            new.name
        );
        Ok((!revised.is_empty())
            .then(|| Story { revised, ..Story::new(new.record, NoticeKind::Erratum, text) }))
    }

    fn consequences(&self, left: &[CardId], came_back: &[CardId], decks: &[String]) -> Result<String> {
        let decks: Vec<_> = decks.iter().map(|deck| format!("\"{deck}\"")).collect();
        let sentences = [
            (left.is_empty(), format!("You lost {}.", self.card_names(left)?)),
            (came_back.is_empty(), format!("{} came back to you.", self.card_names(came_back)?)),
            (decks.is_empty(), format!("That leaves a gap in your deck {}.", listed(&decks, "and"))),
            (!left.is_empty() || !came_back.is_empty(), "It leaves your cards as they were.".to_owned()),
        ];
        let said = sentences.into_iter().filter(|(is_moot, _)| !is_moot).map(|(_, sentence)| sentence);
        Ok(said.collect::<Vec<_>>().join(" "))
    }
}

fn kind_of(before: Option<Status>, now: Status) -> Option<NoticeKind> {
    match (before, now) {
        (_, Status::RolledBack) => Some(NoticeKind::RolledBack),
        (Some(Status::RolledBack), _) => Some(NoticeKind::Revived),
        _ => None,
    }
}
