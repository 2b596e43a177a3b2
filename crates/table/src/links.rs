//! A table's connections. A host has one to each guest, and a guest one to the host.

use std::collections::BTreeMap;

use freehold_ledger::Key;

use crate::wire::Version;

/// Chosen by whoever drives the table, and never used twice.
pub type LinkId = u64;

pub(crate) struct Link {
    pub(crate) peer: Key,
    pub(crate) version: Version,
    /// The peer only watches.
    pub(crate) watching: bool,
    /// How many of the exchange's messages have been considered for this link.
    pub(crate) exchanged: usize,
    pub(crate) log: Following,
}

/// How far a peer is with the signed log. It gets no packet before it asks, and so gets each once and in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Following {
    No,
    Asked { since: u32 },
    Yes,
}

impl Link {
    pub(crate) fn new(peer: Key, version: Version, watching: bool) -> Self {
        Self { peer, version, watching, exchanged: 0, log: Following::No }
    }
}

#[derive(Default)]
pub(crate) struct Links(pub(crate) BTreeMap<LinkId, Link>);

impl Links {
    pub(crate) fn get(&self, link: LinkId) -> Option<&Link> {
        self.0.get(&link)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn those(&self, wanted: impl Fn(&Link) -> bool) -> Vec<LinkId> {
        self.0.iter().filter(|(_, link)| wanted(link)).map(|(id, _)| *id).collect()
    }

    pub(crate) fn to_player(&self, key: &Key) -> Option<(LinkId, &Link)> {
        self.0.iter().find(|(_, link)| !link.watching && link.peer == *key).map(|(id, link)| (*id, link))
    }

    /// Only the first request on a link counts, so that a peer cannot have the whole log sent again and again.
    pub(crate) fn note_request(&mut self, link: LinkId, since: u32) {
        if let Some(link) = self.0.get_mut(&link).filter(|link| link.log == Following::No) {
            link.log = Following::Asked { since };
        }
    }

    /// The requests that wait for an answer. From now on their links follow the log.
    pub(crate) fn take_requests(&mut self) -> Vec<(LinkId, Version, u32)> {
        let take = |(id, link): (&LinkId, &mut Link)| {
            let Following::Asked { since } = link.log else { return None };
            link.log = Following::Yes;
            Some((*id, link.version, since))
        };
        self.0.iter_mut().filter_map(take).collect()
    }

    pub(crate) fn followers(&self) -> Vec<(LinkId, Version)> {
        let following = self.0.iter().filter(|(_, link)| link.log == Following::Yes);
        following.map(|(id, link)| (*id, link.version)).collect()
    }
}
