//! When a packet arrives, if it does.

use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// Those of IPv4 and UDP, which a real link carries too.
const HEADER_BYTES: usize = 28;

/// What each direction of a link is like.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub bits_per_second: u32,
    pub delay: Duration,
    /// A packet that would wait longer than this for its turn is dropped.
    pub queue: Duration,
    /// The chance, from 0 to 1, that a packet is lost after it has had its turn.
    pub loss: f64,
    pub seed: u64,
}

impl Conditions {
    /// Poor wireless, to another continent.
    pub const FAR: Self = Self {
        bits_per_second: 5_000_000,
        delay: Duration::from_millis(100),
        queue: Duration::from_millis(200),
        loss: 0.02,
        seed: 1,
    };

    /// A telephone whose data has run out.
    pub const THROTTLED: Self = Self { bits_per_second: 64_000, queue: Duration::from_secs(4), ..Self::FAR };
}

pub(crate) struct Bottleneck {
    conditions: Conditions,
    random: StdRng,
    idle_at: Option<Instant>,
}

impl Bottleneck {
    pub(crate) fn new(conditions: Conditions) -> Self {
        Self { conditions, random: StdRng::seed_from_u64(conditions.seed), idle_at: None }
    }

    pub(crate) fn arrival(&mut self, now: Instant, bytes: usize) -> Option<Instant> {
        let Conditions { bits_per_second, delay, queue, loss, .. } = self.conditions;
        let turn = self.idle_at.map_or(now, |idle_at| idle_at.max(now));
        if turn > now + queue {
            return None;
        }
        let sent = turn + Duration::from_secs(8 * (HEADER_BYTES + bytes) as u64) / bits_per_second;
        self.idle_at = Some(sent);
        (!self.random.random_bool(loss)).then_some(sent + delay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With its headers, 2 ms of the far link.
    const PACKET: usize = 1250 - HEADER_BYTES;

    #[test]
    fn a_burst_is_delayed_spaced_and_cut_at_the_queue() {
        let (mut link, now) = (Bottleneck::new(Conditions { loss: 0.0, ..Conditions::FAR }), Instant::now());
        let delays = (0..1000).filter_map(|_| Some((link.arrival(now, PACKET)? - now).as_millis()));
        assert!(delays.eq((102..=302).step_by(2)));
    }

    #[test]
    fn loss_has_its_share_and_a_seed_repeats_it() {
        let lost = || {
            let (mut link, start) = (Bottleneck::new(Conditions::FAR), Instant::now());
            let is_lost = |second: &u64| link.arrival(start + Duration::from_secs(*second), PACKET).is_none();
            (0..10_000).filter(is_lost).collect::<Vec<_>>()
        };
        assert!((150..250).contains(&lost().len()));
        assert_eq!(lost(), lost());
    }
}
