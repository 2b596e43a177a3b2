//! The items that a sync compares, and their bucket sums. Both are kept up as records arrive.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;

use freehold_ledger::Id;
use freehold_ledger::rule::{Graph, Seq};
use freehold_ledger::sync::{Bound, Bucket, Index, Item, Summary, regroup};

use crate::View;
use crate::database::Sql;
use crate::error::{Error, Result, damaged};

/// A bucket that reaches twice this many items is split.
const BUCKET_ITEMS: u32 = 128;

/// What one transaction has to do to the index.
#[derive(Default)]
pub(crate) struct IndexUpdate {
    /// Offers whose digests are out of date, with their times where those are at hand.
    offers: BTreeMap<Seq, Option<u64>>,
    /// The start and end of each bucket whose sum is out of date.
    stale: BTreeMap<Bound, Bound>,
}

impl IndexUpdate {
    pub(crate) fn add(&mut self, view: &View<'_>, seq: Seq, time: u64, id: Id) -> Result<()> {
        self.write(view, Item { at: Bound { time: time.cast_signed(), tag: id.tag() }, seq, digest: id })
    }

    pub(crate) fn note_offer(&mut self, seq: Seq, time: Option<u64>) {
        self.offers.entry(seq).or_insert(time);
    }

    pub(crate) fn write_items(&mut self, view: &View<'_>) -> Result<()> {
        for (seq, time) in take(&mut self.offers) {
            let time = match time {
                Some(time) => time.cast_signed(),
                None => view.sql.value("SELECT time FROM records WHERE seq = ?", [seq])?.unwrap_or(0),
            };
            let node = view.node(seq)?;
            self.write(
                view,
                Item { at: Bound { time, tag: node.name.tag() }, seq, digest: Item::digest_of_offer(&node) },
            )?;
        }
        Ok(())
    }

    pub(crate) fn recount(&mut self, view: &View<'_>) -> Result<()> {
        for (start, end) in take(&mut self.stale) {
            let items = view.items_as_buckets(&(start..end))?;
            let count = items.len() as u32;
            let mut buckets = regroup(&items, count.div_ceil((count / BUCKET_ITEMS).max(1)));
            buckets.iter_mut().take(1).for_each(|first| first.start = start);
            for Bucket { start, summary } in buckets {
                let values = (start.time, start.tag, summary.count, summary.sum);
                view.sql.run("REPLACE INTO sync_buckets VALUES (?, ?, ?, ?)", values)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, view: &View<'_>, Item { at, seq, digest }: Item) -> Result<()> {
        view.sql.run("REPLACE INTO sync_items VALUES (?, ?, ?, ?)", (at.time, at.tag, seq, digest.0))?;
        if self.stale.range(..=at).next_back().is_some_and(|(_, &end)| at < end) {
            return Ok(());
        }
        let find = |sql| view.sql.first(sql, (at.time, at.tag), bound);
        let start = find(
            "SELECT time, tag FROM sync_buckets WHERE (time, tag) <= (?, ?) ORDER BY time DESC, tag DESC",
        )?;
        let end = find("SELECT time, tag FROM sync_buckets WHERE (time, tag) > (?, ?) ORDER BY time, tag")?;
        self.stale.insert(start.unwrap_or(Bound::EVERYTHING.start), end.unwrap_or(Bound::EVERYTHING.end));
        Ok(())
    }
}

impl Index for View<'_> {
    type Error = Error;

    fn buckets(&self, range: &Range<Bound>) -> Result<Vec<Bucket>> {
        let sql = "SELECT time, tag, count, sum FROM sync_buckets
                   WHERE (time, tag) >= (?, ?) AND (time, tag) < (?, ?) ORDER BY time, tag";
        self.sql.all(sql, ends(range), |row| {
            Ok(Bucket { start: bound(row)?, summary: Summary { count: row.get(2)?, sum: row.get(3)? } })
        })
    }

    fn visit_items(&self, range: &Range<Bound>, mut visit: impl FnMut(Item)) -> Result<()> {
        let sql = "SELECT time, tag, seq, digest FROM sync_items
                   WHERE (time, tag) >= (?, ?) AND (time, tag) < (?, ?) ORDER BY time, tag, seq";
        self.sql.each(sql, ends(range), |row| {
            visit(Item { at: bound(row)?, seq: row.get(2)?, digest: Id(row.get(3)?) });
            Ok(())
        })
    }
}

impl View<'_> {
    pub(crate) fn check_buckets(&self) -> Result<()> {
        let buckets = self.buckets(&Bound::EVERYTHING)?;
        let ends = buckets.iter().skip(1).map(|next| next.start).chain([Bound::EVERYTHING.end]);
        for (bucket, end) in buckets.iter().zip(ends) {
            if Summary::of(&self.items_as_buckets(&(bucket.start..end))?) != bucket.summary {
                return Err(damaged("its sync index differs from its records"));
            }
        }
        Ok(())
    }

    fn items_as_buckets(&self, range: &Range<Bound>) -> Result<Vec<Bucket>> {
        let mut items = Vec::new();
        self.visit_items(range, |item| items.push(item.into()))?;
        Ok(items)
    }
}

fn bound(row: &rusqlite::Row<'_>) -> rusqlite::Result<Bound> {
    Ok(Bound { time: row.get(0)?, tag: row.get(1)? })
}

fn ends(Range { start, end }: &Range<Bound>) -> [i64; 4] {
    [start.time, start.tag, end.time, end.tag]
}
