//! The tables behind the ledger's rules for mints.

use freehold_ledger::rule::{self, Graph, PackBook, Seq};
use freehold_ledger::{Cheat, Id, Mint, MintedCard, Record, Series, Set, Verified};

use super::Tx;
use crate::Published;
use crate::database::Sql;
use crate::error::{Error, Result, damaged};
use crate::graph::Writable;

impl Tx<'_> {
    /// Returns whether the mint is new.
    pub(super) fn admit_mint(&mut self, record: &Verified, mint: &Mint) -> Result<bool> {
        let known = self.find(&record.name())?;
        // Repeats count against no quota, so they must not make us read a large set.
        if known.is_some() && self.holds_mint(record)? {
            return Ok(false);
        }
        let (revision, set) = &*self.cached_set(&mint.request.set)?;
        let (pack, is_known) = (known.unwrap_or(self.next_seq), known.is_some());
        let mut book = Minting { tx: self, record, mint, revision: *revision, set, pack, is_known };
        rule::admit_mint(&mut book, record, mint, set.publisher, &set.content).map(|()| true)
    }

    fn holds_mint(&self, record: &Record) -> Result<bool> {
        let values = (record.body().time().unwrap_or(0).cast_signed(), record.id().tag(), record.id().0);
        self.sql.exists("SELECT 1 FROM sync_items WHERE time = ? AND tag = ? AND digest = ?", values)
    }
}

struct Minting<'a, 'tx> {
    tx: &'a mut Tx<'tx>,
    record: &'a Record,
    mint: &'a Mint,
    revision: Seq,
    set: &'a Published<Set>,
    /// The row that the pack has, or is about to have.
    pack: Seq,
    is_known: bool,
}

impl PackBook for Minting<'_, '_> {
    type Error = Error;

    fn shown_mint(&self) -> Result<Option<Id>> {
        let shown = || self.tx.record(&self.record.name())?.ok_or_else(|| damaged("a pack has no mint"));
        self.is_known.then(|| Ok(shown()?.id())).transpose()
    }

    fn add_pack(&mut self, cards: &[MintedCard]) -> Result<()> {
        self.tx.judge.admit_pack(&mut Writable(&self.tx.view), self.pack, self.set.publisher, self.mint)?;
        self.tx.insert_record(self.record, self.record.name(), "mint")?;
        for card in cards {
            let design = &self.set.content.designs[card.design].id;
            let values = (card.id.0, self.pack, self.revision, design, card.serial);
            self.tx.sql.run("INSERT INTO cards VALUES (?1, ?2, ?3, ?4, ?5, NULL, ?2)", values)?;
        }
        Ok(())
    }

    fn add_second_mint(&mut self, renumbered: Option<&[MintedCard]>) -> Result<()> {
        for card in renumbered.unwrap_or_default() {
            self.tx.sql.run("UPDATE cards SET serial = ? WHERE id = ?", (card.serial, card.id.0))?;
        }
        let seq = self.tx.insert_record(self.record, self.record.id(), "mint")?;
        self.tx
            .sql
            .run("INSERT INTO second_mints VALUES (?, ?, ?)", (self.pack, self.record.id().0, seq))
            .map(drop)
    }

    fn claim_number(&mut self, Series(series): Series, number: u32) -> Result<Id> {
        if self.tx.sql.run("INSERT OR IGNORE INTO numbers VALUES (?, ?, ?)", (series.0, number, self.pack))?
            == 1
        {
            return Ok(self.record.name());
        }
        let sql = "SELECT name FROM numbers JOIN records ON seq = pack WHERE series = ? AND number = ?";
        self.tx.sql.value(sql, (series.0, number))?.map(Id).ok_or_else(|| damaged("a number has no pack"))
    }

    fn accuse(&mut self, cheat: Cheat) -> Result<()> {
        self.tx.accuse(cheat)
    }
}
