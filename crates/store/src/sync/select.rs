//! Of what a peer lacks, choosing what it would keep, so that the rest never travels.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{BTreeSet, HashMap};

use freehold_ledger::rule::{Graph, Inquiry, Seq};
use freehold_ledger::sync::{Difference, Interest, Replica};
use freehold_ledger::{Body, Entry, Key, Record};

use crate::View;
use crate::database::Sql;
use crate::error::Result;

/// Only the peer knows all whose profiles it needs, so the latest few go on the chance. What it drops is
/// sent again at every sync, and any stranger can add to it, so there must be a bound.
const UNASKED_PROFILES: usize = 256;

impl Replica for View<'_> {
    fn select(&self, difference: &Difference, interest: &Interest) -> Result<Vec<Seq>> {
        let lacks = |seq| difference.contains_key(&seq);
        let (mut roots, mut images, mut has_ruleset) = (Vec::new(), BTreeSet::new(), false);
        let (mut is_followed, mut unasked) = (HashMap::new(), Vec::new());
        for (&seq, &is_held) in difference {
            let is_root = if self.is_node(seq)? {
                is_held || self.node_concerns(seq, interest, &lacks)?
            } else if let Some(record) = self.record_at(seq)? {
                has_ruleset |= matches!(record.body(), Body::Ruleset(_));
                let is_profile = matches!(record.body(), Body::Profile(_));
                let is_wanted = (is_profile && record.signer() == self.me)
                    || interest.contains(&record.signer())
                    || self.peer_has_kin(seq, &record, &lacks, &mut is_followed)?;
                if is_profile && !is_wanted && self.newest_like(seq)? == Some(seq) {
                    unasked.push(seq);
                }
                is_wanted
            } else {
                images.insert(seq);
                false
            };
            roots.extend(is_root.then_some(seq));
        }
        if has_ruleset || !images.is_empty() {
            roots.extend(self.attachments_of_held_records(&lacks)?);
        }
        let mut rows = self.with_needs(roots, &lacks)?;
        // Their icons follow in a later sync, if the peer has kept them.
        rows.extend(unasked.into_iter().rev().take(UNASKED_PROFILES));
        let mut rows = Vec::from_iter(rows);
        // The peer keeps an image only once it has the set that shows it.
        rows.sort_by_key(|seq| images.contains(seq));
        Ok(rows)
    }

    fn entries(&self, seq: Seq) -> Result<Vec<Entry>> {
        self.entries_at(seq)
    }
}

impl View<'_> {
    /// The keys whose records this home keeps: its own, its trusted issuers', and those of its cards' issuers.
    pub(crate) fn interest(&self) -> Result<Interest> {
        let sql =
            "SELECT DISTINCT publisher FROM cards JOIN revisions ON seq = cards.revision WHERE owner = ?";
        Ok(self.sql.column(sql, [self.me.0])?.into_iter().map(Key).chain(self.trusted()?).collect())
    }

    fn node_concerns(&self, seq: Seq, interest: &Interest, lacks: &impl Fn(Seq) -> bool) -> Result<bool> {
        let node = self.node(seq)?;
        let mut keys = node.legs.iter().map(|leg| &leg.issuer).chain([&node.proposer, &node.partner]);
        Ok(keys.any(|key| interest.contains(key)) || !self.neighbours(&node)?.into_iter().all(lacks))
    }

    /// Whether the peer has another mint of the same pack, or another revision of the same thing.
    /// `is_followed` remembers the answer by current revision.
    fn peer_has_kin(
        &self,
        seq: Seq,
        record: &Record,
        lacks: &impl Fn(Seq) -> bool,
        is_followed: &mut HashMap<Seq, bool>,
    ) -> Result<bool> {
        let Some(newest) = self.newest_like(seq)? else {
            return Ok(!self.rows_named(&record.name())?.into_iter().all(lacks));
        };
        Ok(match is_followed.entry(newest) {
            Occupied(known) => *known.get(),
            Vacant(unknown) => *unknown.insert(!self.revisions_like(seq)?.into_iter().all(lacks)),
        })
    }

    /// Images and rulesets can be missing from beside their set, as when a sync was cut off between them.
    fn attachments_of_held_records(&self, lacks: &impl Fn(Seq) -> bool) -> Result<Vec<Seq>> {
        let mut attachments = Vec::new();
        for seq in self.sql.column("SELECT seq FROM revisions WHERE kind != 'ruleset'", [])? {
            if !lacks(seq)
                && let Some(record) = self.record_at(seq)?
            {
                attachments.extend(self.attachments(&record)?);
            }
        }
        Ok(attachments)
    }
}
