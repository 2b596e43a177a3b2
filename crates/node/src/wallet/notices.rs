//! Telling the player what became of their trades.
//!
//! The home keeps the status that each was last reported in. A notice is written from the difference, so none is
//! missed, whichever process merged the records and wherever it was interrupted.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use freehold_ledger::{CardId, Cause, Cheat, Id, Status};
use freehold_store::{Trade, Tx, View};
use serde::{Deserialize, Serialize};

use super::{Notice, NoticeKind, Reader, Wallet, packs};
use crate::Result;
use crate::home::{self, Home};
use crate::words::listed;

const REPORTED: &str = "reported-trades";
const NOTICES: &str = "notices";

/// A notice as it is kept. A later one about the same trade replaces it.
#[derive(Serialize, Deserialize)]
pub(super) struct Story {
    trade: Id,
    kind: NoticeKind,
    time: u64,
    read: bool,
    text: String,
    left: Vec<CardId>,
    came_back: Vec<CardId>,
    cheat: Option<Cheat>,
    decks: Vec<String>,
}

/// My trades that have changed since they were last reported.
pub(super) struct News {
    pub(super) trades: Vec<Trade>,
    pub(super) stories: Vec<Story>,
}

impl Wallet {
    /// The latest first.
    pub fn notices(&self) -> Result<Vec<Notice>> {
        let untold = Reader::with(&self.home, |reader| unreported(reader, reader.my_trades()?))?;
        let untold = untold.into_iter().filter(|(trade, before)| kind_of(*before, trade.status).is_some());
        let untold: Vec<_> = untold.map(|(trade, _)| trade.id).collect();
        if !untold.is_empty() {
            self.home.change(|tx| {
                let trades =
                    untold.iter().filter_map(|id| tx.trade(id).transpose()).collect::<Result<_, _>>()?;
                take_note(tx, &self.home, trades)
            })?;
        }
        Reader::with(&self.home, |reader| {
            let mut stories: Vec<Story> = home::load_all(reader, NOTICES)?;
            stories.sort_by_key(|story| Reverse(story.time));
            stories.into_iter().map(|story| reader.notice(story)).collect()
        })
    }

    pub fn mark_notices_read(&self) -> Result<()> {
        self.home.change(|tx| {
            for story in home::load_all::<Story>(tx, NOTICES)?.into_iter().filter(|story| !story.read) {
                home::keep(tx, NOTICES, &story.trade.0.clone(), &Story { read: true, ..story })?;
            }
            Ok(())
        })
    }
}

/// Marks my trades as reported, and writes a notice for each that fell or stood up again.
pub(super) fn take_note(tx: &mut Tx<'_>, home: &Home, trades: Vec<Trade>) -> Result<News> {
    let reader = Reader::new(tx, home)?;
    let (mut news, mut received) = (News { trades: Vec::new(), stories: Vec::new() }, Vec::new());
    for (trade, before) in unreported(&reader, trades)? {
        if let Some(kind) = kind_of(before, trade.status) {
            news.stories.push(reader.story(&trade, kind, before.is_some_and(Status::stands))?);
        }
        for moved in trade.moves.iter().filter(|moved| trade.status.stands() && moved.receiver == reader.me) {
            received.push(reader.design_of(&reader.known_card(&moved.card)?)?.id());
        }
        news.trades.push(trade);
    }
    received.iter().try_for_each(|design| packs::mark_seen(tx, design).map(drop))?;
    news.trades.iter().try_for_each(|trade| home::keep(tx, REPORTED, &trade.id.0, &trade.status))?;
    news.stories.iter().try_for_each(|story| home::keep(tx, NOTICES, &story.trade.0, story))?;
    Ok(news)
}

fn unreported(view: &View<'_>, trades: Vec<Trade>) -> Result<Vec<(Trade, Option<Status>)>> {
    let mut changed = Vec::new();
    for trade in trades {
        let before = home::load(view, REPORTED, &trade.id.0)?;
        if before != Some(trade.status) {
            changed.push((trade, before));
        }
    }
    Ok(changed)
}

fn kind_of(before: Option<Status>, now: Status) -> Option<NoticeKind> {
    match (before, now) {
        (_, Status::RolledBack) => Some(NoticeKind::RolledBack),
        (Some(Status::RolledBack), _) => Some(NoticeKind::Revived),
        _ => None,
    }
}

impl Reader<'_> {
    pub(super) fn notice(&self, story: Story) -> Result<Notice> {
        Ok(Notice {
            trade: story.trade.to_string(),
            kind: story.kind,
            time: story.time,
            read: story.read,
            text: story.text,
            left: self.card_views(&story.left)?,
            came_back: self.card_views(&story.came_back)?,
            proofs: story.cheat.iter().map(|cheat| self.proof(cheat)).collect::<Result<_>>()?,
            decks: story.decks,
        })
    }

    fn story(&self, trade: &Trade, kind: NoticeKind, stood: bool) -> Result<Story> {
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
        Ok(Story {
            trade: trade.id,
            kind,
            time: home::now(),
            read: false,
            text,
            left,
            came_back,
            cheat,
            decks,
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_kept_by_the_first_version_still_reads() {
        let kept = r#"{"trade":"ID","kind":"rolled-back","time":7,"read":true,"text":"Lost.","left":["ID"],
            "came_back":[],"cheat":{"who":"ID","offence":{"DoubleSpend":{"card":"ID","offers":["ID","ID"]}}},
            "decks":["Oxen"]}"#;
        let story: Story = serde_json::from_str(&kept.replace("ID", &"ab".repeat(32))).unwrap();
        assert_eq!((story.kind, story.left), (NoticeKind::RolledBack, vec![CardId([0xab; 32])]));
        assert_eq!(story.cheat.unwrap().who.0, [0xab; 32]);
    }
}
