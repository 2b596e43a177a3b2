//! The three ways to a table: hosting it, joining it, and coming back to it.

use std::net::SocketAddr;

use freehold_net::Ticket;

use super::table::{Handle, Role, Room, Table};
use super::wire::{Proposal, Settings};
use super::{BotStyle, MatchStage, MatchView, SeatPlan, TablePlan, connect};
use crate::Result;
use crate::games::Game;
use crate::matches::Tables;
use crate::matches::refusal;
use crate::online::PlayInvitation;

const OPEN_TABLES: usize = 16;

impl Tables {
    /// Hosts a match and takes its first seat. Unless it is practice, this goes online.
    pub fn open_table(&self, plan: &TablePlan, seat: SeatPlan) -> Result<MatchView> {
        let game = self.games.find_game(&plan.game)?;
        let settings = settle(&game, plan)?;
        let (bots, style) = (plan.bots.unwrap_or(settings.seats - 1), plan.bot_style);
        if bots >= settings.seats {
            refuse!("A table of {} has room for {} bots beside you.", settings.seats, settings.seats - 1);
        }
        let address = plan.bots.map(|_| self.listen_for_guests(None)).transpose()?;
        let proposal = Proposal { token: rand::random(), game: game.package(), settings };
        self.start_table(new_id(), Role::Host { address }, proposal, move |table| {
            table.sit_down(&seat)?;
            (0..bots).try_for_each(|_| table.add_bot(style))
        })
    }

    /// Looks at what a host proposes. A player then sits down, or leaves.
    pub fn join_table(&self, ticket: &str, watch: bool) -> Result<MatchView> {
        let host: Ticket = ticket.parse()?;
        let (stream, proposal) = connect::dial(self, &host, watch)?;
        self.start_table(new_id(), Role::Guest { host, watching: watch }, proposal, |table| {
            table.reach_host(stream);
            Ok(())
        })
    }

    /// Takes up a saved match. A guest gives a `ticket` if the host has moved. A `bot` plays for me.
    pub fn resume_match(&self, id: &str, ticket: Option<String>, bot: Option<BotStyle>) -> Result<MatchView> {
        let id = self.archive().find(id)?;
        match self.match_view(&id) {
            Ok(view) if ticket.is_none() && !matches!(view.stage, MatchStage::Closed { .. }) => {
                return Ok(view);
            }
            _ => self.leave_match(&id)?,
        }
        let (mut saved, journal, lock) = self.archive().reopen(&id)?;
        if let Some(mine) = saved.seats.first_mut() {
            mine.bot = bot;
        }
        let mut role = saved.role.clone();
        match (&mut role, ticket.map(|ticket| ticket.parse::<Ticket>()).transpose()?) {
            (Role::Host { address: Some(address) }, _) => {
                *address = self.listen_for_guests(Some(*address))?
            }
            (Role::Guest { host, .. }, Some(moved)) if moved.key() == host.key() => *host = moved,
            (Role::Guest { .. }, Some(_)) => refuse!("That ticket is not from the host of this match."),
            _ => {}
        }
        if matches!(role, Role::Guest { .. }) {
            // To resume is to ask for the network, which the table would otherwise wait for.
            self.peers.switchboard().endpoint();
        }
        self.start_table(id, role, saved.proposal.clone(), move |table| table.resume(saved, &journal, lock))
    }

    pub fn invite_to_table(&self, id: &str, peer: &str) -> Result<()> {
        let MatchView { ticket, game, dealer, .. } = self.match_view(id)?;
        let ticket = ticket.ok_or_else(|| refusal("Only the host of an online table can invite."))?;
        self.peers.talk().invite_to_play(
            peer,
            &PlayInvitation { ticket, game: game.name, dealer: dealer.name, warning: dealer.warning },
        )
    }

    /// Goes online, if need be, and where it can at the address that guests already know.
    fn listen_for_guests(&self, as_before: Option<SocketAddr>) -> Result<SocketAddr> {
        if let Some(address) = as_before.filter(|_| self.peers.presence().listening_address().is_none()) {
            // If the port has been taken or the address is gone, any free port of the same kind will do.
            let elsewhere = if address.ip().is_loopback() { address.ip() } else { [0; 4].into() };
            self.peers
                .presence()
                .listen(address)
                .or_else(|_| self.peers.presence().listen(SocketAddr::new(elsewhere, 0)))?;
        }
        self.peers.presence().own_ticket()?;
        self.peers
            .presence()
            .listening_address()
            .ok_or_else(|| refusal("This home went offline while opening the table."))
    }

    fn start_table(
        &self,
        id: String,
        role: Role,
        proposal: Proposal,
        prepare: impl FnOnce(&mut Table) -> Result<()> + Send + 'static,
    ) -> Result<MatchView> {
        if self.matches.tables.lock().len() >= OPEN_TABLES {
            refuse!("You are at {OPEN_TABLES} tables already; leave one first.");
        }
        let table = Handle::start(Room::plan(self, id, role, proposal)?);
        if let Err(error) = table.request(prepare) {
            table.leave();
            return Err(error);
        }
        self.matches.tables.lock().push(table.clone());
        table.view()
    }
}

fn settle(game: &Game, plan: &TablePlan) -> Result<Settings> {
    let seats = plan.seats.unwrap_or(game.ruleset.manifest().seats[0]);
    let dealer = game.dealer_named(plan.dealer.as_deref(), seats)?;
    let clock_seconds = plan.clock_seconds.filter(|&seconds| seconds > 0);
    let settings =
        Settings { seats, dealer, options: plan.options.clone(), sealed: plan.sealed, clock_seconds };
    settings.check(game)?;
    Ok(settings)
}

/// A match's id is this home's own choice, because it names a file.
fn new_id() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}
