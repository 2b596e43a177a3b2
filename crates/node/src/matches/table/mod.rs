//! A table: one match, from the first empty seat to the result.
//!
//! Each table has a thread of its own, which does all of its cryptography. The front end, the network and
//! the bots reach it only by posting jobs, and read the snapshot that it publishes after each.

mod bots;
mod decks;
mod exchange;
mod handle;
mod links;
mod lobby;
mod peers;
mod play;
mod requests;
mod room;
mod snapshot;
#[cfg(test)]
mod vectors;

use tokio::sync::watch;

pub(crate) use self::handle::{Handle, Mailbox};
use self::lobby::Lobby;
use self::play::Play;
pub(crate) use self::room::{Role, Room};
use self::snapshot::Snapshot;
use super::MatchEvent;
use super::wire::Message;
use crate::{Error, Result};

pub(crate) struct Table {
    room: Room,
    stage: Stage,
    published: watch::Sender<Option<Snapshot>>,
}

enum Stage {
    Lobby(Box<Lobby>),
    Play(Box<Play>),
    Closed(String),
}

impl Table {
    /// Does all that the last job has made possible, and shows the front end each stage on the way.
    fn advance(&mut self) {
        let mut more = true;
        while more {
            more = self.advance_once().unwrap_or_else(|error| {
                self.close(&error);
                false
            });
            self.publish();
        }
    }

    /// True if there is more to do.
    fn advance_once(&mut self) -> Result<bool> {
        match &mut self.stage {
            Stage::Lobby(lobby) => {
                let Some(agreement) = lobby.advance(&mut self.room)? else { return Ok(false) };
                self.stage = Stage::Play(Box::new(Play::start(&mut self.room, agreement)?));
                Ok(true)
            }
            Stage::Play(play) => play.advance(&self.room),
            Stage::Closed(_) => Ok(false),
        }
    }

    fn publish(&self) {
        self.published.send_replace(Some(self.snapshot()));
        self.room.tables.events.tell(MatchEvent::Changed { id: self.room.id.clone() });
    }

    /// Whether every seat has signed the terms.
    fn has_begun(&self) -> bool {
        matches!(&self.stage, Stage::Play(play) if play.has_begun() || play.is_over())
    }

    /// Before play this breaks up the table for everyone. Later, the others wait for this seat to resume.
    fn close(&mut self, why: &Error) {
        if matches!(self.stage, Stage::Closed(_)) {
            return;
        }
        if !self.has_begun() {
            self.room.links.tell_everyone(None, &Message::Leaving(why.to_string()));
        }
        if !self.has_begun() && matches!(self.stage, Stage::Play(_)) {
            self.stage = Stage::Closed(why.to_string());
            // Failing that, the match stays in the list, where the player can delete it.
            let _ = self.room.tables.archive().forget(&self.room.id);
        }
        self.room.links.close_all();
        self.stage = Stage::Closed(why.to_string());
    }
}
