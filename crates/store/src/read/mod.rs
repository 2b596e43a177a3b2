//! Reading a home.

mod audit;
mod cards;
mod catalogue;
mod export;
mod trades;

use std::cell::RefCell;
use std::ops::RangeInclusive;

use freehold_ledger::rule::{AwaitedSeals, Seq};
use freehold_ledger::{Entry, Id, Key, Record};
use rusqlite::Connection;

pub use audit::Audit;
pub use cards::{Card, OpenedPack};
pub use catalogue::Published;
pub use export::Selection;
pub use trades::{Move, Trade};

use crate::Secrets;
use crate::database::Sql;
use crate::error::{Result, damaged};
use crate::graph::Cache;

/// How many matches a search by prefix returns: enough to show that it is ambiguous.
const PREFIX_MATCHES: u32 = 10;

/// A home as it stood at one moment.
pub struct View<'a> {
    pub(crate) sql: &'a Connection,
    pub(crate) secrets: &'a Secrets,
    pub(crate) me: Key,
    pub(crate) cache: RefCell<Cache>,
    pub(crate) awaited: RefCell<AwaitedSeals>,
}

impl<'a> View<'a> {
    pub(crate) fn new(sql: &'a Connection, secrets: &'a Secrets) -> Self {
        Self {
            sql,
            secrets,
            me: secrets.identity().into(),
            cache: RefCell::default(),
            awaited: RefCell::default(),
        }
    }

    /// The profile, set, ruleset, pack or offer that goes by `name`.
    pub fn record(&self, name: &Id) -> Result<Option<Record>> {
        let rows = self.rows_named(name)?.into_iter().filter_map(|seq| self.record_at(seq).transpose());
        // Of two mints for one pack, every home shows the same one.
        Ok(rows.collect::<Result<Vec<_>>>()?.into_iter().min_by_key(Record::id))
    }

    /// A number that grows whenever any process adds records.
    pub fn generation(&self) -> Result<i64> {
        Ok(self.sql.value("SELECT generation FROM home", [])?.unwrap_or_default())
    }

    pub(crate) fn own_keys(&self) -> [Key; 2] {
        self.secrets.signing_keys().map(Key::from)
    }

    /// A name alone is not enough: an image made of a record's body has that record's id.
    pub(crate) fn row_of(&self, kind: &str, name: &Id) -> Result<Option<Seq>> {
        let sql = "SELECT seq FROM records WHERE tag = ? AND name = ? AND kind = ?";
        self.sql.value(sql, (name.tag(), name.0, kind))
    }

    /// The record of this name. For a pack minted more than once, the lowest of the further mints follows it.
    pub(crate) fn rows_named(&self, name: &Id) -> Result<Vec<Seq>> {
        let sql = "SELECT seq FROM records WHERE tag = ? AND name = ? AND kind != 'image'";
        let mut rows = self.sql.column(sql, (name.tag(), name.0))?;
        for pack in rows.clone() {
            rows.extend(
                self.sql.value::<Seq>("SELECT seq FROM second_mints WHERE pack = ? ORDER BY id", [pack])?,
            );
        }
        Ok(rows)
    }

    /// The record in a row, unless that holds an image.
    pub(crate) fn record_at(&self, seq: Seq) -> Result<Option<Record>> {
        let sql = "SELECT bytes FROM records WHERE seq = ? AND kind != 'image'";
        self.sql.value(sql, [seq])?.map(decode).transpose()
    }

    /// A row as it travels: an offer takes its answers and seals along.
    pub(crate) fn entries_at(&self, seq: Seq) -> Result<Vec<Entry>> {
        let sql = "SELECT kind = 'image', bytes FROM records WHERE seq = ?1
                   UNION ALL SELECT FALSE, bytes FROM endorsements WHERE offer = ?1";
        self.sql.all(sql, [seq], |row| {
            Ok(if row.get(0)? { Entry::Image(row.get(1)?) } else { Entry::Record(row.get(1)?) })
        })
    }
}

fn decode(bytes: Vec<u8>) -> Result<Record> {
    Record::decode(bytes).map_err(|_| damaged("a stored record is unreadable"))
}

/// The ids whose hex digits start with `prefix`, if it is a prefix of any.
fn ids_starting(prefix: &str) -> Option<RangeInclusive<Id>> {
    let prefix = Some(prefix.trim()).filter(|prefix| !prefix.is_empty())?;
    Some(format!("{prefix:0<64}").parse().ok()?..=format!("{prefix:f<64}").parse().ok()?)
}
