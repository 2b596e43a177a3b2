//! A ledger as an ordered set of items, and fingerprints of ranges of it.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rule::{Node, Seq};
use crate::{Id, Reply};

/// A place in the order that both sides share: by time, then by the [`Id::tag`] of the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bound {
    pub time: i64,
    pub tag: i64,
}

/// A record or an image. An offer is one item together with its answers and seals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub at: Bound,
    pub seq: Seq,
    pub digest: Id,
}

/// A count of items, and the sum of their digests modulo 2^256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub count: u32,
    pub sum: [u8; 32],
}

/// The stored summary of all items from `start` up to the next bucket.
#[derive(Clone, Copy, Debug)]
pub struct Bucket {
    pub start: Bound,
    pub summary: Summary,
}

pub(super) type Fingerprint = [u8; 16];

/// Where the items are kept. Buckets spare a sync from reading the items on which both sides agree.
pub trait Index {
    type Error;

    /// The buckets that start within `range`, in order.
    fn buckets(&self, range: &Range<Bound>) -> Result<Vec<Bucket>, Self::Error>;

    /// Shows `visit` the items within `range`, in order.
    fn visit_items(&self, range: &Range<Bound>, visit: impl FnMut(Item)) -> Result<(), Self::Error>;
}

impl Bound {
    pub const EVERYTHING: Range<Self> = Self { time: -1, tag: 0 }..Self { time: i64::MAX, tag: 0 };
}

impl Item {
    /// An offer's digest changes with each answer and seal. Any other item's is its id.
    pub fn digest_of_offer(offer: &Node) -> Id {
        let replies = Reply::ALL.into_iter().map(|reply| offer.has(reply));
        let marks = replies.chain(offer.legs.iter().map(|leg| leg.sealed)).map(u8::from);
        Id::of(&offer.name.0.into_iter().chain(marks).collect::<Vec<_>>())
    }
}

impl From<Item> for Bucket {
    fn from(item: Item) -> Self {
        Self { start: item.at, summary: Summary { count: 1, sum: item.digest.0 } }
    }
}

impl Summary {
    pub fn of(buckets: &[Bucket]) -> Self {
        let (mut count, mut low, mut high) = (0u32, 0u128, 0u128);
        for Bucket { summary, .. } in buckets {
            let halves = summary.sum.as_chunks().0;
            let carry;
            (low, carry) = low.overflowing_add(u128::from_le_bytes(halves[0]));
            high = high.wrapping_add(u128::from_le_bytes(halves[1])).wrapping_add(carry.into());
            count = count.saturating_add(summary.count);
        }
        let halves = [low.to_le_bytes(), high.to_le_bytes()];
        Self { count, sum: std::array::from_fn(|index| halves.as_flattened()[index]) }
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        let hash = Sha256::new().chain_update(self.sum).chain_update(self.count.to_be_bytes()).finalize();
        std::array::from_fn(|index| hash[index])
    }
}

/// Covers `range` with whole buckets where there are at least `fewest`, and with single items elsewhere.
pub(super) fn pieces<I: Index>(
    index: &I,
    range: &Range<Bound>,
    fewest: usize,
) -> Result<Vec<Bucket>, I::Error> {
    let buckets = index.buckets(range)?;
    let mut pieces = Vec::new();
    match buckets.split_last() {
        // The last bucket may reach past the range.
        Some((last, whole @ [first, ..])) if whole.len() >= fewest => {
            index.visit_items(&(range.start..first.start), |item| pieces.push(item.into()))?;
            pieces.extend(whole);
            index.visit_items(&(last.start..range.end), |item| pieces.push(item.into()))?;
        }
        _ => index.visit_items(range, |item| pieces.push(item.into()))?,
    }
    Ok(pieces)
}

/// Groups consecutive pieces into runs of about `size` items. Pieces with the same start stay together.
pub fn regroup(pieces: &[Bucket], size: u32) -> Vec<Bucket> {
    let mut filled = 0;
    let mut runs = Vec::new();
    let mut first = 0;
    for (index, piece) in pieces.iter().enumerate() {
        filled += piece.summary.count;
        if pieces.get(index + 1).is_none_or(|next| filled >= size && next.start != piece.start) {
            runs.push(Bucket { start: pieces[first].start, summary: Summary::of(&pieces[first..=index]) });
            (filled, first) = (0, index + 1);
        }
    }
    runs
}
