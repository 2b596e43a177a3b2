//! A table whose match is over, and which stays open until the others have the same result.

use std::collections::BTreeMap;

use freehold_ledger::Key;

use crate::ending::Account;
use crate::play::Play;
use crate::room::Room;
use crate::wire::Message;
use crate::{Ending, LinkId, Report, Save, Summary};

/// How often one home can have the match checked again. An honest one needs to once for each revision.
const REPORTS: u8 = 8;

pub(crate) struct Over {
    /// As it stood when the match ended here.
    pub(crate) play: Box<Play>,
    pub(crate) ending: Ending,
    /// The packets that each home has sent since then.
    late: BTreeMap<Key, Account>,
    reports: BTreeMap<Key, u8>,
}

impl Over {
    pub(crate) fn new(room: &mut Room, play: Box<Play>) -> Self {
        let summary =
            Summary { outcome: play.outcome(), steps: play.mine().step(), ..Summary::of(room, true) };
        let ending = Ending { summary, replay: play.mine().replay() };
        room.out.save.push(ending.save());
        for (link, version) in room.links.followers() {
            ending.farewell(version).for_each(|message| room.tell(link, message));
        }
        Self { play, ending, late: BTreeMap::new(), reports: BTreeMap::new() }
    }

    /// Whether nobody whom I have a link to, or could have, still needs a message from me.
    pub(crate) fn is_settled(&self, room: &Room) -> bool {
        let Summary { company, settled, .. } = &self.ending.summary;
        company.iter().filter(|&key| room.is_host() || *key == room.host()).all(|key| settled.contains(key))
    }

    pub(crate) fn has_heard_from(&self, peer: &Key) -> bool {
        self.reports.contains_key(peer)
    }

    pub(crate) fn hear(&mut self, room: &mut Room, link: LinkId, message: Message) {
        let Some(peer) = room.links.get(link).map(|link| link.peer).filter(|_| room.has_a_say(link)) else {
            return;
        };
        let mut late = || self.late.remove(&peer).unwrap_or_default().packets;
        let report = match message {
            Message::Ended(digest) => Report::Over { digest, packets: late() },
            // A home of the first version never changes its result, so there is nothing more to tell it.
            Message::Done => Report::Gone { packets: late() },
            Message::Play(packet) => {
                if !self.late.entry(peer).or_default().add(packet) {
                    room.out.reject(link, "it sent too much after the end of the match");
                }
                return;
            }
            _ => return,
        };
        let reports = self.reports.entry(peer).or_default();
        *reports = reports.saturating_add(1);
        if *reports <= REPORTS {
            self.take(room, peer, &report);
        }
    }

    /// If the report changes the result, everyone is told what that now rests on.
    pub(crate) fn take(&mut self, room: &mut Room, peer: Key, report: &Report) {
        let steps_before = self.ending.summary.steps;
        let Some(save) = self.ending.hear(peer, report) else { return };
        if matches!(save, Save::Finish { .. }) {
            for (link, version) in room.links.followers() {
                let words = self.ending.last_words(steps_before, version);
                words.into_iter().for_each(|message| room.tell(link, message));
            }
        }
        room.out.save.push(save);
    }

    pub(crate) fn advance(&self, room: &mut Room) {
        for (link, version, since) in room.links.take_requests() {
            self.ending.last_words(since, version).into_iter().for_each(|message| room.tell(link, message));
        }
    }
}
