//! What two players have agreed so far. No sockets, and nothing here is signed.
//!
//! Either side may change the terms at any moment, so each set of terms has a version, and the higher wins on
//! both sides. A confirmation names a version and counts for no other.
//!
//! A message holds the whole terms, so of two that cross, one would be lost. Each side therefore remembers its
//! player's edits until the other side has built on them, and makes them again on top of terms that won over them.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::CardId;
use freehold_ledger::limits::CARDS_PER_OFFER;
use serde::{Deserialize, Serialize};

use crate::online::Tray;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Side {
    #[default]
    Guest,
    /// Opened the table, signs the offer, and wins when two changes cross.
    Host,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Swap {
    /// From the point of view of whoever holds or sends these terms.
    pub(super) give: BTreeSet<CardId>,
    pub(super) want: BTreeSet<CardId>,
}

impl Swap {
    pub(super) fn cards(&self) -> impl Iterator<Item = &CardId> {
        self.give.iter().chain(&self.want)
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.give.len() + self.want.len() > CARDS_PER_OFFER
    }

    pub(super) fn edited(mut self, Edit { tray, card, added }: Edit) -> Self {
        let cards = match tray {
            Tray::Give => &mut self.give,
            Tray::Want => &mut self.want,
        };
        if added {
            cards.insert(card);
        } else {
            cards.remove(&card);
        }
        self
    }
}

/// One card put into the terms or taken out of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edit {
    pub(super) tray: Tray,
    pub(super) card: CardId,
    pub(super) added: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Version {
    changes: u32,
    by: Side,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Step {
    Change { changes: u32, swap: Swap },
    Confirm(Version),
}

#[derive(Debug)]
pub(super) struct Bargain {
    pub(super) side: Side,
    pub(super) swap: Swap,
    version: Version,
    /// Counts every change that this side has seen, which `version` does not when changes cross.
    pub(super) revision: u32,
    pub(super) i_confirmed: bool,
    pub(super) they_confirmed: bool,
    /// The latest edit of each card that the other side may not have, with the change that carried it.
    unheard: BTreeMap<(Tray, CardId), (Edit, u32)>,
    /// The number of the other side's last change.
    their_last: u32,
}

impl Bargain {
    pub(super) fn new(side: Side) -> Self {
        let (swap, version, unheard) = Default::default();
        Self {
            side,
            swap,
            version,
            revision: 0,
            i_confirmed: false,
            they_confirmed: false,
            unheard,
            their_last: 0,
        }
    }

    pub(super) fn is_agreed(&self) -> bool {
        self.i_confirmed && self.they_confirmed
    }

    pub(super) fn change(&mut self, swap: Swap) -> Step {
        let changes = self.version.changes.saturating_add(1);
        self.adopt(Version { changes, by: self.side }, swap.clone());
        Step::Change { changes, swap }
    }

    /// Gives nothing to send if the terms are so already.
    pub(super) fn edit(&mut self, edit: Edit) -> Option<Step> {
        self.make(vec![edit])
    }

    pub(super) fn confirm(&mut self) -> Step {
        self.i_confirmed = true;
        Step::Confirm(self.version)
    }

    /// Gives a change to send, if what was heard would have undone this side's edits.
    pub(super) fn hear(&mut self, step: Step) -> Option<Step> {
        match step {
            Step::Change { changes, swap: Swap { give, want } } => {
                // A change that does not follow one of their own was built on one of ours.
                if changes.checked_sub(1) != Some(std::mem::replace(&mut self.their_last, changes)) {
                    self.unheard.retain(|_, (_, carried_by)| *carried_by >= changes);
                }
                let by = if self.side == Side::Host { Side::Guest } else { Side::Host };
                let version = Version { changes, by };
                if version <= self.version || changes - self.version.changes > 1 {
                    return None;
                }
                self.adopt(version, Swap { give: want, want: give });
                let lost = std::mem::take(&mut self.unheard);
                self.make(lost.into_values().map(|(edit, _)| edit).collect())
            }
            Step::Confirm(version) => {
                self.they_confirmed |= version == self.version;
                None
            }
        }
    }

    fn make(&mut self, edits: Vec<Edit>) -> Option<Step> {
        let swap = edits.iter().copied().fold(self.swap.clone(), Swap::edited);
        if swap == self.swap || swap.is_too_large() {
            return None;
        }
        let step = self.change(swap);
        self.unheard
            .extend(edits.into_iter().map(|edit| ((edit.tray, edit.card), (edit, self.version.changes))));
        Some(step)
    }

    fn adopt(&mut self, version: Version, swap: Swap) {
        (self.version, self.swap) = (version, swap);
        (self.i_confirmed, self.they_confirmed) = (false, false);
        self.revision = self.revision.wrapping_add(1);
    }
}

#[cfg(test)]
mod tests;
