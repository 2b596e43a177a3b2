//! How often something may happen.

use std::time::Duration;

use tokio::time::Instant;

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
    /// Takes `count` tokens, and says how long the taker should wait to stay within `rate`.
    pub(crate) fn borrow(&mut self, count: u32, rate: Rate) -> Duration {
        let time_for = |tokens: u32| Duration::from_secs(tokens.into()) / rate.per_second;
        let now = Instant::now();
        let full_at = self.full_at.map_or(now, |full_at| full_at.max(now)) + time_for(count);
        self.full_at = Some(full_at);
        (full_at - now).saturating_sub(time_for(rate.burst))
    }

    /// Takes one token if there is one.
    pub(crate) fn take(&mut self, rate: Rate) -> bool {
        let mut after = *self;
        let allowed = after.borrow(1, rate).is_zero();
        if allowed {
            *self = after;
        }
        allowed
    }
}
