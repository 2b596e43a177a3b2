//! Whom the latest records concern, so that a running home can pass them on whichever process kept them.
//!
//! Each key has one row, which holds the [generation](View::generation) that last brought news.

use freehold_ledger::rule::{Graph, Node};
use freehold_ledger::{Key, Reply};

use crate::database::Sql;
use crate::error::Result;
use crate::{Tx, View};

/// The other parties and the issuers of my trades, and the parties to trades of the cards that I issue.
const CONCERNED: &str = "news-for";
/// The issuers who have published or revised a set.
const PUBLISHERS: &str = "news-from";

impl View<'_> {
    /// Whether a trade that concerns both `key` and this home has changed after generation `since`.
    pub fn has_news_for(&self, key: &Key, since: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM local WHERE space = ? AND key = ? AND value > ?";
        self.sql.exists(sql, (CONCERNED, key.0, since.to_be_bytes()))
    }

    /// The issuers of whom a set or a revision has arrived after generation `since`.
    pub fn publishers_since(&self, since: i64) -> Result<Vec<Key>> {
        let sql = "SELECT key FROM local WHERE space = ? AND value > ?";
        Ok(self.sql.column(sql, (PUBLISHERS, since.to_be_bytes()))?.into_iter().map(Key).collect())
    }

    pub fn holds_cards_of(&self, owner: &Key, issuer: &Key) -> Result<bool> {
        let sql =
            "SELECT 1 FROM cards JOIN revisions ON seq = cards.revision WHERE owner = ? AND publisher = ?";
        self.sql.exists(sql, (owner.0, issuer.0))
    }
}

impl Tx<'_> {
    /// Notes who should hear that an offer has changed. An issuer has no part in one until it is accepted.
    pub(crate) fn note_concerned(&mut self, offer: &Node) {
        let (parties, own) = ([offer.proposer, offer.partner], self.own_keys());
        let mut issuers = offer.legs.iter().map(|leg| leg.issuer).filter(|_| offer.has(Reply::Accept));
        if parties.contains(&self.me) {
            self.concerned.extend(parties.into_iter().chain(issuers));
        } else if issuers.any(|issuer| own.contains(&issuer)) {
            self.concerned.extend(parties);
        }
    }

    /// Runs last, once the transaction has its generation.
    pub(crate) fn write_news(&mut self, publishers: Vec<Key>) -> Result<()> {
        for change in self.changes().trades {
            let offer = self.node(self.seq_of(&change.id)?)?;
            self.note_concerned(&offer);
        }
        let generation = self.generation()?.to_be_bytes();
        for key in std::mem::take(&mut self.concerned) {
            self.put(CONCERNED, &key.0, &generation)?;
        }
        publishers.iter().try_for_each(|key| self.put(PUBLISHERS, &key.0, &generation))
    }
}
