//! What a table has at every stage: the game, the people and the connections to them.

use std::collections::VecDeque;
use std::net::SocketAddr;

use freehold_engine::Seat;
use freehold_ledger::Key;
use freehold_net::Ticket;
use serde::{Deserialize, Serialize};

use super::Mailbox;
use super::links::{LinkId, Links};
use crate::Result;
use crate::games::Game;
use crate::matches::Tables;
use crate::matches::wire::{Message, NAME_BYTES, Proposal, Roster, Settings, TALK_BYTES, Token};
use crate::matches::{GameInfo, GameOrigin, TableTalk};

const TALK_LINES: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Role {
    /// With no address, every seat is on this computer.
    Host {
        address: Option<SocketAddr>,
    },
    Guest {
        host: Ticket,
        watching: bool,
    },
}

pub(crate) struct Room {
    pub(super) tables: Tables,
    pub(super) id: String,
    pub(super) mailbox: Mailbox,
    pub(super) token: Token,
    pub(super) game: Game,
    pub(super) info: GameInfo,
    pub(super) settings: Settings,
    pub(super) role: Role,
    pub(super) roster: Roster,
    pub(super) links: Links,
    pub(super) talk: VecDeque<TableTalk>,
}

impl Room {
    /// Checks a proposal, and returns what furnishes a room for it.
    pub(crate) fn plan(
        tables: &Tables,
        id: String,
        role: Role,
        proposal: Proposal,
    ) -> Result<impl FnOnce(Mailbox) -> Self + use<>> {
        let Proposal { token, game, settings } = proposal;
        let game = Game::unpack(game)?;
        settings.check(&game)?;
        let stranger =
            if matches!(role, Role::Host { .. }) { GameOrigin::Folder } else { GameOrigin::Unknown };
        let info = tables.games.describe_game(&game, stranger)?;
        let tables = tables.clone();
        Ok(move |mailbox| {
            let (roster, links, talk) = Default::default();
            Self { tables, id, mailbox, token, game, info, settings, role, roster, links, talk }
        })
    }

    pub(super) fn proposal(&self) -> Proposal {
        Proposal { token: self.token, game: self.game.package(), settings: self.settings.clone() }
    }

    pub(super) fn is_host(&self) -> bool {
        matches!(self.role, Role::Host { .. })
    }

    pub(super) fn takes_guests(&self) -> bool {
        matches!(self.role, Role::Host { address: Some(_) })
    }

    pub(super) fn is_practice(&self) -> bool {
        matches!(self.role, Role::Host { address: None })
    }

    pub(super) fn is_watching(&self) -> bool {
        matches!(self.role, Role::Guest { watching: true, .. })
    }

    pub(super) fn is_full(&self) -> bool {
        self.roster.players.len() == usize::from(self.settings.seats)
    }

    pub(super) fn seat_of(&self, key: &Key) -> Option<Seat> {
        (0..).zip(&self.roster.players).find_map(|(seat, player)| (player.key == *key).then_some(seat))
    }

    pub(super) fn my_seat(&self) -> Option<Seat> {
        self.seat_of(&self.tables.home.key()).filter(|_| !self.is_watching())
    }

    /// The seat of whoever is at the other end of a link.
    pub(super) fn seat_at(&self, link: LinkId) -> Option<Seat> {
        self.seat_of(&self.links.player_at(link)?)
    }

    /// Whether a link may speak for a seat: a guest for its own, and the host for all but mine.
    pub(super) fn speaks_for(&self, link: LinkId, seat: Seat) -> bool {
        if self.is_host() {
            return self.seat_at(link) == Some(seat);
        }
        usize::from(seat) < self.roster.players.len() && self.my_seat() != Some(seat)
    }

    pub(super) fn name_of(&self, seat: Seat) -> &str {
        self.roster.players.get(usize::from(seat)).map_or("Someone", |player| &player.name)
    }

    /// Sends to the other seats, but not back along the link that the message came by.
    pub(super) fn tell_seats(&self, came_by: Option<LinkId>, message: &Message) {
        for link in self.links.ids().filter(|&link| Some(link) != came_by && self.seat_at(link).is_some()) {
            self.links.tell(link, message);
        }
    }

    /// As host, brings the roster up to date with the links and sends it out.
    pub(super) fn call_the_roll(&mut self) {
        let me = self.tables.home.key();
        for player in &mut self.roster.players {
            player.connected = player.bot || player.key == me || self.links.to_player(&player.key).is_some();
        }
        self.roster.spectators = self.links.spectators();
        self.links.tell_everyone(None, &Message::Roster(self.roster.clone()));
    }

    /// As guest, takes the host's roster unless it is one that no honest host would send.
    pub(super) fn hear_the_roll(&mut self, roster: Roster, host: &Key) -> Result<()> {
        let players = &roster.players;
        let sound = players.len() <= usize::from(self.settings.seats)
            && players.first().is_some_and(|first| first.key == *host)
            && players.iter().enumerate().all(|(seat, player)| {
                player.name.len() <= NAME_BYTES && players[..seat].iter().all(|other| other.key != player.key)
            });
        let same_people = players.iter().map(|new| (new.key, &new.name, new.bot)).eq(self
            .roster
            .players
            .iter()
            .map(|old| (old.key, &old.name, old.bot)));
        if !sound || (self.is_full() && !same_people) {
            refuse!("The host sent a list of players that cannot be right.");
        }
        self.roster = roster;
        Ok(())
    }

    pub(super) fn pass_on_talk(&mut self, came_by: Option<LinkId>, seat: Seat, text: String) -> Result<()> {
        if text.len() > TALK_BYTES {
            refuse!("A line of chat may be at most {TALK_BYTES} bytes long.");
        }
        if self.talk.len() == TALK_LINES {
            self.talk.pop_front();
        }
        let number = self.talk.back().map_or(0, |last| last.number.wrapping_add(1));
        self.talk.push_back(TableTalk { number, name: self.name_of(seat).to_owned(), text: text.clone() });
        self.links.tell_everyone(came_by, &Message::Talk { seat, text });
        Ok(())
    }
}
