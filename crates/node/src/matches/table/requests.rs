//! What this home's player may ask of a table.

use ed25519_dalek::SigningKey;
use freehold_engine::Choice;

use super::lobby::{Lobby, LocalPlayer};
use super::play::Play;
use super::snapshot::seconds_left;
use super::{Room, Stage, Table, decks};
use crate::Result;
use crate::matches::archive::{Journal, Saved};
use crate::matches::{BotStyle, SeatPlan};

/// With no clock, how long a lost connection is given to come back.
const PATIENCE_SECONDS: u32 = 60;

impl Table {
    pub(crate) fn sit_down(&mut self, plan: &SeatPlan) -> Result<()> {
        let (lobby, room) = self.lobby()?;
        if lobby.has_sat() || room.is_watching() {
            refuse!("You already have your place at this table.");
        }
        let deck = decks::mine(room, plan.deck.as_deref())?;
        let player = LocalPlayer { key: room.tables.home.signing_key().clone(), bot: plan.bot };
        lobby.sit(room, player, room.tables.home.whoami()?.name, deck)
    }

    pub(crate) fn add_bot(&mut self, style: BotStyle) -> Result<()> {
        let (lobby, room) = self.lobby()?;
        if !room.is_host() {
            refuse!("Only the host can seat a bot.");
        }
        let number = room.roster.players.iter().filter(|player| player.bot).count() + 1;
        let name = if room.settings.seats == 2 { "Practice bot".to_owned() } else { format!("Bot {number}") };
        let player = LocalPlayer { key: SigningKey::generate(&mut rand::rng()), bot: Some(style) };
        let deck = decks::for_a_bot(room)?;
        lobby.sit(room, player, name, deck)
    }

    /// Takes up a saved match where it stopped.
    pub(crate) fn resume(
        &mut self,
        saved: Saved,
        journal: &Journal,
        lock: freehold_store::OpenMatch,
    ) -> Result<()> {
        self.room.roster = saved.roster.clone();
        self.stage = Stage::Play(Box::new(Play::restore(&self.room, saved, journal, lock)?));
        if self.room.is_host() {
            self.room.call_the_roll();
        }
        self.return_to_host();
        Ok(())
    }

    pub(crate) fn submit_deck(&mut self, places: &[u32]) -> Result<()> {
        let (lobby, room) = self.lobby()?;
        lobby.submit_deck(room, places)
    }

    pub(crate) fn sealed_deck_problems(&mut self, places: &[u32]) -> Result<Vec<String>> {
        let (lobby, room) = self.lobby()?;
        let designs = room.game.designs_at(&lobby.cards_from_pool(room, places)?)?;
        Ok(room.game.ruleset.deck_problems(&designs, true))
    }

    pub(crate) fn allow_issuers(&mut self) -> Result<()> {
        self.lobby().map(|(lobby, _)| lobby.allow_issuers())
    }

    pub(crate) fn act(&mut self, step: u32, choice: &Choice) -> Result<()> {
        self.play()?.0.act(0, step, choice)
    }

    pub(crate) fn concede(&mut self) -> Result<()> {
        self.play().map(|(play, _)| play.concede())
    }

    /// Only a player who is kept waiting may abandon. One who wants to stop for another reason concedes.
    pub(crate) fn abandon(&mut self) -> Result<()> {
        let (play, room) = self.play()?;
        let cut_off = room.roster.players.iter().any(|player| !player.connected)
            || (!room.is_host() && room.links.ids().next().is_none());
        let patience = room.settings.clock_seconds.or(cut_off.then_some(PATIENCE_SECONDS));
        let kept_waiting = room.my_seat().is_some_and(|me| !play.awaited().contains(&me));
        match patience.filter(|_| kept_waiting).map(|limit| seconds_left(limit, play.waiting_since())) {
            Some(0) => play.abandon(),
            Some(left) => {
                refuse!("The others have {left} seconds more; you can also leave, and resume later.")
            }
            None => refuse!("Nobody is keeping you waiting, but you can concede."),
        }
        Ok(())
    }

    pub(crate) fn say(&mut self, text: String) -> Result<()> {
        let Some(seat) = self.room.my_seat() else {
            refuse!("Only players with a seat can chat at a table.")
        };
        self.room.pass_on_talk(None, seat, text)
    }

    fn lobby(&mut self) -> Result<(&mut Lobby, &mut Room)> {
        match &mut self.stage {
            Stage::Lobby(lobby) => Ok((lobby, &mut self.room)),
            Stage::Play(_) => refuse!("The match has already begun."),
            Stage::Closed(reason) => refuse!("{reason}"),
        }
    }

    fn play(&mut self) -> Result<(&mut Play, &mut Room)> {
        match &mut self.stage {
            Stage::Lobby(_) => refuse!("The match has not begun."),
            Stage::Play(play) if play.is_over() => refuse!("The match is over."),
            Stage::Play(play) => Ok((play, &mut self.room)),
            Stage::Closed(reason) => refuse!("{reason}"),
        }
    }
}
