//! All the seats of a match in one thread, with a meter on their time and their messages.

use std::ops::Add;

use cpu_time::ProcessTime;
use freehold_dealer::{Card, Dealer, Face, Kind, Op, Progress, Secret};

/// `ms` is the CPU time of all the seats together. Two steps make a round trip.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) ms: f64,
    pub(crate) bytes: usize,
    pub(crate) steps: usize,
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { ms: self.ms + other.ms, bytes: self.bytes + other.bytes, steps: self.steps + other.steps }
    }
}

/// The result of some work, and its CPU time in milliseconds.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64() * 1e3)
}

/// The middle one of several runs, by `key`.
pub(crate) fn median<T>(runs: usize, run: impl FnMut() -> T, key: impl Fn(&T) -> f64) -> T {
    let mut results: Vec<_> = std::iter::repeat_with(run).take(runs).collect();
    results.sort_by(|one, other| key(one).total_cmp(&key(other)));
    results.swap_remove(runs / 2)
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) seats: Vec<Dealer>,
}

impl Table {
    /// With keys made, but not yet exchanged.
    pub(crate) fn seated(kind: Kind, count: usize) -> Self {
        let seat =
            |seat| Dealer::seated(&Secret::generate(kind, &mut rand::rng()), b"benchmark", count, seat);
        Self { seats: (0..count).map(|index| seat(index).expect("the dealer seats so many")).collect() }
    }

    pub(crate) fn ready(kind: Kind, count: usize) -> Self {
        let mut table = Self::seated(kind, count);
        table.run(&Op::SetUp);
        table
    }

    pub(crate) fn create(&mut self, faces: impl Iterator<Item = Face>) -> Vec<Card> {
        let faces: Vec<_> = faces.collect();
        let created =
            self.seats.iter_mut().map(|seat| seat.create(&faces).expect("the cards are within limits"));
        created.collect::<Vec<_>>().swap_remove(0)
    }

    pub(crate) fn run(&mut self, op: &Op) -> Cost {
        let (cost, ms) = timed(|| {
            let mut cost = Cost::default();
            let mut progress = self.each(|seat| seat.begin(op, &[]));
            while let Progress::Waiting(_) = progress {
                let messages: Vec<_> = self.seats.iter_mut().filter_map(Dealer::message).collect();
                cost = cost + Cost { ms: 0.0, bytes: messages.iter().map(Vec::len).sum(), steps: 1 };
                progress = self.each(|seat| seat.advance(&messages));
            }
            cost
        });
        Cost { ms, ..cost }
    }

    fn each(
        &mut self,
        call: impl FnMut(&mut Dealer) -> Result<Progress, freehold_dealer::Error>,
    ) -> Progress {
        self.seats.iter_mut().map(call).collect::<Result<Vec<_>, _>>().expect("all seats are honest")[0]
    }
}
