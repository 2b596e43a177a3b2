//! Playing: hosting, joining, watching and resuming matches.
//!
//! What a table does is in `freehold_table`, which has no I/O. This gives each one a thread, a file, streams and
//! a ledger to ask, and shows it to the front end.

mod archive;
mod building;
mod comparing;
mod drafts;
mod driver;
mod entering;
mod launcher;
mod meetings;
mod opening;
mod pictures;
mod pools;
mod porter;
mod proxies;
mod refereed;
mod registry;
mod rematches;
mod replays;
mod results;
mod seats;
mod secrets;
mod set_cards;
#[cfg(test)]
mod tests;
mod views;

use std::path::PathBuf;
use std::sync::Arc;

use freehold_dealer::Kind;
pub use freehold_engine::{
    ActionView, CardView, Choice, Comparison, FaceView, Habit, InputValue, InputView, List, Lists, LogLine,
    MAIN, Outcome, PickView, SIDEBOARD, Seat, SecondOpinion, SectionRule, SeriesView, Shape, Sideboarding,
    Strength, Undo, View, ZoneView,
};
pub use freehold_formats::{Face, WholePicture};
pub use freehold_table::PICKS;
use freehold_table::{Refusal, Request};

use self::archive::Archive;
pub(crate) use self::archive::EVENT_FILES;
pub use self::building::TableDecks;
pub use self::comparing::ComparedReplays;
pub use self::drafts::{DraftOffer, DraftPlan, DraftView, Drafts};
pub(crate) use self::drafts::{can_fill_a_deck, packs_for_a_deck};
pub(crate) use self::driver::now;
use self::driver::{Keeping, Services};
pub(crate) use self::entering::EntryDecks;
use self::launcher::Launcher;
pub(crate) use self::meetings::Meetings;
pub(crate) use self::pictures::Gallery;
use self::pools::KeptPools;
pub use self::pools::{Building, PoolKind, PoolMember, PoolSummary, PoolView, Pools};
pub(crate) use self::porter::Porter;
pub use self::proxies::{ProxyDeck, ProxyDecks, ProxyList, ProxyOffer, ProxyTable};
pub(crate) use self::refereed::Attendance;
pub use self::refereed::RefereedTables;
use self::registry::Registry;
pub use self::rematches::Rematches;
pub use self::replays::{Recording, Replays, VerifiedReplay, verify_replay};
pub(crate) use self::results::Results;
use self::seats::Seats;
pub use self::set_cards::{Counts, Sections};
pub use self::views::*;
use crate::Result;
use crate::decks::Decks;
use crate::games::Games;
pub use crate::games::{DealerInfo, GameInfo, GameOrigin};
use crate::home::Home;
use crate::listeners::Listeners;
use crate::online::Peers;
use crate::wallet::Wallet;

commands! {
    Tables {
        games() -> Vec<GameInfo>;

        open_table(&plan: TablePlan, seat: SeatPlan) -> MatchView;
        join_table(&ticket: String, watch: bool) -> MatchView;
        resume_match(&id: String, ticket: Option<String>, bot: Option<BotStyle>) -> MatchView;
        invite_to_table(&id: String, &peer: String) -> ();
        open_tables() -> Vec<MatchView>;
        match_view(&id: String) -> MatchView;

        sit_down(&id: String, seat: SeatPlan) -> ();
        add_bot(&id: String, style: BotStyle) -> ();
        consent(&id: String, &question: String) -> ();
        act(&id: String, step: u32, choice: Choice) -> ();
        ask_undo(&id: String) -> ();
        answer_undo(&id: String, question: u32, agree: bool) -> ();
        say_at_table(&id: String, text: String) -> ();
        resign(&id: String, game: u8) -> ();
        concede(&id: String) -> ();
        abandon(&id: String) -> ();
        leave_match(&id: String) -> ();

        kept_matches() -> Vec<MatchSummary>;
        delete_match(&id: String) -> ();
    }
    TableDecks {
        sealed_deck_problems(&id: String, list: List<u32>) -> Vec<String>;
        submit_deck(&id: String, list: List<u32>) -> ();
        keep_deck_so_far(&id: String, list: List<u32>) -> ();
        next_deck_problems(&id: String, main: Vec<u16>) -> Vec<String>;
        choose_deck(&id: String, game: u8, main: Vec<u16>) -> ();
    }
    RefereedTables {
        extend_clock(&id: String, seconds: u32) -> ();
    }
    Rematches {
        ask_rematch(&id: String) -> ();
    }
    Drafts {
        draft_offer(&plan: DraftPlan) -> DraftOffer;
        open_draft(&plan: DraftPlan, seat: SeatPlan) -> MatchView;
    }
    Pools {
        pools() -> Vec<PoolSummary>;
        pool(&id: String) -> PoolView;
        pool_deck_problems(&id: String, &list: List<u32>) -> Vec<String>;
        save_pool_deck(&id: String, &list: List<u32>) -> ();
        delete_pool(&id: String) -> ();
    }
    ProxyDecks {
        proxy_offer(&table: ProxyTable) -> ProxyOffer;
        read_proxy_list(&table: ProxyTable, &text: String) -> ProxyList;
        proxy_deck_problems(&table: ProxyTable, &cards: Counts, sections: Option<Sections>) -> Vec<String>;
        proxy_hides_among(&table: ProxyTable, &cards: Counts, sections: Option<Sections>) -> Option<u32>;
    }
    Replays {
        save_replay(&id: String, &path: PathBuf) -> ();
        open_replay(&id: String) -> ReplayInfo;
        open_replay_file(&path: PathBuf) -> ReplayInfo;
        replay_position(position: u32) -> View;
        compare_replays(&id: String, &path: PathBuf) -> ComparedReplays;
    }
}

/// The matches of one home.
pub struct Tables {
    services: Services,
    registry: Registry,
    archive: Archive,
    launcher: Launcher,
    seats: Seats,
    porter: Porter,
    meetings: Arc<Meetings>,
    table_decks: TableDecks,
    rematches: Rematches,
    drafts: Drafts,
    pools: Pools,
    proxy_decks: Arc<ProxyDecks>,
    replays: Replays,
    refereed: RefereedTables,
    entry_decks: EntryDecks,
}

impl Tables {
    pub(crate) fn new(home: &Home, decks: &Decks, wallet: &Wallet, games: &Games, peers: &Peers) -> Self {
        let (registry, archive) = (Registry::default(), Archive::new(home));
        let services = Services {
            home: home.clone(),
            wallet: wallet.clone(),
            games: games.clone(),
            peers: peers.clone(),
            gallery: Gallery::new(home, wallet),
            pools: KeptPools::new(home),
            secrets: Arc::default(),
            events: Listeners::default(),
            endings: Listeners::default(),
            results: Results::new(home, &archive),
        };
        let launcher = Launcher {
            services: services.clone(),
            registry: registry.clone(),
            archive: archive.clone(),
            keeping: Keeping::Private,
        };
        let proxy_decks = Arc::new(ProxyDecks::new(home, decks, wallet, games, &registry));
        let seats = Seats::new(&services, &proxy_decks);
        Self {
            porter: Porter::new(home.key(), &registry, &archive),
            meetings: Meetings::new(&registry, &archive, &services),
            table_decks: TableDecks::new(&registry, &services.pools),
            rematches: Rematches::new(&registry),
            drafts: Drafts::new(&launcher, &seats),
            pools: Pools::new(&services),
            replays: Replays::new(home, wallet, games, &archive),
            refereed: RefereedTables::new(&launcher),
            entry_decks: EntryDecks::new(&services, &proxy_decks),
            services,
            registry,
            archive,
            launcher,
            seats,
            proxy_decks,
        }
    }

    pub fn table_decks(&self) -> &TableDecks {
        &self.table_decks
    }

    pub fn rematches(&self) -> &Rematches {
        &self.rematches
    }

    pub fn drafts(&self) -> &Drafts {
        &self.drafts
    }

    pub fn pools(&self) -> &Pools {
        &self.pools
    }

    pub fn proxy_decks(&self) -> &ProxyDecks {
        &self.proxy_decks
    }

    pub fn replays(&self) -> &Replays {
        &self.replays
    }

    pub fn refereed(&self) -> &RefereedTables {
        &self.refereed
    }

    pub(crate) fn entry_decks(&self) -> &EntryDecks {
        &self.entry_decks
    }

    pub(crate) fn results(&self) -> &Results {
        &self.services.results
    }

    pub(crate) fn porter(&self) -> &Porter {
        &self.porter
    }

    pub(crate) fn meetings(&self) -> &Arc<Meetings> {
        &self.meetings
    }

    pub(crate) fn gallery(&self) -> &Arc<Gallery> {
        &self.services.gallery
    }

    pub(crate) fn events(&self) -> &Listeners<MatchEvent> {
        &self.services.events
    }

    /// Every game that can be hosted from here. Keys for a first match are begun now, while the player chooses.
    pub fn games(&self) -> Result<Vec<GameInfo>> {
        self.services.secrets.make_ahead(Kind::Gm, 2);
        self.services.games.list()
    }

    /// Without those that this home referees for its club, which need nobody.
    pub fn open_tables(&self) -> Result<Vec<MatchView>> {
        Ok(self.registry.all().iter().filter(|table| table.is_attended()).map(driver::Handle::view).collect())
    }

    pub fn match_view(&self, id: &str) -> Result<MatchView> {
        Ok(self.registry.get(id)?.view())
    }

    pub fn sit_down(&self, id: &str, seat: SeatPlan) -> Result<()> {
        self.seats.take(&self.registry.get(id)?, &seat)
    }

    pub fn add_bot(&self, id: &str, style: BotStyle) -> Result<()> {
        self.registry.get(id)?.request(Request::AddBot(style.into()))
    }

    /// Agrees to the question of [`MatchStage::Reviewing`] that has this id, and to no other.
    pub fn consent(&self, id: &str, question: &str) -> Result<()> {
        let question = hex::FromHex::from_hex(question).map_err(|_| Refusal::OtherQuestion)?;
        self.registry.get(id)?.request(Request::Consent(question))
    }

    pub fn act(&self, id: &str, step: u32, choice: Choice) -> Result<()> {
        self.registry.get(id)?.request(Request::Act { step, choice })
    }

    pub fn ask_undo(&self, id: &str) -> Result<()> {
        self.registry.get(id)?.request(Request::AskUndo)
    }

    /// Answers the [`Undo::Asked`] that has this id, and no other.
    pub fn answer_undo(&self, id: &str, question: u32, agree: bool) -> Result<()> {
        self.registry.get(id)?.request(Request::AnswerUndo { question, agrees: agree })
    }

    pub fn say_at_table(&self, id: &str, text: String) -> Result<()> {
        self.registry.get(id)?.request(Request::Say(text))
    }

    /// Gives up this game of a series, and no other. A single match is game 1.
    pub fn resign(&self, id: &str, game: u8) -> Result<()> {
        self.registry.get(id)?.request(Request::Resign { game })
    }

    /// Gives up the whole match, or series, at once.
    pub fn concede(&self, id: &str) -> Result<()> {
        self.registry.get(id)?.request(Request::Concede)
    }

    /// Ends a match with no winner, once another seat has run out of time.
    pub fn abandon(&self, id: &str) -> Result<()> {
        self.registry.get(id)?.request(Request::Abandon)
    }

    /// A match that is under way stays saved, and can be resumed.
    pub fn leave_match(&self, id: &str) -> Result<()> {
        let Some(table) = self.registry.get(id).ok().filter(driver::Handle::is_attended) else {
            return Ok(());
        };
        self.launcher.clear(table);
        if let Some(summary) = self.archive.summary(id)?.filter(|summary| summary.outcome.is_some()) {
            self.tell_those_nearby(summary.company.iter().filter(|key| !summary.settled.contains(key)));
        }
        Ok(())
    }

    pub fn kept_matches(&self) -> Result<Vec<MatchSummary>> {
        self.archive.list()
    }

    pub fn delete_match(&self, id: &str) -> Result<()> {
        let id = self.archive.find(id)?;
        self.registry.remove(&id).into_iter().for_each(driver::Handle::leave);
        self.services.results.set_aside(&id);
        self.tell_those_nearby(&self.archive.delete(&id)?);
        Ok(())
    }

    /// Homes that are connected already will not meet this one afresh.
    fn tell_those_nearby<'k>(&self, company: impl IntoIterator<Item = &'k freehold_ledger::Key>) {
        let Some(endpoint) = self.services.peers.switchboard().running_endpoint() else { return };
        let connections =
            company.into_iter().filter_map(|key| endpoint.connection(freehold_net::PeerKey(key.0)));
        connections.for_each(|connection| self.meetings.call(connection));
    }
}
