//! Playing: hosting, joining, watching and resuming matches.

/// Returns early with a [`TableError`](crate::error::TableError) worded as by `format!`.
macro_rules! refuse {
    ($($words:tt)*) => {
        return Err($crate::matches::refusal(format!($($words)*)))
    };
}

mod archive;
mod connect;
mod opening;
mod replays;
mod secrets;
mod table;
#[cfg(test)]
mod tests;
mod views;
mod wire;

use std::path::PathBuf;
use std::sync::Arc;

use freehold_dealer::Kind;
pub use freehold_engine::{
    ActionView, CardView, Choice, FaceView, Outcome, PickView, Seat, Shape, View, ZoneView,
};
pub use freehold_formats::Face;
use freehold_net::Stream;
use parking_lot::Mutex;

pub use self::replays::{VerifiedReplay, verify_replay};
use self::table::Handle;
pub use self::views::*;
use self::wire::Token;
use crate::error::TableError;
use crate::games::Games;
pub use crate::games::{DealerInfo, GameInfo, GameOrigin};
use crate::home::Home;
use crate::listeners::Listeners;
use crate::online::Peers;
use crate::wallet::Wallet;
use crate::{Error, Result};

commands! {
    Tables {
        games() -> Vec<GameInfo>;

        open_table(&plan: TablePlan, seat: SeatPlan) -> MatchView;
        join_table(&ticket: String, watch: bool) -> MatchView;
        resume_match(&id: String, ticket: Option<String>, bot: Option<BotStyle>) -> MatchView;
        open_tables() -> Vec<MatchView>;
        match_view(&id: String) -> MatchView;
        sit_down(&id: String, seat: SeatPlan) -> ();
        add_bot(&id: String, style: BotStyle) -> ();
        invite_to_table(&id: String, &peer: String) -> ();
        sealed_deck_problems(&id: String, places: Vec<u32>) -> Vec<String>;
        submit_deck(&id: String, places: Vec<u32>) -> ();
        allow_issuers(&id: String) -> ();
        act(&id: String, step: u32, choice: Choice) -> ();
        say_at_table(&id: String, text: String) -> ();
        concede(&id: String) -> ();
        abandon(&id: String) -> ();
        leave_match(&id: String) -> ();

        kept_matches() -> Vec<MatchSummary>;
        delete_match(&id: String) -> ();
        save_replay(&id: String, &path: PathBuf) -> ();
        open_replay(&id: String) -> ReplayInfo;
        open_replay_file(&path: PathBuf) -> ReplayInfo;
        replay_position(position: u32) -> View;
    }
}

/// The matches of one home. Clones share them.
#[derive(Clone)]
pub struct Tables {
    home: Home,
    wallet: Wallet,
    games: Games,
    peers: Peers,
    events: Listeners<MatchEvent>,
    matches: Arc<Matches>,
}

fn refusal(words: impl ToString) -> Error {
    TableError::Other(words.to_string()).into()
}

#[derive(Default)]
struct Matches {
    /// The tables that this tables is at, oldest first.
    tables: Mutex<Vec<Handle>>,
    secrets: secrets::Stock,
    replay: replays::OpenReplay,
}

impl Matches {
    fn table(&self, id: &str) -> Result<Handle> {
        let table = self.tables.lock().iter().find(|table| table.id == id).cloned();
        table.ok_or_else(|| refusal("You are not at that table."))
    }

    /// The table that a guest returns to or, for a newcomer, the newest that is open to guests.
    fn hosted_table(&self, returning_to: Option<Token>) -> Option<Handle> {
        let is_wanted =
            |table: &&Handle| table.takes_guests && returning_to.is_none_or(|token| token == table.token);
        self.tables.lock().iter().rev().find(is_wanted).cloned()
    }
}

impl Tables {
    pub(crate) fn new(home: &Home, wallet: &Wallet, games: &Games, peers: &Peers) -> Self {
        Self {
            home: home.clone(),
            wallet: wallet.clone(),
            games: games.clone(),
            peers: peers.clone(),
            events: Listeners::default(),
            matches: Arc::default(),
        }
    }

    pub(crate) fn events(&self) -> &Listeners<MatchEvent> {
        &self.events
    }

    /// Takes a stream that a peer has opened for a match. It does not block.
    pub(crate) fn serve(&self, stream: Stream) {
        connect::answer(self.clone(), stream);
    }

    /// Every game that can be hosted from here. Keys for a first match are begun now, while the player chooses.
    pub fn games(&self) -> Result<Vec<GameInfo>> {
        self.matches.secrets.make_ahead(Kind::SECURE[0], 2);
        self.games.list()
    }

    pub fn open_tables(&self) -> Result<Vec<MatchView>> {
        Ok(self.matches.tables.lock().iter().filter_map(|table| table.view().ok()).collect())
    }

    pub fn match_view(&self, id: &str) -> Result<MatchView> {
        self.matches.table(id)?.view()
    }

    pub fn sit_down(&self, id: &str, seat: SeatPlan) -> Result<()> {
        self.matches.table(id)?.request(move |table| table.sit_down(&seat))
    }

    pub fn add_bot(&self, id: &str, style: BotStyle) -> Result<()> {
        self.matches.table(id)?.request(move |table| table.add_bot(style))
    }

    /// What is wrong with a deck of these places in my sealed pool.
    pub fn sealed_deck_problems(&self, id: &str, places: Vec<u32>) -> Result<Vec<String>> {
        self.matches.table(id)?.request(move |table| table.sealed_deck_problems(&places))
    }

    pub fn submit_deck(&self, id: &str, places: Vec<u32>) -> Result<()> {
        self.matches.table(id)?.request(move |table| table.submit_deck(&places))
    }

    /// Agrees to play against the untrusted issuers' cards, in this match alone.
    pub fn allow_issuers(&self, id: &str) -> Result<()> {
        self.matches.table(id)?.request(|table| table.allow_issuers())
    }

    pub fn act(&self, id: &str, step: u32, choice: Choice) -> Result<()> {
        self.matches.table(id)?.request(move |table| table.act(step, &choice))
    }

    pub fn say_at_table(&self, id: &str, text: String) -> Result<()> {
        self.matches.table(id)?.request(|table| table.say(text))
    }

    pub fn concede(&self, id: &str) -> Result<()> {
        self.matches.table(id)?.request(|table| table.concede())
    }

    /// Ends a match with no winner, once another seat has run out of time.
    pub fn abandon(&self, id: &str) -> Result<()> {
        self.matches.table(id)?.request(|table| table.abandon())
    }

    /// A match that is under way stays saved, and can be resumed.
    pub fn leave_match(&self, id: &str) -> Result<()> {
        let left: Vec<_> = self.matches.tables.lock().extract_if(.., |table| table.id == id).collect();
        left.into_iter().for_each(Handle::leave);
        Ok(())
    }

    pub fn kept_matches(&self) -> Result<Vec<MatchSummary>> {
        self.archive().list()
    }

    pub fn delete_match(&self, id: &str) -> Result<()> {
        let id = self.archive().find(id)?;
        self.leave_match(&id)?;
        self.archive().forget(&id)
    }
}
