//! The permutation deal itself, in the clear: who tells what to whom.
//!
//! With seats `0..=L`, seat `i` has a secret permutation `A_i` of the deck, and the card in place `j` is
//! number `A_L(v_j)`, where `v_j = A_(L−1)(… A_0(j))`.
//!
//! - The list `v` is built by passing it from seat `0` up to seat `L−1`, who hands the result back to
//!   seat `0`. These two are the *helpers*: they know `v`, and nothing of `A_L`.
//! - For each other viewer `t`, seat `L` draws a fresh permutation `F_t`. It gives `F_t` to a helper who is not
//!   `t`, and `A_L ∘ F_t⁻¹` to `t`. Each of the two alone is uniform, whatever `A_L` is.
//! - To show place `j` to `t`, the helper sends it `F_t(v_j)`. Seat `L` is sent `v_j` itself.
//!
//! No seat alone learns more than its own cards. A helper and any seat that it helps together know the whole deck.

use std::collections::BTreeMap;

use crate::Seat;
use crate::order::Order;

/// A list of places in the deck, sent by one seat to another or to all.
#[derive(Clone, Copy, Debug)]
pub(super) enum Letter {
    /// `A_from(… A_0(j))` for every `j`.
    Places { from: Seat },
    /// `F_t`
    Blind { viewer: Seat },
    /// `A_L ∘ F_t⁻¹`
    Key { viewer: Seat },
    /// `F_t(v_j)`
    Card { place: usize, viewer: Seat },
    /// The number of a card that `by` has seen, for all to read.
    Announcement { place: usize, by: Seat },
}

impl Letter {
    /// The steps of a shuffle.
    pub(super) fn shuffle(seats: usize) -> Vec<Vec<Self>> {
        let mut steps: Vec<_> = (0..seats - 1).map(|from| vec![Self::Places { from }]).collect();
        steps[0].extend((0..seats - 1).flat_map(|viewer| [Self::Blind { viewer }, Self::Key { viewer }]));
        steps
    }

    /// The sender, and the one reader unless it is for all.
    pub(super) fn route(self, seats: usize) -> (Seat, Option<Seat>) {
        let last = seats - 1;
        let helper = |viewer| if viewer == last - 1 { 0 } else { last - 1 };
        match self {
            Self::Places { from } => (from, Some((from + 1) % last)),
            Self::Blind { viewer } => (last, Some(helper(viewer))),
            Self::Key { viewer } => (last, Some(viewer)),
            Self::Card { viewer, .. } => (helper(viewer), Some(viewer)),
            Self::Announcement { by, .. } => (by, None),
        }
    }

    pub(super) fn len(self, deck: usize) -> usize {
        match self {
            Self::Places { .. } | Self::Blind { .. } | Self::Key { .. } => deck,
            Self::Card { .. } | Self::Announcement { .. } => 1,
        }
    }
}

/// All that one seat knows of one deck. A cheat's letters may make it wrong, but never out of range.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct View {
    /// `A_i`
    own: Vec<usize>,
    /// The places as far as this seat has followed them, which for a helper is `v`.
    places: Vec<usize>,
    /// `F_t`, by viewer.
    blinds: BTreeMap<Seat, Vec<usize>>,
    /// What turns a helper's letter into a card's number.
    key: Vec<usize>,
    /// The number of the card in each place that this seat has been shown.
    pub(super) seen: BTreeMap<usize, usize>,
}

impl View {
    pub(super) fn new(seat: Seat, seats: usize, mut draw: impl FnMut() -> Order) -> Self {
        let own = draw().sources().to_vec();
        let viewers = 0..if seat == seats - 1 { seat } else { 0 };
        let blinds = viewers.map(|viewer| (viewer, draw().sources().to_vec())).collect();
        Self { places: own.clone(), key: own.clone(), own, blinds, seen: BTreeMap::new() }
    }

    pub(super) fn write(&self, letter: Letter) -> Vec<usize> {
        match letter {
            Letter::Places { .. } => self.places.clone(),
            Letter::Blind { viewer } => self.blinds[&viewer].clone(),
            Letter::Key { viewer } => {
                let mut key = self.own.clone();
                self.blinds[&viewer].iter().zip(&self.own).for_each(|(&blinded, &card)| key[blinded] = card);
                key
            }
            Letter::Card { place, viewer } => {
                let v = self.places[place];
                vec![self.blinds.get(&viewer).map_or(v, |blind| blind[v])]
            }
            Letter::Announcement { place, .. } => vec![self.seen[&place]],
        }
    }

    pub(super) fn read(&mut self, letter: Letter, seats: usize, values: Vec<usize>) {
        match letter {
            Letter::Places { from } if from == seats - 2 => self.places = values,
            Letter::Places { .. } => self.places = values.into_iter().map(|place| self.own[place]).collect(),
            Letter::Blind { viewer } => drop(self.blinds.insert(viewer, values)),
            Letter::Key { .. } => self.key = values,
            Letter::Card { place, .. } => drop(self.seen.insert(place, self.key[values[0]])),
            Letter::Announcement { .. } => {}
        }
    }
}
