//! Dealers' keys, made ahead in the background so that a match need not wait for them.

use std::collections::{BTreeMap, VecDeque};
use std::thread::{self, JoinHandle};

use freehold_dealer::{Kind, Secret};
use parking_lot::Mutex;

/// A secret leaves the stock once, so it serves one seat in one match.
#[derive(Default)]
pub(super) struct Stock(Mutex<BTreeMap<Kind, VecDeque<JoinHandle<Secret>>>>);

impl Stock {
    pub(super) fn make_ahead(&self, kind: Kind, wanted: usize) {
        let mut stock = self.0.lock();
        let made = stock.entry(kind).or_default();
        while made.len() < wanted {
            made.push_back(thread::spawn(move || generate(kind)));
        }
    }

    pub(super) fn take(&self, kind: Kind) -> Secret {
        let oldest = self.0.lock().entry(kind).or_default().pop_front();
        oldest.and_then(|making| making.join().ok()).unwrap_or_else(|| generate(kind))
    }
}

fn generate(kind: Kind) -> Secret {
    Secret::generate(kind, &mut rand::rng())
}
