//! A card's story, checked afresh from its signed records.

use freehold_ledger::rule::{Graph, Inquiry};
use freehold_ledger::{CardId, Cheat, Checked, Entry, Fall, Ledger, Status};
use rayon::prelude::*;

use super::{Card, OpenedPack, Trade, View};
use crate::error::{Error, Result, damaged};

/// Rows whose signatures are checked side by side.
const BATCH: usize = 1024;

#[derive(Clone, Debug)]
pub struct Audit {
    pub card: Card,
    pub pack: OpenedPack,
    /// Every signed attempt to move the card, parents first.
    pub history: Vec<Trade>,
    /// For each trade of the history, why it was rolled back, if it was.
    pub falls: Vec<Option<Fall>>,
    /// One proof against each cheater among the records that the verdict rests on.
    pub cheats: Vec<Cheat>,
    /// How many records had their signatures checked.
    pub records: usize,
}

impl View<'_> {
    /// Checks every signature and draw that the card's verdict rests on, and judges them from nothing.
    /// Fails if the stored verdict differs.
    pub fn audit(&self, id: &CardId) -> Result<Audit> {
        let card = self.card(id)?.ok_or(Error::UnknownCard(*id))?;
        let pack = self.pack(&card.pack)?.ok_or_else(|| damaged("a card's pack is missing"))?;
        let (fresh, records) = self.judge_afresh(id, &card)?;
        let graph = fresh.graph();
        let history = self.card_history(id)?;

        let found = fresh.whereabouts(id).ok_or(Error::UnknownCard(*id))?;
        let source = graph.node(found.source)?;
        let agrees = (found.owner, source.name) == (card.owner, card.source)
            && (source.status() == Status::Final) == card.is_final
            && fresh.design_of(id) == Some((&card.design, card.serial))
            && history.iter().all(|trade| fresh.status(&trade.id) == Some(trade.status));
        if !agrees {
            return Err(damaged("a stored verdict differs from a fresh one"));
        }
        let fallen = history.iter().map(|trade| (trade.status == Status::RolledBack).then_some(trade.id));
        let falls = graph.falls(fallen)?;
        Ok(Audit { card, pack, history, falls, cheats: fresh.cheats().copied().collect(), records })
    }

    fn judge_afresh(&self, id: &CardId, card: &Card) -> Result<(Ledger, usize)> {
        let roots = self.history(self.seq_of(&card.pack)?, id)?;
        let rows = Vec::from_iter(self.with_needs(roots, &|_| true)?);
        let (mut ledger, mut records) = (Ledger::default(), 0);
        let broken = |refusal| Error::Damaged(format!("a stored record fails its check: {refusal}"));
        for batch in rows.chunks(BATCH) {
            let mut entries = Vec::new();
            for &seq in batch {
                entries.extend(
                    self.entries_at(seq)?.into_iter().filter(|entry| matches!(entry, Entry::Record(_))),
                );
            }
            records += entries.len();
            for checked in entries.into_par_iter().map(Entry::check).collect::<Vec<_>>() {
                if let Checked::Record(record) = checked.map_err(broken)? {
                    ledger.add(record).map_err(broken)?;
                }
            }
        }
        ledger.require_whole().map_err(broken)?;
        ledger.settle()?;
        Ok((ledger, records))
    }
}
