//! What a front end is told about events.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{EventDecks, EventScore, EventSystem};
use crate::games::{DealerInfo, GameInfo};
use crate::matches::Lists;
use crate::wallet::Person;

/// An event as a list shows it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct EventSummary {
    pub id: String,
    pub name: String,
    /// Also the referee of every table.
    pub organiser: Person,
    /// What others enter with. Absent for my own event while this home is offline.
    pub ticket: Option<String>,
    /// Seconds since 1970, by the organiser's clock.
    pub created: u64,
    pub game: String,
    pub format: Option<String>,
    pub system: EventSystem,
    pub decks: EventDecks,
    pub best_of: u8,
    pub clock_seconds: u32,
    /// The most who may enter.
    pub places: u16,
    pub entered: u16,
    pub prizes: Vec<EventPrize>,
    pub stage: EventStage,
    /// The latest to have been paired, or 0.
    pub round: u16,
    pub part: EventPart,
    /// The table at which I am to play now.
    pub my_table: Option<EventSeat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EventStage {
    Entering,
    Drafting,
    Building,
    Playing,
    Finished,
    Cancelled,
}

/// This home's part in an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum EventPart {
    Organising,
    Watching,
    /// The organiser has yet to take my entry.
    Applying,
    Refused {
        reason: String,
    },
    Entered,
    Leaving,
    Left,
}

/// Each place from `first` to `last`, counted from 1, wins it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct EventPrize {
    pub first: u16,
    pub last: u16,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct EventSeat {
    /// 0 at a draft.
    pub round: u16,
    pub table: u16,
    /// For `match_view`, once this home has sat down there.
    pub match_id: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventView {
    pub summary: EventSummary,
    /// To enter, I must accept its scripts if it `needs_consent`.
    pub game: GameInfo,
    pub dealer: DealerInfo,
    pub lists: Lists,
    /// Only those of the game's that the organiser changed.
    pub options: BTreeMap<String, String>,
    /// An entry comes with a deck.
    pub takes_a_deck: bool,
    pub starts_when_full: bool,
    /// As many as are planned for those who have entered.
    pub rounds_planned: u16,
    /// False while the organiser cannot be reached, or this home is offline.
    pub connected: bool,
    /// What is wrong with the organiser, or keeps me from my table.
    pub trouble: Option<String>,
    /// For building decks, or of the pause after a round.
    pub seconds_left: Option<u32>,
    /// The event waits for nothing but its next round, or its end.
    pub can_advance: bool,
    /// Everyone who has entered, best first.
    pub standings: Vec<EventStanding>,
    pub pods: Vec<EventPod>,
    /// Round 1 comes first.
    pub rounds: Vec<Vec<EventPairing>>,
    /// Of a knockout that has started, with the rounds to come. Otherwise empty.
    pub bracket: Vec<Vec<EventBout>>,
    /// The pool that my sealed or drafted deck is built from.
    pub pool: Option<String>,
    /// Empty until the event is finished.
    pub awards: Vec<EventAward>,
    /// All my prizes have reached this home.
    pub collected: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventPlayer {
    pub key: String,
    pub name: String,
    pub me: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventStanding {
    /// From 1.
    pub place: u16,
    pub player: EventPlayer,
    pub points: u32,
    /// Byes included.
    pub wins: u16,
    pub losses: u16,
    pub draws: u16,
    /// The three tie-breaks in their order, each from 0 to 1.
    pub opponents_match_share: f64,
    pub game_share: f64,
    pub opponents_game_share: f64,
    pub dropped: bool,
    /// Its sealed or drafted deck is built.
    pub ready: bool,
    /// Only the organiser knows.
    pub connected: Option<bool>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventPod {
    pub table: u16,
    pub players: Vec<EventPlayer>,
    pub drafting: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventPairing {
    pub table: u16,
    /// A bye has one.
    pub players: Vec<EventPlayer>,
    pub result: Option<EventResult>,
    /// Each side's latest report.
    pub reports: [Option<EventScore>; 2],
    /// The last one stands.
    pub rulings: Vec<EventRuling>,
    /// Its table ended without deciding it, or its players' reports differ.
    pub needs_ruling: bool,
    /// While it is being played: for `join_table`, to watch it.
    pub ticket: Option<String>,
    /// For `match_view` in place of that, where this home has a seat or referees.
    pub match_id: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventResult {
    pub score: EventScore,
    /// Which of the pairing's players won, if either did.
    pub winner: Option<u8>,
    pub basis: EventBasis,
}

/// What a result rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EventBasis {
    Bye,
    Played,
    Forfeit,
    Reported,
    Ruled,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventRuling {
    pub score: EventScore,
    pub note: String,
}

/// The winners of tables 1 and 2 meet at the next round's table 1, and so on.
#[derive(Clone, Debug, Serialize, TS)]
pub struct EventBout {
    pub table: u16,
    /// Absent where nobody has come through, or nobody has yet.
    pub players: [Option<EventPlayer>; 2],
    pub winner: Option<u8>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EventAward {
    pub player: EventPlayer,
    pub place: u16,
    pub label: String,
}

/// An event's file whose every signature, pairing and prize has been checked.
#[derive(Clone, Debug, Serialize, TS)]
pub struct VerifiedEvent {
    pub id: String,
    pub name: String,
    pub organiser: EventPlayer,
    pub game: String,
    pub system: EventSystem,
    pub stage: EventStage,
    pub standings: Vec<EventStanding>,
    pub rounds: Vec<Vec<EventPairing>>,
    pub awards: Vec<EventAward>,
    /// One for each replay that was given.
    pub findings: Vec<EventFinding>,
}

/// What a replay says of the referee's result of its match.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct EventFinding {
    pub round: u16,
    pub table: u16,
    pub borne_out: bool,
    /// A ruling stands in that result's place.
    pub overruled: bool,
}

/// An event that a command has taken up again.
pub struct Resumed {
    pub view: EventView,
    /// Where its organiser wanted it written at the end.
    pub file: Option<std::path::PathBuf>,
    pub has_a_bot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventProgress {
    UnderWay,
    /// It is over, but some players have yet to hear that, or to fetch their prizes.
    Telling,
    Done,
}
