//! The tables that a hub referees because a member has asked.

#[cfg(test)]
mod tests;

use freehold_club::Caller;
use freehold_club::board::Booking;
use freehold_dealer::Kind;
use freehold_table::wire::Token;
use freehold_table::{Hash, Order, TableId, Time};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::ClubError;
use crate::games::Games;
use crate::home::{self, Home};
use crate::matches::{RefereedTables, TablePlan, now};

const BOOKED: &str = "booked-tables";
const AT_ONCE: usize = 256;
/// Tables with a free seat that one address may have booked.
const WAITING: usize = 8;
const FROM_ONE_SOURCE: usize = 32;
/// An open table has no clock while nobody wants to move, so each is dismissed after so many seconds.
const LIFE: u64 = 12 * 60 * 60;
/// Matches that are kept, for seats that come back to hear their result.
const KEPT: usize = 1024;
const USUAL_CLOCK_SECONDS: u32 = 300;
/// With a longer one, two idle seats could keep a table from the others.
const LONGEST_CLOCK_SECONDS: u32 = 1800;
const TIDY_AFTER: Time = Time::from_secs(60);

pub(super) struct Bookings {
    home: Home,
    games: Games,
    tables: RefereedTables,
    /// Each with where it was asked for from. It is held throughout a booking, so that two cannot take one place.
    open: Mutex<Vec<(TableId, Option<Hash>)>>,
    tidied: Mutex<Option<Time>>,
}

#[derive(Serialize, Deserialize)]
struct Booked {
    table: TableId,
    time: u64,
}

impl Bookings {
    pub(super) fn new(home: &Home, games: &Games, tables: &RefereedTables) -> Self {
        let (open, tidied) = Default::default();
        Self { home: home.clone(), games: games.clone(), tables: tables.clone(), open, tidied }
    }

    pub(super) fn book(&self, Caller { source, .. }: Caller, booking: Booking) -> Result<Token> {
        let Booking { game, set, format, seats, options, proxies, sealed, lists, best_of, clock_seconds } =
            booking;
        let mut open = self.open.lock();
        open.retain(|(table, _)| self.tables.is_open(*table));
        let theirs = Vec::from_iter(open.iter().filter(|(_, from)| *from == Some(source)));
        let waiting = theirs.iter().filter(|(table, _)| self.tables.is_waiting(*table));
        if open.len() >= AT_ONCE || theirs.len() >= FROM_ONE_SOURCE || waiting.count() >= WAITING {
            return Err(ClubError::NoRoom.into());
        }
        let game = self.games.game_to_referee(&game, set.as_deref(), seats)?.ok_or(ClubError::UnknownGame)?;
        let clock = clock_seconds.filter(|&seconds| seconds > 0).unwrap_or(USUAL_CLOCK_SECONDS);
        let plan = TablePlan {
            // Of the dealers that prove all that they do, it costs a referee the least by far.
            dealer: Some(Kind::Elgamal.name().to_owned()),
            options: options.into_iter().collect(),
            proxies: proxies || set.is_some(),
            clock_seconds: Some(clock.min(LONGEST_CLOCK_SECONDS)),
            seats,
            sealed,
            format,
            lists,
            best_of,
            ..TablePlan::default()
        };
        let token = self.tables.book(game, &plan)?;
        let table = TableId::of(&self.home.key(), &token);
        open.push((table, Some(source)));
        self.home
            .store()
            .write(|tx| home::keep(tx, BOOKED, &table.0, &Booked { table, time: home::now() }))?;
        Ok(token)
    }

    /// Takes up those that are unfinished, as after a restart, and deletes the oldest.
    pub(super) fn keep(&self) -> Result<()> {
        if self.tidied.lock().is_some_and(|last| now() < last + TIDY_AFTER) {
            return Ok(());
        }
        *self.tidied.lock() = Some(now());
        self.tidy(home::now(), KEPT)
    }

    fn tidy(&self, date: u64, most_kept: usize) -> Result<()> {
        let mut all: Vec<Booked> = self.home.store().read(|view| home::load_all(view, BOOKED))?;
        for booked in all.iter().filter(|it| self.tables.is_open(it.table) && it.time + LIFE < date) {
            self.tables.order(booked.table, Order::Dismiss)?;
        }
        all.retain(|booked| !self.tables.is_open(booked.table));
        all.sort_by_key(|booked| std::cmp::Reverse(booked.time));
        let mut kept = 0;
        for Booked { table, .. } in all {
            // One that cannot be resumed, such as one from a backup, still counts.
            kept += usize::from(self.tables.resume_as_referee(table).unwrap_or(true));
            if self.tables.is_open(table) {
                self.open.lock().push((table, None));
            } else if kept > most_kept || !self.tables.is_kept(table) {
                self.tables.delete(table)?;
                self.home.store().write(|tx| tx.delete(BOOKED, &table.0))?;
            }
        }
        Ok(())
    }
}
