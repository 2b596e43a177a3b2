//! A match's signed log, with all that is needed to check it.

use std::collections::BTreeMap;

use super::packet::Packet;
use super::{Match, Terms};
use crate::error::Error;
use crate::view::{Outcome, View};
use crate::{Ruleset, decode, encode};

const MAGIC: &[u8] = b"freehold replay\n";
const VERSION: u8 = 1;

/// A record of a match that anyone can verify. It shows only what was public.
pub struct Replay {
    ruleset: Ruleset,
    terms: Terms,
    packets: Vec<Packet>,
}

impl Match {
    /// The outcome, were the match to stop here.
    pub(crate) fn result(&self) -> Outcome {
        self.outcome().cloned().unwrap_or_else(|| Outcome::Abandoned { awaited: self.awaited() })
    }

    /// The match so far, as [`Replay::from_bytes`] reads it.
    pub fn replay(&self) -> Vec<u8> {
        let ending =
            if let Some(Packet::Step(message)) = &self.ending { Some(message.header.place()) } else { None };
        // A message that follows another log is part of no step, and proves nothing alone.
        let steps =
            self.log.since(0).take_while(|message| message.header.step < self.step()).filter(|message| {
                let header = message.header;
                self.referee.log_before(header.step) == Some(header.log) && Some(header.place()) != ending
            });
        let packets: Vec<_> = steps.cloned().map(Packet::Step).chain(self.ending.clone()).collect();
        [MAGIC, &encode(&(VERSION, self.game().setting.ruleset.files(), &self.terms, packets))].concat()
    }
}

impl Replay {
    /// No replay is longer.
    pub const MAX_BYTES: usize = 1 << 30;

    /// Reads a replay. Nothing in it is vouched for until it is [verified](Self::verify).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |reason: &str| Error::Record(reason.into());
        let body = match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
            _ if bytes.len() > Self::MAX_BYTES => return Err(refuse("it is larger than 1 GB")),
            Some((&VERSION, body)) => body,
            Some(_) => return Err(refuse("it comes from another version of Freehold")),
            None => return Err(refuse("it is not a Freehold replay")),
        };
        let (files, terms, packets): (BTreeMap<_, _>, _, _) =
            decode(body).ok_or_else(|| refuse("it is damaged"))?;
        let ruleset = Ruleset::from_files(files).map_err(|_| refuse("its rules are damaged"))?;
        Ok(Self { ruleset, terms, packets })
    }

    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Checks every signature and proof, and runs the rules. A log that stops short is abandoned.
    pub fn verify(&self) -> Result<Outcome, Error> {
        self.play(|_| {}).map(|observer| observer.result())
    }

    /// Verifies the replay, and shows a spectator's view at each decision, each pause and the end.
    pub fn step_through(&self, mut show: impl FnMut(View)) -> Result<Outcome, Error> {
        let mut shown = 0;
        let observer = self.play(|observer| {
            observer.take_moments().into_iter().for_each(&mut show);
            let asks_anew = observer.game().decision().is_some_and(|decision| !decision.follows_up);
            if asks_anew && !observer.choosing().is_empty() && observer.step() > shown {
                shown = observer.step();
                show(observer.view());
            }
        })?;
        show(observer.view());
        Ok(observer.result())
    }

    fn play(&self, mut watch: impl FnMut(&mut Match)) -> Result<Match, Error> {
        let refuse = |error: Error| Error::Record(error.to_string());
        let mut observer = Match::observer(&self.ruleset, self.terms.clone(), &[]).map_err(refuse)?;
        for packet in &self.packets {
            let in_order = match packet {
                Packet::Step(message) => {
                    observer.referee.log_before(message.header.step) == Some(message.header.log)
                }
                _ => true,
            };
            if !in_order || !observer.accept(packet.clone()).map_err(refuse)? {
                return Err(Error::Record("it holds a message that is no part of the match".into()));
            }
            observer.drain();
            watch(&mut observer);
        }
        observer.abandon();
        Ok(observer)
    }
}
