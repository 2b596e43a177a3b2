//! Those who follow the log. Each has at most one update on its way, so a slow reader costs no memory.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::Key;
use freehold_table::{Hash, Time};

use super::{Effect, Organiser};
use crate::Caller;
use crate::event::limits::{LINKS_PER_KEY, ONLOOKERS, UPDATE_BYTES, UPDATE_LINES};
use crate::event::{Line, Link, Log, Refusal, ToFollower, Update};

#[derive(Default)]
pub(super) struct Audience {
    followers: BTreeMap<Link, Follower>,
    calls: u64,
}

struct Follower {
    peer: Key,
    source: Hash,
    /// The number of its call, which tells the oldest link.
    since: u64,
    lines: u32,
    told: Option<News>,
    refusal: Option<Refusal>,
    owes_answer: bool,
}

/// All that makes an update worth sending, besides lines and a refusal.
#[derive(Clone, Copy, PartialEq, Eq)]
struct News {
    wait_ends: Option<Time>,
    ready: usize,
    has_granted: bool,
}

impl Audience {
    pub(super) fn caller(&self, link: Link) -> Option<Caller> {
        self.followers.get(&link).map(|it| Caller { key: it.peer, source: it.source })
    }

    pub(super) fn remove(&mut self, link: Link) -> bool {
        self.followers.remove(&link).is_some()
    }

    pub(super) fn acknowledge(&mut self, link: Link) {
        self.followers.entry(link).and_modify(|follower| follower.owes_answer = false);
    }

    pub(super) fn refuse(&mut self, player: &Key, refusal: &Refusal) {
        for follower in self.followers.values_mut().filter(|follower| follower.peer == *player) {
            follower.refusal = Some(refusal.clone());
        }
    }

    /// The oldest link of these peers, if they have more than so many.
    fn one_too_many(&self, most: usize, counts: impl Fn(&Key) -> bool) -> Option<Link> {
        let links: Vec<_> = self.followers.iter().filter(|(_, follower)| counts(&follower.peer)).collect();
        let oldest = links.iter().min_by_key(|(_, follower)| follower.since);
        oldest.filter(|_| links.len() > most).map(|(link, _)| **link)
    }
}

impl Organiser {
    pub fn is_connected(&self, player: &Key) -> bool {
        self.audience.followers.values().any(|follower| follower.peer == *player)
    }

    /// Whether everyone who is connected has all of the log.
    #[cfg(test)]
    pub(crate) fn all_have_seen(&self) -> bool {
        self.audience.followers.values().all(|it| it.lines == self.log.lines() && !it.owes_answer)
    }

    /// Onlookers make room for one another, and never take a player's.
    pub(super) fn admit(&mut self, link: Link, Caller { key: peer, source }: Caller, have: u32) {
        self.audience.calls += 1;
        let (since, lines) = (self.audience.calls, have.min(self.log.lines()));
        let follower = Follower { peer, source, since, lines, told: None, refusal: None, owes_answer: false };
        self.audience.followers.insert(link, follower);
        let players: BTreeSet<_> = self.log.players().iter().map(|player| player.key).collect();
        let own = self.audience.one_too_many(LINKS_PER_KEY, |key| *key == peer);
        if let Some(link) =
            own.or_else(|| self.audience.one_too_many(ONLOOKERS, |key| !players.contains(key)))
        {
            self.hang_up(link);
        }
    }

    pub(super) fn hang_up(&mut self, link: Link) {
        self.effects.extend(self.audience.remove(link).then_some(Effect::HangUp(link)));
    }

    pub(super) fn update_audience(&mut self, now: Time) {
        let (log, seconds_left) = (&self.log, self.seconds_left(now));
        let owed: BTreeSet<_> = self.owed().map(|award| award.to).collect();
        let ready: Vec<_> = log.players().iter().map(|player| self.ready.contains(&player.key)).collect();
        for (&link, follower) in self.audience.followers.iter_mut().filter(|(_, it)| !it.owes_answer) {
            let has_granted = log.stage().is_over() && !owed.contains(&follower.peer);
            let news = News { wait_ends: self.wait.map(|it| it.ends), ready: self.ready.len(), has_granted };
            if follower.lines == log.lines() && follower.told == Some(news) && follower.refusal.is_none() {
                continue;
            }
            let update = Update {
                after: follower.lines.checked_sub(1).and_then(|line| log.head(line)).copied(),
                lines: batch(log, follower.lines),
                total: log.lines(),
                seconds_left,
                ready: if self.ready.is_empty() { Vec::new() } else { ready.clone() },
                has_granted,
                refusal: follower.refusal.take(),
            };
            follower.lines += update.lines.len() as u32;
            (follower.told, follower.owes_answer) = (Some(news), true);
            self.effects.push(Effect::Send { link, message: ToFollower::Update(Box::new(update)) });
        }
    }
}

/// The terms are far smaller than a batch, so the game always comes with them.
fn batch(log: &Log, first: u32) -> Vec<Line> {
    let mut bytes = 0;
    let has_room = |line: &&Line| {
        let had_room = bytes < UPDATE_BYTES;
        bytes += line.body.len();
        had_room
    };
    log.lines_from(first).iter().take(UPDATE_LINES).take_while(has_room).cloned().collect()
}
