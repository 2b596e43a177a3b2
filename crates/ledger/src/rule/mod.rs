//! Who owns a card: the same verdict from the same records, in whatever order they came.
//!
//! Packs and offers are the nodes of a [`Graph`], numbered as they arrive, so each comes after all that it
//! follows. A [`Judge`] admits records into a graph and judges again only what they can affect. The
//! questions in [`Inquiry`] read the result. A graph in memory and one on disk share all of this.

mod admit;
mod awaited;
mod inquiry;
mod mint;
mod node;
mod settle;
mod verdict;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use awaited::{Awaited, AwaitedSeals};
pub use inquiry::Inquiry;
pub use mint::{PackBook, admit_mint};
pub use node::{Leg, Node};
pub use verdict::{Cause, Cheat, Exposure, Fall, NextTransfer, Offence, Status, Whereabouts};

use crate::{CardId, Id, Refusal};

/// A record's place in the order of arrival. It means nothing to any other ledger.
pub type Seq = u32;

pub trait Graph {
    type Error: From<Refusal>;

    /// The pack or offer that goes by `name`.
    fn find(&self, name: &Id) -> Result<Option<Seq>, Self::Error>;

    fn node(&self, seq: Seq) -> Result<Rc<Node>, Self::Error>;
}

pub trait GraphMut: Graph {
    /// Adds a node under a `seq` greater than any before.
    fn insert(&mut self, seq: Seq, node: Node) -> Result<(), Self::Error>;

    fn update<T>(&mut self, seq: Seq, change: impl FnOnce(&mut Node) -> T) -> Result<T, Self::Error>;
}

/// What has been admitted but not yet judged. Verdicts are stale until [`Judge::settle`] has run.
#[derive(Default)]
pub struct Judge {
    finality: BTreeSet<Seq>,
    standing: BTreeSet<Seq>,
    /// Holdings that may have become a card's present one.
    holdings: BTreeSet<(Seq, CardId)>,
    cheats: Vec<Cheat>,
}

/// What settling found.
pub struct Rulings {
    /// Every card whose owner, or whose present holding, may have changed.
    pub cards: Vec<Whereabouts>,
    pub cheats: Vec<Cheat>,
}
