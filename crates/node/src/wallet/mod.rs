//! Cards, boosters, trades and audits.

mod audit;
mod collection;
mod exchange;
mod graph;
mod held;
mod lookup;
mod notices;
mod packs;
mod reader;
mod risks;
mod sets;
mod trades;
mod views;
mod words;

use std::path::PathBuf;

pub(crate) use held::HeldCard;
pub(crate) use reader::Reader;
pub(crate) use sets::{KnownDesign, KnownSet};
pub use views::*;
pub(crate) use words::listed;

commands! {
    sets() -> Vec<SetView>;
    set_designs(&set: String) -> Vec<DesignStack>;
    open_pack(&set: String, starter: Option<String>) -> OpenedPack;
    save_pack_request(&set: String, starter: Option<String>, code: Option<String>, &path: PathBuf) -> ();
    collection(owner: Option<String>) -> Collection;
    save_collection_csv(&path: PathBuf) -> ();
    people() -> Vec<Person>;
    my_trades() -> Vec<TradeView>;
    latest_trades(count: u32) -> Vec<TradeView>;
    trade(&trade: String) -> TradeView;
    offer_risks(&draft: OfferDraft) -> TradeRisks;
    offer(&draft: OfferDraft) -> TradeView;
    accept(&trade: String, despite_warnings: bool) -> TradeView;
    decline(&trade: String) -> TradeView;
    withdraw(&trade: String) -> TradeView;
    save_trade(&trade: String, &path: PathBuf) -> ();
    import_file(&path: PathBuf) -> ImportReport;
    export_file(card: Option<String>, &path: PathBuf) -> ();
    notices() -> Vec<Notice>;
    mark_notices_read() -> ();
    audit(&card: String) -> Audit;
}
