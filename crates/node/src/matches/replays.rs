//! Checking a replay, and stepping through it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use freehold_engine::{FaceView, Outcome, Replay, View};
use parking_lot::Mutex;

use super::{GameOrigin, PlayerView, ReplayInfo};
use crate::home::Destination;
use crate::{Error, Node, Result, refuse};

/// The encoded size of all the positions that are held at once.
const POSITION_BYTES: usize = 64 << 20;

/// The replay that the window is showing. Its faces are the same in every position, so they are kept once.
#[derive(Default)]
pub(super) struct OpenReplay(Mutex<(Vec<FaceView>, Vec<View>)>);

/// What a replay proves.
pub struct VerifiedReplay {
    pub game: String,
    /// The name and the key of each seat.
    pub players: Vec<(String, String)>,
    pub outcome: Outcome,
}

/// Checks every signature and proof in a replay file. It needs no home.
pub fn verify_replay(path: &Path) -> Result<VerifiedReplay> {
    let replay = read(path)?;
    let outcome = unblamed(replay.verify()?);
    Ok(VerifiedReplay {
        game: replay.ruleset().manifest().name.clone(),
        players: players(&replay).collect(),
        outcome,
    })
}

/// Anyone can cut a replay short, so one that stops early says nothing about who fell silent.
fn unblamed(outcome: Outcome) -> Outcome {
    match outcome {
        Outcome::Abandoned { .. } => Outcome::Abandoned { awaited: Vec::new() },
        proved => proved,
    }
}

fn players(replay: &Replay) -> impl Iterator<Item = (String, String)> {
    let terms = replay.terms();
    terms
        .lineup
        .players
        .iter()
        .zip(&terms.signers)
        .map(|(player, signer)| (player.name.clone(), hex::encode(signer.key)))
}

fn read(path: &Path) -> Result<Replay> {
    let mut bytes = Vec::new();
    let reading =
        File::open(path).and_then(|file| file.take(Replay::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    reading.map_err(|error| Error::new(format!("Cannot read {}: {error}.", path.display())))?;
    Ok(Replay::from_bytes(&bytes)?)
}

impl Node {
    pub fn save_replay(&self, id: &str, path: &Path) -> Result<()> {
        let archive = self.archive();
        let replay = archive.replay(&archive.find(id)?)?;
        Destination::prepare(path)?.write(&replay)
    }

    /// Checks a kept match afresh, and makes it the one that `replay_position` shows.
    pub fn open_replay(&self, id: &str) -> Result<ReplayInfo> {
        let archive = self.archive();
        self.show_replay(&Replay::from_bytes(&archive.replay(&archive.find(id)?)?)?)
    }

    pub fn open_replay_file(&self, path: &Path) -> Result<ReplayInfo> {
        self.show_replay(&read(path)?)
    }

    pub fn replay_position(&self, position: u32) -> Result<View> {
        let (faces, positions) = &*self.matches.replay.0.lock();
        let view =
            positions.get(position as usize).ok_or_else(|| Error::new("The replay has no such position."))?;
        Ok(View { faces: faces.clone(), ..view.clone() })
    }

    fn show_replay(&self, replay: &Replay) -> Result<ReplayInfo> {
        let (mut faces, mut positions) = (Vec::new(), Vec::new());
        let mut bytes = 0;
        let outcome = replay.step_through(|mut view| {
            faces = std::mem::take(&mut view.faces);
            bytes += postcard::to_stdvec(&view).map_or(0, |encoded| encoded.len());
            positions.extend((bytes <= POSITION_BYTES).then_some(view));
        })?;
        if bytes > POSITION_BYTES {
            refuse!("This replay is valid, but too long to step through.");
        }
        let game = self.game_of_replay(replay.ruleset().clone())?;
        let me = self.home.key().to_string();
        let player = |(name, key)| PlayerView { me: key == me, key, name, bot: false, connected: true };
        let info = ReplayInfo {
            game: self.describe_game(&game, GameOrigin::Unknown)?,
            dealer: replay.terms().dealer.to_string(),
            players: players(replay).map(player).collect(),
            outcome: unblamed(outcome),
            faces: game.faces_in_play(&faces, &Default::default()),
            positions: positions.len() as u32,
        };
        *self.matches.replay.0.lock() = (faces, positions);
        Ok(info)
    }
}
