//! Counting wins.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct WinRate {
    pub name: String,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
}

impl WinRate {
    pub fn percent(&self) -> f64 {
        100.0 * f64::from(self.wins) / f64::from(self.games)
    }
}

#[derive(Default)]
pub(super) struct Tally(BTreeMap<String, WinRate>);

impl Tally {
    /// Counts one game for each name, however often it is listed.
    pub(super) fn count<'a>(&mut self, names: impl IntoIterator<Item = &'a String>, won: bool, drawn: bool) {
        for name in names.into_iter().collect::<BTreeSet<_>>() {
            let rate = self
                .0
                .entry(name.clone())
                .or_insert_with(|| WinRate { name: name.clone(), ..WinRate::default() });
            rate.games += 1;
            rate.wins += u32::from(won);
            rate.draws += u32::from(drawn);
        }
    }

    pub(super) fn by_name(self) -> Vec<WinRate> {
        self.0.into_values().collect()
    }

    pub(super) fn best_first(self) -> Vec<WinRate> {
        let mut rates = self.by_name();
        rates.sort_by(|left, right| right.percent().total_cmp(&left.percent()));
        rates
    }
}
