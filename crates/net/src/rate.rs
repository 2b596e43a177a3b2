//! How often something may happen.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use tokio::time::Instant;

use crate::allowance::subscriber;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) burst: u32,
    pub(crate) per_second: u32,
}

/// A token bucket, kept as the moment at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bucket {
    full_at: Option<Instant>,
}

impl Bucket {
    /// Takes one token if there is one.
    pub(crate) fn take(&mut self, rate: Rate) -> bool {
        let (now, token) = (Instant::now(), Duration::from_secs(1) / rate.per_second);
        let full_at = self.full_at.map_or(now, |full_at| full_at.max(now)) + token;
        let allowed = full_at - now <= token * rate.burst;
        if allowed {
            self.full_at = Some(full_at);
        }
        allowed
    }
}

/// A bucket for each address that has used one lately.
#[derive(Default)]
pub(crate) struct ByAddress {
    buckets: BTreeMap<IpAddr, Bucket>,
    sweep_at_size: usize,
}

impl ByAddress {
    pub(crate) fn take(&mut self, address: IpAddr, rate: Rate) -> bool {
        if self.buckets.len() > self.sweep_at_size {
            let now = Some(Instant::now());
            self.buckets.retain(|_, bucket| bucket.full_at > now);
            self.sweep_at_size = 2 * self.buckets.len();
        }
        self.buckets.entry(subscriber(address)).or_default().take(rate)
    }
}
