use freehold_ledger::{CardId, Id, Key, Status};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{CardView, OpenedPack, Pending, Person, SetView};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TradeStatus {
    Open,
    Declined,
    Withdrawn,
    Standing,
    Final,
    RolledBack,
}

impl From<Status> for TradeStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Open => Self::Open,
            Status::Declined => Self::Declined,
            Status::Withdrawn => Self::Withdrawn,
            Status::Standing => Self::Standing,
            Status::Final => Self::Final,
            Status::RolledBack => Self::RolledBack,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TradeView {
    pub id: String,
    pub status: TradeStatus,
    /// Seconds since 1970, by the proposer's clock.
    pub time: u64,
    pub proposer: TradeSide,
    pub partner: TradeSide,
    /// Accepted, but the proposer's yes has not arrived.
    pub unconfirmed: bool,
    /// Where the trade is and what happens next, in plain words.
    pub summary: String,
    /// Present while the trade stands and is not final.
    pub pending: Option<Pending>,
    /// For an open offer to me: what accepting risks.
    pub risks: TradeRisks,
    pub actions: Vec<TradeAction>,
}

/// A trade without its cards, for long lists.
#[derive(Clone, Debug)]
pub struct TradeSummary {
    pub id: String,
    pub status: TradeStatus,
    pub proposer: Person,
    pub partner: Person,
    pub unconfirmed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TradeSide {
    pub person: Person,
    pub gives: Vec<CardView>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct TradeRisks {
    /// Why the trade cannot be made at all.
    pub obstacle: Option<String>,
    /// What the player must agree to first.
    pub warnings: Vec<String>,
    /// What is worth knowing, and needs no agreement.
    pub notes: Vec<String>,
    /// To be handed back to the call that signs, by a player who has read the warnings.
    pub consent: Consent,
}

/// What a player has seen and agreed to. A call that signs refuses other terms, and any risk beyond these.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Consent {
    /// Stands for the other party and every card: the trade's id, or the hash of an offer not yet signed.
    #[ts(type = "string | null")]
    pub(crate) terms: Option<Id>,
    /// One for each warning.
    pub(crate) risks: Vec<Risk>,
}

impl Consent {
    /// Agreement to the same terms, from a player who has accepted none of their risks.
    pub fn without_risks(&self) -> Self {
        Self { terms: self.terms, risks: Vec::new() }
    }

    /// Agreement from a script that has not said yes. How a card was drawn is told to it, and does not stop it.
    pub fn unasked(&self) -> Self {
        let told = self.risks.iter().filter(|risk| matches!(risk, Risk::OtherDraw { .. }));
        Self { terms: self.terms, risks: told.copied().collect() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Risk {
    Cheater {
        #[ts(type = "string")]
        key: Key,
    },
    UntrustedIssuer {
        #[ts(type = "string")]
        key: Key,
    },
    /// A card in it, or in its unsealed past, was offered before.
    Retry,
    NeverFinal,
    /// A party to it runs an issuer that it depends on, and that I do not trust.
    PartyIssues {
        #[ts(type = "string")]
        key: Key,
    },
    /// The first card that I would get from a revision which is not as its set shows.
    OtherDraw {
        #[ts(type = "string")]
        card: CardId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TradeAction {
    Accept,
    Decline,
    Withdraw,
    /// `save_trade` writes a file for the other party.
    Save,
}

/// An offer before it is signed. People and cards are given by key or id, by prefix, or by name.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct OfferDraft {
    pub to: String,
    pub give: Vec<String>,
    pub want: Vec<String>,
}

/// What an import or a sync brought.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ImportReport {
    /// Records that were new.
    pub added: u64,
    /// My offers that were accepted, and that I have now confirmed.
    pub confirmed: u32,
    pub sealed: u32,
    /// The sets that the file was made to deliver.
    pub sets: Vec<SetView>,
    /// My newly arrived packs.
    pub packs: Vec<OpenedPack>,
    /// My trades that are new or have changed. The one that a file was made for comes first.
    pub trades: Vec<TradeView>,
    pub notices: Vec<Notice>,
    /// Requests for my packs that the file holds. `answer_request_file` answers them.
    pub requests: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    RolledBack,
    /// A late seal made a rolled-back trade stand again.
    Revived,
    /// A card of mine was burnt, though no trade of mine was undone.
    Burnt,
    /// An issuer changed cards that I own.
    Erratum,
}

/// Something that happened to my cards without my doing.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Notice {
    /// Of the trade, the card or the revision that it is about.
    pub id: String,
    pub trade: Option<String>,
    pub kind: NoticeKind,
    pub time: u64,
    pub read: bool,
    /// The whole story, in plain words.
    pub text: String,
    pub left: Vec<CardView>,
    pub came_back: Vec<CardView>,
    /// One copy of each design that an erratum changed.
    pub revised: Vec<CardView>,
    pub proofs: Vec<CheatProof>,
    /// The decks that lost a card.
    pub decks: Vec<String>,
}

/// Signed records that no honest key would have made together.
#[derive(Clone, Debug, Serialize, TS)]
pub struct CheatProof {
    pub cheater: Person,
    pub text: String,
    /// The offers that carry the conflicting signatures.
    pub trades: Vec<String>,
}
