//! The limits that a match runs by.

use serde::{Deserialize, Serialize};

use crate::gm::{self, Gm};
use crate::homomorphic::{Load, Scheme};
use crate::{Face, Kind};

/// A refusal ends a match, so all parties, and whoever checks its replay, must apply the same limits.
/// A later edition only lifts limits: the messages and proofs are the same in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    /// `gm` counts every card of a shuffle as if it were as wide as the widest.
    First,
    /// `gm` counts the bits that it shuffles.
    Second,
}

impl Edition {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];
    pub const NEWEST: Self = Self::Second;

    /// The oldest edition that refuses no more than the newest, in a match with no face above `highest`
    /// and no shuffle of more than so many cards, helper cards included.
    pub fn fitting(kind: Kind, highest: Face, cards: usize) -> Self {
        let load = Load::of_equal_cards(cards, gm::width_of(highest));
        if kind != Kind::Gm || Gm::can_shuffle(&load, Self::First) { Self::First } else { Self::NEWEST }
    }
}
