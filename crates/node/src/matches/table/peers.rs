//! What a table does when a peer arrives, speaks or is lost.

use freehold_ledger::Key;
use freehold_net::Stream;

use super::links::LinkId;
use super::{Role, Stage, Table};
use crate::Result;
use crate::matches::connect;
use crate::matches::wire::{Greeting, Hello, Message, TALK_BYTES};

/// Connections of people with no seat. A seated player can always come back.
const ONLOOKERS: usize = 16;

impl Table {
    /// As host, greets a guest.
    pub(crate) fn admit(&mut self, stream: Stream, hello: Hello) {
        let peer = Key(stream.peer().0);
        let greeting = self.greeting(&peer, hello).unwrap_or_else(|why| Greeting::Refused(why.to_string()));
        let refused = matches!(greeting, Greeting::Refused(_));
        let room = &mut self.room;
        let replaced = room.links.to_player(&peer).filter(|_| !hello.watching);
        let link = room.links.open(stream, hello.watching, Some(greeting), &room.mailbox);
        if refused {
            return room.links.close(link);
        }
        replaced.into_iter().for_each(|old| room.links.close(old));
        room.call_the_roll();
        if let Stage::Play(play) = &self.stage {
            play.greet(room, link);
        }
    }

    fn greeting(&mut self, peer: &Key, hello: Hello) -> Result<Greeting> {
        let in_use = self.room.links.in_use();
        let room = &self.room;
        let seated = !hello.watching && room.seat_of(peer).is_some();
        let onlookers =
            in_use.saturating_sub(room.links.ids().filter(|&link| room.seat_at(link).is_some()).count());
        match (&self.stage, hello.returning_to) {
            (Stage::Closed(_), _) => refuse!("The host has closed this table."),
            _ if *peer == room.tables.home.key() => {
                refuse!("This is your own table; a guest needs another home.")
            }
            _ if !seated && onlookers >= ONLOOKERS => {
                refuse!("Too many people are at this table; try again later.")
            }
            (Stage::Play(_), Some(_)) if seated || hello.watching => Ok(Greeting::WelcomeBack),
            (_, Some(_)) => refuse!("The host has no match under way with a seat for you."),
            _ if seated => refuse!("You already have a seat at this table; resume the match."),
            _ if room.is_full() && !hello.watching => {
                refuse!("Every seat at this table is taken, but you can watch.")
            }
            _ => Ok(Greeting::Proposal(Box::new(room.proposal()))),
        }
    }

    /// As guest, takes a connection that the host has greeted.
    pub(crate) fn reach_host(&mut self, stream: Stream) {
        if matches!(self.stage, Stage::Closed(_)) {
            return;
        }
        let room = &mut self.room;
        room.links.close_all();
        let link = room.links.open(stream, false, None, &room.mailbox);
        if let Stage::Play(play) = &self.stage {
            play.greet(room, link);
        }
    }

    pub(super) fn hear(&mut self, link: LinkId, message: Message) -> Result<()> {
        let room = &mut self.room;
        if !room.links.is_open(link) {
            return Ok(());
        }
        match (message, &mut self.stage) {
            (Message::Roster(roster), _) if !room.is_host() => match room.links.player_at(link) {
                Some(host) => room.hear_the_roll(roster, &host),
                None => Ok(()),
            },
            (Message::Talk { seat, text }, _) if room.speaks_for(link, seat) && text.len() <= TALK_BYTES => {
                room.pass_on_talk(Some(link), seat, text)
            }
            (Message::Leaving(why), _) => self.hear_farewell(link, &why),
            (message, Stage::Lobby(lobby)) => lobby.hear(room, link, message),
            (message, Stage::Play(play)) => play.hear(room, link, message),
            (_, Stage::Closed(_)) => Ok(()),
        }
    }

    fn hear_farewell(&mut self, link: LinkId, why: &str) -> Result<()> {
        let room = &mut self.room;
        let seat = room.seat_at(link).filter(|_| room.is_full());
        if room.is_host() && seat.is_none() {
            return self.lose(link);
        }
        let who = seat.map_or("The host", |seat| room.name_of(seat)).to_owned();
        if !self.has_begun() {
            refuse!("{who} left: {}", why.chars().take(TALK_BYTES).collect::<String>());
        }
        Ok(())
    }

    pub(super) fn lose(&mut self, link: LinkId) -> Result<()> {
        let room = &mut self.room;
        if !room.links.is_open(link) {
            return Ok(());
        }
        let seat = room.seat_at(link);
        room.links.close(link);
        match (&self.stage, &room.role, seat) {
            (Stage::Lobby(_), Role::Guest { .. }, _) => refuse!("The connection to the host was lost."),
            (Stage::Lobby(_), _, Some(seat)) if room.is_full() => {
                refuse!("The connection to {} was lost before the match began.", room.name_of(seat))
            }
            (Stage::Lobby(_), _, Some(seat)) => drop(room.roster.players.remove(usize::from(seat))),
            (Stage::Play(play), Role::Guest { .. }, _) if !play.is_settled(room) => self.return_to_host(),
            _ => {}
        }
        if self.room.is_host() {
            self.room.call_the_roll();
        }
        Ok(())
    }

    /// As guest, keeps trying to reach the host until it answers or the player leaves.
    pub(super) fn return_to_host(&self) {
        let room = &self.room;
        if let Role::Guest { host, watching } = &room.role {
            let hello = Hello::new(Some(room.token), *watching);
            connect::keep_dialling(room.tables.clone(), host.clone(), hello, room.mailbox.clone());
        }
    }
}
