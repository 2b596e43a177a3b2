//! Whose turn it is to be sent news. It reads no clock, and docs/network.md states its limits.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use freehold_net::PeerKey;

/// The least time from a peer's arrival, or the end of one turn, to its next turn. News meanwhile goes together.
const REST: Duration = Duration::from_secs(1);
/// The least time between two turns, whoever has them.
const SPACING: Duration = Duration::from_millis(100);
/// Turns that may start together after a lull.
const BURST: u32 = 4;
const AT_ONCE: usize = 8;
/// A turn that has taken this long gives up its place among those, so that slow peers cannot hold up the rest.
const SLOW: Duration = Duration::from_secs(10);
const RETRY_AFTER: Duration = Duration::from_secs(30);
const RETRIES: u8 = 2;

#[derive(Default)]
pub(super) struct Rota {
    peers: BTreeMap<PeerKey, Place>,
    /// When the turns so far would have ended, had each taken its spacing.
    booked_until: Option<Instant>,
}

struct Place {
    is_new: bool,
    rests_until: Instant,
    owed_since: Option<Instant>,
    turn_began: Option<Instant>,
    failures: u8,
}

impl Rota {
    pub(super) fn join(&mut self, peer: PeerKey, now: Instant) {
        let place =
            Place { is_new: true, rests_until: now + REST, owed_since: None, turn_began: None, failures: 0 };
        self.peers.entry(peer).or_insert(place).is_new = true;
    }

    pub(super) fn retain(&mut self, is_connected: impl Fn(PeerKey) -> bool) {
        self.peers.retain(|peer, _| is_connected(*peer));
    }

    pub(super) fn peers(&self) -> Vec<PeerKey> {
        self.peers.keys().copied().collect()
    }

    /// Gives each peer once, when it has had time to greet and to make the sync that it may have come for.
    pub(super) fn take_newcomers(&mut self, now: Instant) -> Vec<PeerKey> {
        let settled = self.peers.iter_mut().filter(|(_, place)| place.rests_until <= now);
        settled.filter_map(|(peer, place)| std::mem::take(&mut place.is_new).then_some(*peer)).collect()
    }

    pub(super) fn owe(&mut self, peer: PeerKey, now: Instant) {
        if let Some(place) = self.peers.get_mut(&peer) {
            place.owed_since.get_or_insert(now);
        }
    }

    /// The peers to sync with now, those who have waited longest first. Each must be handed to [`Rota::finish`].
    pub(super) fn take_turns(&mut self, now: Instant, is_free: impl Fn(PeerKey) -> bool) -> Vec<PeerKey> {
        let under_way = self.peers.values().filter_map(|place| place.turn_began);
        let room = AT_ONCE.saturating_sub(under_way.filter(|began| now < *began + SLOW).count());
        let mut waiting: Vec<_> = self.peers.iter_mut().filter(|(_, place)| place.is_ready(now)).collect();
        waiting.sort_by_key(|(_, place)| place.owed_since);
        let mut turns = Vec::new();
        for (peer, place) in waiting.into_iter().filter(|(peer, _)| is_free(**peer)).take(room) {
            let booked_until = self.booked_until.map_or(now, |until| until.max(now)) + SPACING;
            if booked_until > now + SPACING * BURST {
                break;
            }
            (self.booked_until, place.owed_since, place.turn_began) = (Some(booked_until), None, Some(now));
            turns.push(*peer);
        }
        turns
    }

    pub(super) fn finish(&mut self, peer: PeerKey, has_synced: bool, now: Instant) {
        let Some(place) = self.peers.get_mut(&peer) else { return };
        place.turn_began = None;
        place.failures = if has_synced { 0 } else { place.failures.saturating_add(1) };
        place.rests_until = now + if has_synced { REST } else { RETRY_AFTER };
        if (1..=RETRIES).contains(&place.failures) {
            place.owed_since.get_or_insert(now);
        }
    }
}

impl Place {
    fn is_ready(&self, now: Instant) -> bool {
        self.owed_since.is_some() && self.turn_began.is_none() && self.rests_until <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_millis(300);

    fn peer(number: u16) -> PeerKey {
        let mut key = [0; 32];
        key[..2].copy_from_slice(&number.to_be_bytes());
        PeerKey(key)
    }

    /// A rota that owes news to so many peers, and the time at which they came.
    fn owing(peers: u16) -> (Rota, Instant) {
        let (mut rota, start) = (Rota::default(), Instant::now());
        for peer in (0..peers).map(peer) {
            rota.join(peer, start);
            rota.owe(peer, start);
        }
        (rota, start)
    }

    #[test]
    fn a_thousand_peers_hear_once_each_at_ten_a_second() {
        let (mut rota, start) = owing(1000);
        let mut told = Vec::new();
        for elapsed in (0..400).map(|tick| TICK * tick) {
            let turns = rota.take_turns(start + elapsed, |_| true);
            turns.iter().for_each(|peer| rota.finish(*peer, true, start + elapsed));
            assert!(turns.len() <= 4);
            told.extend(turns);
            assert!(told.len() as u128 <= elapsed.as_millis() / 100);
        }
        assert_eq!(told, Vec::from_iter((0..1000).map(peer)));
    }

    #[test]
    fn endless_news_for_one_peer_goes_at_most_once_a_second_and_waits_while_it_is_busy() {
        let (mut rota, start) = owing(1);
        assert_eq!(rota.take_turns(start + REST, |_| false), []);
        let mut times = Vec::new();
        for now in (4..40).map(|tick| start + TICK * tick) {
            for peer in rota.take_turns(now, |_| true) {
                rota.finish(peer, true, now);
                times.push(now);
            }
            rota.owe(peer(0), now);
        }
        assert_eq!(times.len(), 9);
        assert!(times.windows(2).all(|pair| pair[1] - pair[0] >= REST));
    }

    #[test]
    fn silent_peers_hold_eight_places_for_ten_seconds() {
        let (mut rota, start) = owing(9);
        let mut turns_at = |seconds| rota.take_turns(start + Duration::from_secs(seconds), |_| true).len();
        assert_eq!([1, 2, 3, 10, 11, 60].map(&mut turns_at), [4, 4, 0, 0, 1, 0]);
    }

    #[test]
    fn a_sync_that_fails_is_tried_twice_more() {
        let (mut rota, start) = owing(1);
        let mut tries = Vec::new();
        for second in 0..600 {
            let now = start + Duration::from_secs(second);
            for peer in rota.take_turns(now, |_| true) {
                rota.finish(peer, false, now);
                tries.push(second);
            }
        }
        assert_eq!(tries, [1, 31, 61]);
    }
}
