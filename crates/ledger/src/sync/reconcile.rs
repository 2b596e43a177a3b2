//! Range-based set reconciliation: finding what the peer lacks by comparing ever smaller ranges.
//!
//! Each side answers the other's questions in the order they were put, and an answer may put new ones.
//! So a peer can only narrow a range that we chose, and can never make us read an item more than a few times.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::SyncError;
use super::summary::{Bound, Fingerprint, Index, Item, Summary, pieces, regroup};
use crate::rule::Seq;

/// A range that differs is split into at most this many parts.
const FAN_OUT: usize = 32;
/// A range with no more items than this is listed instead.
const LIST_ITEMS: usize = 64;
/// Ranges split or listed in one message.
const SPLITS_PER_MESSAGE: usize = 256;
pub(super) const ANSWERS_PER_MESSAGE: usize = 16_384;
const OPEN_QUESTIONS: usize = 1 << 18;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Answer {
    /// To a fingerprint: ours is the same.
    Same,
    /// To a fingerprint: ours differs. Here are the first part's, and then each further part's start and print.
    Split(Fingerprint, Vec<(Bound, Fingerprint)>),
    /// To a fingerprint: ours differs, and these are all our items there.
    List(Vec<Listed>),
    /// To a list: send the items at these places. True marks one that we hold with other answers or seals.
    Want(Vec<(u8, bool)>),
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Listed {
    tag: i64,
    digest: [u8; 16],
}

enum Asked {
    Range(Range<Bound>),
    List(Vec<Seq>),
}

enum Owed {
    /// With no fingerprint, the range counts as different.
    Compare(Range<Bound>, Option<Fingerprint>),
    Want(Vec<(u8, bool)>),
}

/// The items that the peer lacks. True marks an offer that it holds with other answers or seals.
pub type Difference = BTreeMap<Seq, bool>;

#[derive(Default)]
pub(super) struct Reconciler {
    asked: VecDeque<Asked>,
    owed: VecDeque<Owed>,
    pub(super) difference: Difference,
}

impl Reconciler {
    pub(super) fn new(speaks_first: bool) -> Self {
        let mut reconciler = Self::default();
        if speaks_first {
            reconciler.owed.push_back(Owed::Compare(Bound::EVERYTHING, None));
        } else {
            reconciler.asked.push_back(Asked::Range(Bound::EVERYTHING));
        }
        reconciler
    }

    pub(super) fn is_done(&self) -> bool {
        self.asked.is_empty() && self.owed.is_empty()
    }

    pub(super) fn awaits(&self) -> bool {
        !self.asked.is_empty()
    }

    pub(super) fn owes(&self) -> bool {
        !self.owed.is_empty()
    }

    pub(super) fn hear<I>(&mut self, index: &I, answer: Answer) -> Result<(), I::Error>
    where
        I: Index<Error: From<SyncError>>,
    {
        match (self.asked.pop_front(), answer) {
            (Some(Asked::Range(_)), Answer::Same) => {}
            (Some(Asked::Range(range)), Answer::Split(first, rest)) => self.hear_split(range, first, rest)?,
            (Some(Asked::Range(range)), Answer::List(theirs)) if theirs.len() <= LIST_ITEMS => {
                self.hear_list(index, &range, &theirs)?;
            }
            (Some(Asked::List(seqs)), Answer::Want(wanted)) => {
                for (place, is_held) in wanted {
                    self.difference.insert(*seqs.get(usize::from(place)).ok_or(SyncError::Garbled)?, is_held);
                }
            }
            _ => return Err(SyncError::Garbled.into()),
        }
        if self.owed.len() > OPEN_QUESTIONS { Err(SyncError::Endless.into()) } else { Ok(()) }
    }

    pub(super) fn speak<I: Index>(&mut self, index: &I) -> Result<Vec<Answer>, I::Error> {
        let (mut answers, mut splits) = (Vec::new(), 0);
        while splits < SPLITS_PER_MESSAGE
            && answers.len() < ANSWERS_PER_MESSAGE
            && let Some(owed) = self.owed.pop_front()
        {
            answers.push(match owed {
                Owed::Want(wanted) => Answer::Want(wanted),
                Owed::Compare(range, theirs) => {
                    let ours = Summary::of(&pieces(index, &range, 1)?);
                    if theirs == Some(ours.fingerprint()) {
                        Answer::Same
                    } else {
                        splits += 1;
                        self.narrow(index, range, ours.count)?
                    }
                }
            });
        }
        Ok(answers)
    }

    fn narrow<I: Index>(&mut self, index: &I, range: Range<Bound>, count: u32) -> Result<Answer, I::Error> {
        if count as usize <= LIST_ITEMS {
            let mut items = Vec::new();
            index.visit_items(&range, |item| items.push(item))?;
            self.asked.push_back(Asked::List(items.iter().map(|item| item.seq).collect()));
            return Ok(Answer::List(items.iter().map(Listed::from).collect()));
        }
        let parts = regroup(&pieces(index, &range, FAN_OUT)?, count.div_ceil(FAN_OUT as u32));
        let rest: Vec<_> =
            parts.iter().skip(1).map(|part| (part.start, part.summary.fingerprint())).collect();
        self.asked.extend(ranges(range, &rest).map(Asked::Range));
        Ok(Answer::Split(parts.first().map(|part| part.summary).unwrap_or_default().fingerprint(), rest))
    }

    fn hear_split(
        &mut self,
        range: Range<Bound>,
        first: Fingerprint,
        rest: Vec<(Bound, Fingerprint)>,
    ) -> Result<(), SyncError> {
        if rest.len() >= FAN_OUT || ranges(range.clone(), &rest).any(|part| part.is_empty()) {
            return Err(SyncError::Garbled);
        }
        let prints = [first].into_iter().chain(rest.iter().map(|&(_, print)| print));
        self.owed
            .extend(ranges(range, &rest).zip(prints).map(|(part, print)| Owed::Compare(part, Some(print))));
        Ok(())
    }

    fn hear_list<I: Index>(
        &mut self,
        index: &I,
        range: &Range<Bound>,
        theirs: &[Listed],
    ) -> Result<(), I::Error> {
        let mut wanted: BTreeMap<u8, bool> = (0..).take(theirs.len()).map(|place| (place, false)).collect();
        index.visit_items(range, |item| {
            let ours = Listed::from(&item);
            let same = (0..).zip(theirs).find(|(_, listed)| **listed == ours);
            if let Some((place, _)) = same {
                wanted.remove(&place);
                return;
            }
            let akin = (0..).zip(theirs).find(|(_, listed)| listed.tag == ours.tag);
            if let Some((place, _)) = akin {
                wanted.entry(place).and_modify(|is_held| *is_held = true);
            }
            self.difference.insert(item.seq, akin.is_some());
        })?;
        self.owed.push_back(Owed::Want(wanted.into_iter().collect()));
        Ok(())
    }
}

/// The parts that `range` falls into when cut at each bound.
fn ranges(range: Range<Bound>, cuts: &[(Bound, Fingerprint)]) -> impl Iterator<Item = Range<Bound>> {
    let cuts = || cuts.iter().map(|&(bound, _)| bound);
    [range.start].into_iter().chain(cuts()).zip(cuts().chain([range.end])).map(|(start, end)| start..end)
}

impl From<&Item> for Listed {
    fn from(item: &Item) -> Self {
        Self { tag: item.at.tag, digest: std::array::from_fn(|index| item.digest.0[index]) }
    }
}
