//! How fast to send: Cubic, shielded from the losses that are not congestion.
//!
//! Cubic slows down at every lost packet, so 2% of loss on a radio link leaves it a tenth of the link. But a link
//! that is too full first builds a queue, which shows in the round trip. So, as in TCP Veno, a loss counts only when
//! there is a queue, or when losses are too many for noise. Beside other traffic this is plain Cubic.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn::congestion::{Controller, ControllerFactory, CubicConfig};
use quinn_proto::RttEstimator;

/// A queue counts once it has stood for this many round trips. Anything briefer is jitter.
const STANDING_TRIPS: u32 = 4;
/// A queue is half the empty link's round trip, so that Cubic's step back leaves the link full, and at least this.
const SHORTEST_QUEUE: Duration = Duration::from_millis(5);
/// Sending more into a queue this long would only keep a move waiting behind pictures.
const LONGEST_QUEUE: Duration = Duration::from_secs(1);
/// The share of losses is taken over about this much.
const RECENT_BYTES: u64 = 256 << 10;
/// Losing more than one byte in this many is congestion, queue or no queue.
const NOISE: u64 = 10;

pub(crate) struct ShieldedCubicConfig;

impl ControllerFactory for ShieldedCubicConfig {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        let cubic = Arc::new(CubicConfig::default()).build(now, mtu);
        Box::new(ShieldedCubic { cubic, link: LinkSigns::default() })
    }
}

struct ShieldedCubic {
    cubic: Box<dyn Controller>,
    link: LinkSigns,
}

impl Controller for ShieldedCubic {
    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, app_limited: bool, rtt: &RttEstimator) {
        self.link.note_delivery(now, bytes, now.saturating_duration_since(sent));
        self.cubic.on_ack(now, sent, bytes, app_limited || self.link.queue() > LONGEST_QUEUE, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_persistent: bool, lost_bytes: u64) {
        self.link.note_loss(lost_bytes);
        let is_routers_word = lost_bytes == 0;
        if is_persistent || is_routers_word || self.link.is_congested() {
            self.cubic.on_congestion_event(now, sent, is_persistent, lost_bytes);
        }
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.cubic.on_mtu_update(mtu);
    }

    fn window(&self) -> u64 {
        self.cubic.window()
    }

    fn initial_window(&self) -> u64 {
        self.cubic.initial_window()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self { cubic: self.cubic.clone_box(), link: self.link.clone() })
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

/// What deliveries and losses say of the link.
#[derive(Clone, Default)]
struct LinkSigns {
    shortest_trip: Option<Duration>,
    /// When each ended, and how long it took. One is kept until a shorter follows, so the first is the shortest.
    recent_trips: VecDeque<(Instant, Duration)>,
    recently_lost: u64,
}

impl LinkSigns {
    fn note_delivery(&mut self, now: Instant, bytes: u64, trip: Duration) {
        let shortest = self.shortest_trip.map_or(trip, |shortest| shortest.min(trip));
        self.shortest_trip = Some(shortest);
        let span = shortest.max(SHORTEST_QUEUE) * STANDING_TRIPS;
        while self.recent_trips.pop_front_if(|(ended, _)| *ended + span < now).is_some() {}
        while self.recent_trips.pop_back_if(|(_, earlier)| *earlier >= trip).is_some() {}
        self.recent_trips.push_back((now, trip));
        self.forget(bytes);
    }

    fn note_loss(&mut self, bytes: u64) {
        self.forget(bytes);
        self.recently_lost += bytes;
    }

    fn forget(&mut self, bytes: u64) {
        self.recently_lost -= self.recently_lost * bytes.min(RECENT_BYTES) / RECENT_BYTES;
    }

    fn queue(&self) -> Duration {
        let standing = self.recent_trips.front().zip(self.shortest_trip);
        standing.map_or(Duration::ZERO, |((_, recent), shortest)| *recent - shortest)
    }

    fn is_congested(&self) -> bool {
        self.queue() > SHORTEST_QUEUE.max(self.shortest_trip.unwrap_or_default() / 2)
            || self.recently_lost > RECENT_BYTES / NOISE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After a thousand packets on a link of 200 ms, of which every `lose_every`th was lost.
    fn is_congested(lose_every: u64, extra_milliseconds: impl Fn(u64) -> u64) -> bool {
        let (mut link, start) = (LinkSigns::default(), Instant::now());
        link.note_delivery(start, 1200, Duration::from_millis(200));
        for packet in 1..=1000 {
            let (now, trip) = (start + Duration::from_millis(2 * packet), 200 + extra_milliseconds(packet));
            match packet % lose_every {
                0 => link.note_loss(1200),
                _ => link.note_delivery(now, 1200, Duration::from_millis(trip)),
            }
        }
        link.is_congested()
    }

    #[test]
    fn loss_is_congestion_only_behind_a_standing_queue_or_when_it_is_heavy() {
        assert!(!is_congested(50, |_| 0));
        assert!(!is_congested(20, |packet| packet % 9 * 40));
        assert!(!is_congested(50, |packet| if packet > 800 { 300 } else { 0 }));
        assert!(is_congested(50, |_| 110));
        assert!(is_congested(8, |_| 0));
    }
}
