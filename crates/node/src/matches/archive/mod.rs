//! Matches on disk: enough to resume one that is under way, and the replay of one that is over.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use ed25519_dalek::SigningKey;
use freehold_dealer::Secret;
use freehold_engine::{Outcome, Seat, Terms};
use freehold_store::{KeptMatch, MatchError, Matches, OpenMatch};
use serde::{Deserialize, Serialize};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

use super::table::Role;
use super::wire::{Proposal, Roster};
use super::{BotStyle, MatchSummary};
use crate::Result;
use crate::games::Images;
use crate::matches::Tables;
use crate::matches::refusal;

const SAVED_VERSION: u8 = 1;

/// What the list of matches shows. It is stored as JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    game: String,
    players: Vec<String>,
    me: Option<Seat>,
    hosting: bool,
    outcome: Option<Outcome>,
}

impl Summary {
    pub(super) fn new(game: &str, saved: &Saved, me: Option<Seat>) -> Self {
        Self {
            game: game.to_owned(),
            players: saved.roster.players.iter().map(|player| player.name.clone()).collect(),
            me,
            hosting: matches!(saved.role, Role::Host { .. }),
            outcome: None,
        }
    }

    fn to_text(&self) -> Result<String> {
        serde_json::to_string(self).map_err(refusal)
    }
}

/// A match at its first step. The store encrypts it, and erases it once the match is over.
///
/// It holds the game and the cards themselves, so that no later change to either can affect it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(super) proposal: Proposal,
    pub(super) role: Role,
    pub(super) roster: Roster,
    pub(super) terms: Arc<Terms>,
    pub(super) images: Images,
    pub(super) seats: Vec<SavedSeat>,
}

impl Saved {
    fn to_bytes(&self) -> Result<Zeroizing<Vec<u8>>> {
        Ok(Zeroizing::new(postcard::to_stdvec(&(SAVED_VERSION, self)).map_err(refusal)?))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let saved = match bytes.split_first() {
            Some((&SAVED_VERSION, saved)) => postcard::from_bytes(saved).ok(),
            Some((&version, _)) if version > SAVED_VERSION => {
                refuse!("This match comes from a newer Freehold; install the latest release.")
            }
            _ => None,
        };
        saved.ok_or_else(|| refusal("This match is damaged and cannot be resumed; you can delete it."))
    }
}

#[derive(Serialize, Deserialize, Zeroize, ZeroizeOnDrop)]
pub(super) struct SavedSeat {
    key: [u8; 32],
    secret: Vec<u8>,
    #[zeroize(skip)]
    pub(super) bot: Option<BotStyle>,
}

impl SavedSeat {
    pub(super) fn new(key: &SigningKey, secret: &Secret, bot: Option<BotStyle>) -> Self {
        Self { key: key.to_bytes(), secret: secret.to_bytes().to_vec(), bot }
    }

    pub(super) fn key(&self) -> SigningKey {
        SigningKey::from_bytes(&self.key)
    }

    pub(super) fn secret(&self) -> Result<Secret> {
        Ok(Secret::from_bytes(&self.secret).map_err(freehold_engine::Error::from)?)
    }
}

/// What each of this computer's seats has asked to have saved. On disk an entry ends with its seat's index.
#[derive(Default)]
pub(crate) struct Journal(Vec<Vec<Vec<u8>>>);

impl Journal {
    pub(super) fn of(&self, index: usize) -> &[Vec<u8>] {
        self.0.get(index).map_or(&[], Vec::as_slice)
    }

    pub(super) fn extend(&mut self, index: usize, entries: impl IntoIterator<Item = Vec<u8>>) {
        self.0.resize_with(self.0.len().max(index + 1), Vec::new);
        self.0[index].extend(entries);
    }
}

pub(super) struct Archive(Matches);

impl Tables {
    pub(super) fn archive(&self) -> Archive {
        Archive(self.home.store().matches())
    }
}

impl Archive {
    pub(super) fn create(&self, id: &str, summary: &Summary, saved: &Saved) -> Result<OpenMatch> {
        Ok(self.0.create(id, jiff::Timestamp::now().as_second(), &summary.to_text()?, &saved.to_bytes()?)?)
    }

    pub(super) fn append(open: &mut OpenMatch, journal: Journal) -> Result<()> {
        let mut entries = Vec::new();
        for (index, of_seat) in (0..).zip(journal.0) {
            entries.extend(of_seat.into_iter().map(|mut entry| {
                entry.push(index);
                entry
            }));
        }
        Ok(open.append(&entries)?)
    }

    pub(super) fn reopen(&self, id: &str) -> Result<(Saved, Journal, OpenMatch)> {
        let open = self.0.open(id)?;
        let saved = Saved::from_bytes(&open.setup()?)?;
        let mut journal = Journal::default();
        for mut entry in open.journal()? {
            let index = entry.pop().unwrap_or(0);
            journal.extend(index.into(), [entry]);
        }
        Ok((saved, journal, open))
    }

    /// Keeps the replay in place of the journal and the secrets.
    pub(super) fn finish(&self, open: OpenMatch, outcome: &Outcome, replay: &[u8]) -> Result<()> {
        let kept = self.0.get(open.id())?.ok_or(freehold_store::Error::from(MatchError::Unknown))?;
        let summary = serde_json::from_str(&kept.summary).map_err(refusal)?;
        Ok(open.finish(&Summary { outcome: Some(outcome.clone()), ..summary }.to_text()?, replay)?)
    }

    pub(super) fn replay(&self, id: &str) -> Result<Vec<u8>> {
        Ok(self.0.replay(id)?)
    }

    pub(super) fn forget(&self, id: &str) -> Result<()> {
        Ok(self.0.delete(id)?)
    }

    /// Newest first.
    pub(super) fn list(&self) -> Result<Vec<MatchSummary>> {
        let listed = |row: KeptMatch| {
            let Summary { game, players, me, hosting, outcome } =
                serde_json::from_str(&row.summary).map_err(refusal)?;
            Ok(MatchSummary {
                id: row.id,
                game,
                started: row.time.unsigned_abs(),
                players,
                me,
                hosting,
                outcome,
            })
        };
        self.0.list()?.into_iter().map(listed).collect()
    }

    /// The whole id of the one match that begins so. It is only hex digits, so it can name a file.
    pub(super) fn find(&self, prefix: &str) -> Result<String> {
        let rows = self.0.list()?;
        let mut ids = rows.into_iter().map(|row| row.id).filter(|id| id.starts_with(prefix));
        match (ids.next(), ids.next()) {
            (Some(id), None) if id.bytes().all(|digit| digit.is_ascii_hexdigit()) => Ok(id),
            (Some(_), Some(_)) => refuse!("Several matches begin with {prefix}; give more of the id."),
            _ => refuse!("This home has kept no match {prefix}."),
        }
    }
}
