use serde::Serialize;
use ts_rs::TS;

use super::{CardView, CheatProof, DrawProof, Pending, Person, TradeStatus};

/// A card's whole past, with every signature and the pack's draw checked afresh.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Audit {
    pub card: CardView,
    /// Absent when the card is burnt.
    pub owner: Option<Person>,
    #[serde(rename = "final")]
    pub is_final: bool,
    /// For a card that is final: who could undo that all the same.
    pub finality: Option<String>,
    pub pending: Option<Pending>,
    /// Where the revision that it was drawn from is not as the set shows.
    pub warnings: Vec<String>,
    pub pack: DrawProof,
    /// The pack, and then every offer of this card, parents first.
    pub history: Vec<AuditStep>,
    pub proofs: Vec<CheatProof>,
    pub graph: TradeGraph,
    pub records_checked: u64,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct AuditStep {
    /// The id of the pack or the offer.
    pub id: String,
    pub kind: AuditStepKind,
    pub from: Person,
    pub to: Person,
    /// A pack is always final.
    pub status: TradeStatus,
    pub time: u64,
    /// How many records lie between this one and the pack, itself included.
    pub depth: u32,
    /// What happened, and why if it was rolled back.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AuditStepKind {
    Pack,
    Trade,
}

/// The trades around a card: its own, and the nearest of those that they depend on.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct TradeGraph {
    /// Parents come before their children.
    pub nodes: Vec<TradeNode>,
    pub edges: Vec<TradeEdge>,
    pub forks: Vec<TradeFork>,
    /// Trades that were left out to keep the picture small.
    pub omitted: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TradeNode {
    pub id: String,
    pub kind: AuditStepKind,
    pub status: TradeStatus,
    /// The issuer and the opener of a pack, or the proposer and the partner of a trade.
    pub from: Person,
    pub to: Person,
    /// A column to draw it in: greater than that of every parent.
    pub rank: u32,
    /// Whether the audited card is in it.
    pub on_path: bool,
}

/// A card that went from one record into the next.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TradeEdge {
    pub from: String,
    pub to: String,
    pub card: String,
    pub card_name: String,
    /// The sender tried again after `from` came to nothing.
    pub retry: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TradeFork {
    pub proof: CheatProof,
    /// The rolled-back trades of the graph that are part of the fork or were built on it.
    pub undid: Vec<String>,
}
