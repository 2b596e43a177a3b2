//! A match under way: this computer's seats, and the signed messages between them and the others.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use freehold_engine::{Choice, Match, Outcome, Seat, Terms};
use freehold_formats::Face;
use freehold_ledger::Key;
use serde_bytes::ByteBuf;

use super::bots::BotSeat;
use super::links::LinkId;
use super::lobby::Agreement;
use super::room::Room;
use crate::matches::archive::{Archive, Journal, Saved, SavedSeat};
use crate::matches::refusal;
use crate::matches::wire::{Message, PACKET_BYTES};
use crate::matches::{MatchEvent, archive};
use crate::{Error, Result};

pub(super) struct Play {
    terms: Arc<Terms>,
    pub(super) faces: Vec<Face>,
    /// This home's player or spectator first, and then the host's bots.
    seats: Vec<LocalSeat>,
    /// Both are empty between jobs.
    unsaved: Journal,
    unsent: Vec<Message>,
    /// The step that the clock is timing, and when it began.
    timing: (u32, Instant),
    /// The peers that have said they have the result.
    done: BTreeSet<Key>,
    given_up_elsewhere: bool,
    /// Held until the result is stored.
    lock: Option<freehold_store::OpenMatch>,
}

struct LocalSeat {
    engine: Match,
    bot: Option<BotSeat>,
}

impl Play {
    /// Saves the match's secrets, before any message depends on them, and begins.
    pub(super) fn start(room: &mut Room, agreement: Agreement) -> Result<Self> {
        let Agreement { terms, images, players } = agreement;
        let secrets = &room.tables.matches.secrets;
        let seats =
            players.iter().map(|player| SavedSeat::new(&player.key, &secrets.take(terms.dealer), player.bot));
        let saved = Saved {
            proposal: room.proposal(),
            role: room.role.clone(),
            roster: room.roster.clone(),
            seats: seats.collect(),
            terms,
            images,
        };
        let summary = archive::Summary::new(&room.info.name, &saved, room.my_seat());
        let lock = room.tables.archive().create(&room.id, &summary, &saved)?;
        let play = Self::restore(room, saved, &Journal::default(), lock)?;
        room.links.ids().for_each(|link| play.greet(room, link));
        Ok(play)
    }

    pub(super) fn restore(
        room: &Room,
        saved: Saved,
        journal: &Journal,
        lock: freehold_store::OpenMatch,
    ) -> Result<Self> {
        let Saved { terms, images, seats: saved_seats, .. } = saved;
        let ruleset = &room.game.ruleset;
        let mut seats = Vec::new();
        for (index, seat) in saved_seats.iter().enumerate() {
            let engine =
                Match::seated(ruleset, (*terms).clone(), seat.key(), &seat.secret()?, journal.of(index))?;
            seats.push(LocalSeat { engine, bot: seat.bot.map(BotSeat::new) });
        }
        if seats.is_empty() {
            seats.push(LocalSeat {
                engine: Match::observer(ruleset, (*terms).clone(), journal.of(0))?,
                bot: None,
            });
        }
        let faces = room.game.faces_in_play(&seats[0].engine.view().faces, &images);
        let timing = (seats[0].engine.step(), Instant::now());
        let (unsaved, unsent, done) = Default::default();
        Ok(Self {
            terms,
            faces,
            seats,
            unsaved,
            unsent,
            timing,
            done,
            given_up_elsewhere: false,
            lock: Some(lock),
        })
    }

    /// The match as this home's player or spectator has it.
    pub(super) fn mine(&self) -> &Match {
        &self.seats[0].engine
    }

    /// Whether every seat has signed the terms.
    pub(super) fn has_begun(&self) -> bool {
        self.mine().step() > 0
    }

    pub(super) fn waiting_since(&self) -> Instant {
        self.timing.1
    }

    pub(super) fn is_over(&self) -> bool {
        self.lock.is_none()
    }

    /// Whether no seat still needs a message from this computer.
    pub(super) fn is_settled(&self, room: &Room) -> bool {
        let mut guests = room.roster.players.iter().skip(1).filter(|player| !player.bot);
        let heard = if room.is_host() {
            guests.all(|guest| self.done.contains(&guest.key))
        } else {
            !self.done.is_empty()
        };
        self.is_over() && heard
    }

    /// Begins to catch up with a peer, on a new connection or at the start of play.
    pub(super) fn greet(&self, room: &Room, link: LinkId) {
        let message = match room.links.player_at(link) {
            Some(_) => Message::Since(self.mine().step()),
            None => Message::Terms(Arc::new(self.terms.to_bytes().into())),
        };
        room.links.tell(link, &message);
    }

    pub(super) fn hear(&mut self, room: &mut Room, link: LinkId, message: Message) -> Result<()> {
        let from_a_seat = room.seat_at(link).is_some();
        match &message {
            Message::Since(step) if room.links.may_catch_up(link) => self.send_log(room, link, *step),
            Message::Play(bytes) if from_a_seat => match self.receive(None, bytes) {
                Ok(true) => room.links.tell_everyone(Some(link), &message),
                Err(_) if !self.has_begun() => return Err(disagreement()),
                // The engine keeps whatever is evidence. The rest is noise that proves nothing.
                Ok(false) | Err(_) => {}
            },
            Message::Abandoned if from_a_seat && !self.is_over() => {
                self.given_up_elsewhere = true;
                self.abandon();
            }
            Message::Done => self.done.extend(room.links.player_at(link).filter(|_| from_a_seat)),
            _ => {}
        }
        Ok(())
    }

    fn send_log(&self, room: &Room, link: LinkId, since: u32) {
        for bytes in self.mine().messages_since(since) {
            room.links.tell(link, &play_message(bytes));
        }
        if self.is_over() {
            self.farewells().for_each(|message| room.links.tell(link, &message));
        }
    }

    fn farewells(&self) -> impl Iterator<Item = Message> {
        let abandoned = matches!(self.mine().outcome(), Some(Outcome::Abandoned { .. }));
        abandoned.then_some(Message::Abandoned).into_iter().chain([Message::Done])
    }

    /// Hands a message to every local seat but its sender. True if it was news.
    fn receive(&mut self, sender: Option<usize>, bytes: &[u8]) -> Result<bool> {
        let mut news = false;
        for (_, seat) in self.seats.iter_mut().enumerate().filter(|(index, _)| Some(*index) != sender) {
            news |= seat.engine.receive(bytes)?;
        }
        Ok(news)
    }

    /// Lets the local seats answer each other once, and is true if they may have more to say.
    /// When they have not, it saves all that they heard and said, and only then sends it.
    pub(super) fn advance(&mut self, room: &Room) -> Result<bool> {
        let said_before = self.unsent.len();
        for index in 0..self.seats.len() {
            let output = self.seats[index].engine.drain();
            self.unsaved.extend(index, output.save);
            for bytes in output.send {
                if bytes.len() > PACKET_BYTES && !room.is_practice() {
                    refuse!(
                        "These decks are too large for the {} dealer over a network; choose another.",
                        self.terms.dealer
                    );
                }
                self.receive(Some(index), &bytes)?;
                self.unsent.push(play_message(bytes));
            }
        }
        self.show_moments(room);
        if self.seats.len() > 1 && self.unsent.len() > said_before {
            return Ok(true);
        }
        self.save_and_send(room)?;
        if self.timing.0 != self.mine().step() {
            self.timing = (self.mine().step(), Instant::now());
        }
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.bot.iter_mut().for_each(|bot| bot.consider(&seat.engine, index, &room.mailbox));
        }
        self.store_any_result(room).map(|()| false)
    }

    fn save_and_send(&mut self, room: &Room) -> Result<()> {
        let journal = std::mem::take(&mut self.unsaved);
        if let Some(open) = &mut self.lock {
            Archive::append(open, journal)?;
        }
        self.unsent.drain(..).for_each(|message| room.links.tell_everyone(None, &message));
        Ok(())
    }

    fn show_moments(&mut self, room: &Room) {
        for table in self.seats[0].engine.take_moments() {
            room.tables.events.tell(MatchEvent::Moment { id: room.id.clone(), table: Box::new(table) });
        }
        self.seats[1..].iter_mut().for_each(|bot| drop(bot.engine.take_moments()));
    }

    fn store_any_result(&mut self, room: &Room) -> Result<()> {
        if let Some(outcome) = self.outcome()
            && let Some(open) = self.lock.take()
        {
            room.tables.archive().finish(open, &outcome, &self.mine().replay())?;
            self.farewells().for_each(|message| room.links.tell_everyone(None, &message));
        }
        Ok(())
    }

    /// Makes a move for a local seat, if the match is still at the step that it was chosen for.
    pub(super) fn act(&mut self, index: usize, step: u32, choice: &Choice) -> Result<()> {
        let engine = &mut self.seats[index].engine;
        if engine.step() != step || engine.outcome().is_some() {
            refuse!("The match has moved on since that move was chosen.");
        }
        Ok(engine.act(choice)?)
    }

    pub(super) fn concede(&mut self) {
        self.seats[0].engine.concede();
    }

    pub(super) fn abandon(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.engine.abandon());
    }

    /// The result. When another seat gave up, whom it was waiting for is only its word, so nobody is named.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        match self.mine().outcome()? {
            Outcome::Abandoned { .. } if self.given_up_elsewhere => {
                Some(Outcome::Abandoned { awaited: Vec::new() })
            }
            outcome => Some(outcome.clone()),
        }
    }

    pub(super) fn awaited(&self) -> Vec<Seat> {
        self.mine().awaited()
    }
}

fn play_message(bytes: Vec<u8>) -> Message {
    Message::Play(Arc::new(ByteBuf::from(bytes)))
}

fn disagreement() -> Error {
    refusal("The seats disagree about the cards in play; sync with each other, then try again.")
}
