//! Records that came before what they build on.

use std::collections::BTreeMap;

use crate::{Answer, Body, Id, Record, Refusal, Verified};

/// Bytes of records that may wait at once. Freehold itself writes parents first, so that none has to.
const CAPACITY: usize = 32 << 20;

#[derive(Default)]
pub struct Waiting {
    by_need: BTreeMap<Id, Vec<(Verified, Refusal)>>,
    bytes: usize,
}

impl Waiting {
    /// Holds a refused record back if a later one could cure the refusal, and otherwise passes that on.
    pub fn park(&mut self, record: Verified, refusal: Refusal) -> Result<(), Refusal> {
        let (Refusal::Missing(need) | Refusal::StillOpen(need)) = refusal else { return Err(refusal) };
        if self.bytes + record.bytes().len() > CAPACITY {
            return Err(refusal);
        }
        self.bytes += record.bytes().len();
        self.by_need.entry(need).or_default().push((record, refusal));
        Ok(())
    }

    /// The records worth trying again now that `news` is in. Call it once for each new record.
    pub fn woken_by(&mut self, news: &Record) -> Vec<Verified> {
        let subject = match news.body() {
            Body::Answer(Answer { offer, .. }) => *offer,
            _ => news.name(),
        };
        let woken = self.by_need.remove(&subject).unwrap_or_default();
        self.bytes -= woken.iter().map(|(record, _)| record.bytes().len()).sum::<usize>();
        woken.into_iter().map(|(record, _)| record).collect()
    }

    pub fn require_empty(&self) -> Result<(), Refusal> {
        self.by_need.values().flatten().next().map_or(Ok(()), |(_, refusal)| Err(refusal.clone()))
    }
}
