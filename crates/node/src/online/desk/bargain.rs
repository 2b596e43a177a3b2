//! What two players have agreed so far. No sockets, and nothing here is signed.
//!
//! Either side may change the terms at any moment, so each set of terms has a version, and the higher wins on
//! both sides. A confirmation names a version and counts for no other.

use std::collections::BTreeSet;

use freehold_ledger::CardId;
use serde::{Deserialize, Serialize};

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
}

impl Bargain {
    pub(super) fn new(side: Side) -> Self {
        let (swap, version) = Default::default();
        Self { side, swap, version, revision: 0, i_confirmed: false, they_confirmed: false }
    }

    pub(super) fn is_agreed(&self) -> bool {
        self.i_confirmed && self.they_confirmed
    }

    pub(super) fn change(&mut self, swap: Swap) -> Step {
        let changes = self.version.changes.saturating_add(1);
        self.adopt(Version { changes, by: self.side }, swap.clone());
        Step::Change { changes, swap }
    }

    pub(super) fn confirm(&mut self) -> Step {
        self.i_confirmed = true;
        Step::Confirm(self.version)
    }

    pub(super) fn hear(&mut self, step: Step) {
        match step {
            Step::Change { changes, swap: Swap { give, want } } => {
                let by = if self.side == Side::Host { Side::Guest } else { Side::Host };
                let version = Version { changes, by };
                if version > self.version && changes - self.version.changes <= 1 {
                    self.adopt(version, Swap { give: want, want: give });
                }
            }
            Step::Confirm(version) => self.they_confirmed |= version == self.version,
        }
    }

    fn adopt(&mut self, version: Version, swap: Swap) {
        (self.version, self.swap) = (version, swap);
        (self.i_confirmed, self.they_confirmed) = (false, false);
        self.revision = self.revision.wrapping_add(1);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use rand::{RngExt, SeedableRng};

    use super::*;

    fn giving(card: u8) -> Swap {
        Swap { give: [hex::encode([card; 32]).parse().unwrap()].into(), want: BTreeSet::new() }
    }

    #[test]
    fn whoever_sees_agreement_sees_terms_that_both_confirmed_however_messages_cross() {
        let mut agreements = 0;
        for seed in 0..500 {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let mut sides = [Bargain::new(Side::Host), Bargain::new(Side::Guest)];
            let mut inboxes = [VecDeque::new(), VecDeque::new()];
            let mut confirmed = [Vec::new(), Vec::new()];
            for turn in 0..40 {
                let me = random.random_range(0..2);
                match random.random_range(0..6) {
                    0 => inboxes[1 - me].push_back(sides[me].change(giving(turn))),
                    1 | 2 => {
                        inboxes[1 - me].push_back(sides[me].confirm());
                        confirmed[me].push(sides[me].swap.clone());
                    }
                    _ => inboxes[me].pop_front().into_iter().for_each(|step| sides[me].hear(step)),
                }
                if sides[me].is_agreed() {
                    let Swap { give, want } = sides[me].swap.clone();
                    assert_eq!(confirmed[me].last(), Some(&sides[me].swap), "seed {seed}");
                    assert!(confirmed[1 - me].contains(&Swap { give: want, want: give }), "seed {seed}");
                    agreements += 1;
                }
            }
            for (side, inbox) in sides.iter_mut().zip(inboxes) {
                inbox.into_iter().for_each(|step| side.hear(step));
            }
            assert_eq!(
                (&sides[0].swap.give, &sides[0].swap.want),
                (&sides[1].swap.want, &sides[1].swap.give)
            );
        }
        assert!(agreements > 500);
    }

    #[test]
    fn terms_cannot_be_swapped_under_a_confirmation() {
        let (mut cheat, mut honest) = (Bargain::new(Side::Host), Bargain::new(Side::Guest));
        honest.hear(cheat.change(giving(1)));
        honest.confirm();
        for changes in [0, 1, u32::MAX] {
            honest.hear(Step::Change { changes, swap: giving(2) });
            assert_eq!(honest.swap.want, giving(1).give);
        }
        honest.hear(cheat.change(giving(2)));
        honest.hear(cheat.confirm());
        assert!(!honest.i_confirmed && !honest.is_agreed());
    }
}
