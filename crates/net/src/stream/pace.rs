//! When a transfer counts as stalled. A message may take any time, so long as it keeps moving.

use std::time::Duration;

use tokio::time::Instant;

use crate::transport::STREAM_WINDOW;

/// The slowest honest link. A peer that trickles below it cannot hold memory for ever.
pub(crate) const FLOOR_BYTES_PER_SECOND: u32 = 1000;

fn time_at_floor(bytes: usize) -> Duration {
    Duration::from_secs_f64(bytes as f64 / f64::from(FLOOR_BYTES_PER_SECOND))
}

/// Each byte buys time, but no more than `patience` can be saved up.
pub(crate) struct Deadline {
    at: Instant,
    patience: Duration,
}

impl Deadline {
    pub(crate) fn new(start: Instant, patience: Duration) -> Self {
        Self { at: start + patience, patience }
    }

    pub(crate) fn at(&self) -> Instant {
        self.at
    }

    pub(crate) fn credit(&mut self, now: Instant, bytes: usize) {
        self.at = (self.at + time_at_floor(bytes)).min(now + self.patience);
    }
}

/// What QUIC has taken from us and may still be delivering, which is a window at most.
#[derive(Default)]
pub(crate) struct Backlog {
    gone_by: Option<Instant>,
}

impl Backlog {
    pub(crate) fn add(&mut self, now: Instant, bytes: usize) {
        let start = self.gone_by.map_or(now, |gone_by| gone_by.max(now));
        self.gone_by = Some((start + time_at_floor(bytes)).min(now + time_at_floor(STREAM_WINDOW as usize)));
    }

    /// When even the slowest link will have delivered it.
    pub(crate) fn gone_by(&self) -> Instant {
        self.gone_by.map_or(Instant::now(), |gone_by| gone_by.max(Instant::now()))
    }
}
