//! Profiles, sets, rulesets and images.

use freehold_ledger::rule::Seq;
use freehold_ledger::{Body, Id, Key, Profile, Record, Ruleset, Set};

use super::View;
use crate::database::Sql;
use crate::error::Result;

const REVISIONS_LIKE: &str = "
    SELECT seq, id FROM revisions
    WHERE (kind, publisher, uuid) = (SELECT kind, publisher, uuid FROM revisions WHERE seq = ?)
    ORDER BY revision DESC, id DESC";

/// One revision of a set or ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Published<T> {
    pub id: Id,
    pub publisher: Key,
    pub content: T,
}

impl View<'_> {
    pub fn profile(&self, key: &Key) -> Result<Option<Profile>> {
        let record = self.profile_row(key)?.map_or(Ok(None), |seq| self.record_at(seq))?;
        Ok(record.and_then(as_profile).map(|(_, profile)| profile))
    }

    /// The current profile of every key that has one.
    pub fn profiles(&self) -> Result<Vec<(Key, Profile)>> {
        self.current("profile", as_profile)
    }

    /// Exactly this revision.
    pub fn set(&self, id: &Id) -> Result<Option<Published<Set>>> {
        Ok(self.record(id)?.and_then(as_set))
    }

    /// The current revision of the set that `id` is a revision of.
    pub fn newest_set(&self, id: &Id) -> Result<Option<Published<Set>>> {
        let Some(seq) = self.row_of("set", id)? else { return Ok(None) };
        let Some(newest) = self.newest_like(seq)? else { return Ok(None) };
        Ok(self.record_at(newest)?.and_then(as_set))
    }

    /// Every revision of the set that `id` is a revision of, newest first. Each is read only when it is reached.
    pub fn revisions(&self, id: &Id) -> Result<impl Iterator<Item = Result<Published<Set>>>> {
        let rows = self.row_of("set", id)?.map_or(Ok(Vec::new()), |seq| self.revisions_like(seq))?;
        Ok(rows
            .into_iter()
            .filter_map(|seq| self.record_at(seq).map(|record| record.and_then(as_set)).transpose()))
    }

    /// The current revision of every set.
    pub fn sets(&self) -> Result<Vec<Published<Set>>> {
        self.current("set", as_set)
    }

    /// The revision numbers that several records bear, in the set that `id` is a revision of.
    pub fn repeated_revisions(&self, id: &Id) -> Result<Vec<u32>> {
        let sql = "SELECT revision FROM revisions
                   WHERE (kind, publisher, uuid) = (SELECT kind, publisher, uuid FROM revisions WHERE seq = ?)
                   GROUP BY revision HAVING count(*) > 1 ORDER BY revision";
        self.row_of("set", id)?.map_or(Ok(Vec::new()), |seq| self.sql.column(sql, [seq]))
    }

    pub fn ruleset(&self, id: &Id) -> Result<Option<Published<Ruleset>>> {
        Ok(self.record(id)?.and_then(as_ruleset))
    }

    /// The current revision of every ruleset.
    pub fn rulesets(&self) -> Result<Vec<Published<Ruleset>>> {
        self.current("ruleset", as_ruleset)
    }

    /// A stranger's bytes, which match the hash but may be no image at all.
    pub fn image(&self, id: &Id) -> Result<Option<Vec<u8>>> {
        self.sql.value(
            "SELECT bytes FROM records WHERE tag = ? AND name = ? AND kind = 'image'",
            (id.tag(), id.0),
        )
    }

    pub fn has_image(&self, id: &Id) -> Result<bool> {
        Ok(self.row_of("image", id)?.is_some())
    }

    /// Whether a kept record refers to this key, image or ruleset.
    pub fn is_mentioned(&self, name: &Id) -> Result<bool> {
        self.sql.exists("SELECT 1 FROM mentions WHERE name = ?", [name.0])
    }

    pub(crate) fn profile_row(&self, key: &Key) -> Result<Option<Seq>> {
        let sql = "SELECT seq FROM revisions WHERE kind = 'profile' AND publisher = ?
                   ORDER BY uuid DESC, revision DESC, id DESC";
        self.sql.value(sql, [key.0])
    }

    /// The current revision of what the row is a revision of.
    pub(crate) fn newest_like(&self, seq: Seq) -> Result<Option<Seq>> {
        self.sql.value(REVISIONS_LIKE, [seq])
    }

    pub(crate) fn newest_id(&self, seq: Seq) -> Result<Option<Id>> {
        self.sql.first(REVISIONS_LIKE, [seq], |row| row.get(1).map(Id))
    }

    pub(crate) fn revisions_like(&self, seq: Seq) -> Result<Vec<Seq>> {
        self.sql.column(REVISIONS_LIKE, [seq])
    }

    fn current<T>(&self, kind: &str, read: fn(Record) -> Option<T>) -> Result<Vec<T>> {
        let sql = "SELECT seq FROM (
                       SELECT seq, publisher, uuid,
                              row_number() OVER (PARTITION BY publisher, uuid ORDER BY revision DESC, id DESC) AS age
                       FROM revisions WHERE kind = ?
                   ) WHERE age = 1 ORDER BY publisher, uuid";
        let records = self.sql.all(sql, [kind], |row| Ok(self.record_at(row.get(0)?)?.and_then(read)))?;
        Ok(records.into_iter().flatten().collect())
    }
}

fn as_profile(record: Record) -> Option<(Key, Profile)> {
    let key = record.signer();
    if let Body::Profile(profile) = record.into_body() { Some((key, profile)) } else { None }
}

fn as_set(record: Record) -> Option<Published<Set>> {
    let (id, publisher) = (record.id(), record.signer());
    if let Body::Set(set) = record.into_body() {
        Some(Published { id, publisher, content: *set })
    } else {
        None
    }
}

fn as_ruleset(record: Record) -> Option<Published<Ruleset>> {
    let (id, publisher) = (record.id(), record.signer());
    if let Body::Ruleset(content) = record.into_body() {
        Some(Published { id, publisher, content })
    } else {
        None
    }
}
