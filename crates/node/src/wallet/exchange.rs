//! Bundles in and out, and what the home does after every merge.

use std::io::Read;
use std::path::Path;

use freehold_ledger::{Body, Id, PackRequest, Reply};
use freehold_store::{Selection, Trade, Tx};

use super::{ImportReport, Reader, Wallet, notices, packs};
use crate::Result;
use crate::home::{self, Home};

impl Wallet {
    pub fn import_file(&self, path: &Path) -> Result<ImportReport> {
        const LABEL: &str = "Importing";
        let (file, size) = home::open_file(self.home.outside_home(path)?)?;
        let report = self
            .home
            .change(|tx| take_in(tx, &self.home, file, |read| self.home.report_progress(LABEL, read, size)));
        self.home.report_progress(LABEL, size, size);
        report
    }

    pub fn import_bytes(&self, bundle: &[u8]) -> Result<ImportReport> {
        self.home.change(|tx| take_in(tx, &self.home, bundle, |_| ()))
    }

    /// Signs what is due and writes notices, for records that arrived by sync.
    pub(crate) fn after_merge(&self) -> Result<ImportReport> {
        self.home.change(|tx| {
            let report = sign_due(tx, &self.home)?;
            let trades = tx.my_trades()?;
            with_news(tx, &self.home, trades, report)
        })
    }

    /// Writes one card's history, or with no card everything.
    pub fn export_file(&self, card: Option<String>, path: &Path) -> Result<()> {
        self.home.destination(path)?.fill(|file| {
            Reader::with(&self.home, |reader| match card {
                Some(card) => {
                    let selection =
                        Selection { cards: vec![reader.find_card(&card)?.id], ..Selection::default() };
                    Ok(reader.export(&selection, file)?)
                }
                None => Ok(reader.export_all(file)?),
            })
        })
    }
}

/// Admits a whole bundle, confirms my accepted offers, seals what I may, and writes notices.
pub(super) fn take_in(
    tx: &mut Tx<'_>,
    home: &Home,
    bundle: impl Read,
    progress: impl FnMut(u64),
) -> Result<ImportReport> {
    let mut imported = tx.import(bundle, progress)?;
    imported.subjects.sort_unstable();
    imported.subjects.dedup();
    let mut report = ImportReport { added: imported.added, ..sign_due(tx, home)? };
    report.packs = packs::welcome(tx, home, &imported.subjects)?;

    let reader = Reader::new(tx, home)?;
    for subject in &imported.subjects {
        if reader.set(subject)?.is_some() {
            report.sets.push(reader.set_view(&reader.current_set(subject)?)?);
        }
    }
    for request in &imported.requests {
        report.requests += u32::from(reader.is_for_me(request));
    }
    let mut trades = Vec::new();
    for change in tx.changes().trades {
        trades.extend(
            reader.trade(&change.id)?.filter(|trade| [trade.proposer, trade.partner].contains(&reader.me)),
        );
    }
    with_news(tx, home, trades, report)
}

fn sign_due(tx: &mut Tx<'_>, home: &Home) -> Result<ImportReport> {
    let mut signed: Vec<Id> = tx.sign_due()?;
    signed.sort_unstable();
    signed.dedup();
    let (me, mut report) = (home.key(), ImportReport::default());
    let own_keys = [me, home.issuer_key()];
    for id in signed {
        let Some(trade) = tx.trade(&id)? else { continue };
        report.confirmed += u32::from(trade.proposer == me && trade.replies.contains(&Reply::Confirm));
        report.sealed +=
            u32::from(trade.moves.iter().any(|moved| moved.is_sealed && own_keys.contains(&moved.issuer)));
    }
    Ok(report)
}

fn with_news(
    tx: &mut Tx<'_>,
    home: &Home,
    my_trades: Vec<Trade>,
    report: ImportReport,
) -> Result<ImportReport> {
    let news = notices::take_note(tx, home, my_trades)?;
    let reader = Reader::new(tx, home)?;
    Ok(ImportReport {
        trades: news.trades.iter().map(|trade| reader.trade_view(trade)).collect::<Result<_>>()?,
        notices: news.stories.into_iter().map(|story| reader.notice(story)).collect::<Result<_>>()?,
        ..report
    })
}

impl Reader<'_> {
    fn is_for_me(&self, request: &PackRequest) -> bool {
        let Body::Request(request) = request.record.body() else { return false };
        self.revision(&request.set).is_ok_and(|set| self.home.holds(&set.issuer))
    }
}
