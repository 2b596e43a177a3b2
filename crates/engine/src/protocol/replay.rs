//! A match's signed log, with all that is needed to check it.

use std::collections::BTreeMap;

use freehold_dealer::Edition;
use serde_bytes::Bytes;

use super::packet::Packet;
use super::{Match, Terms};
use crate::error::Error;
use crate::ruleset::needs_a_newer_release;
use crate::script::{Work, with_deep_stack};
use crate::view::{Outcome, View};
use crate::{Ruleset, Seat, encode, limits};

const MAGIC: &[u8] = b"freehold replay\n";
const NEWER: Error = Error::Newer("This replay");
const MAX_HEADING_BYTES: usize = 2 * limits::RULESET_BYTES + limits::TERMS_BYTES;

const NEWEST: u8 = 5;

/// The first that has all that the terms use, so that a release which lacks any of it knows the file for newer.
fn version(terms: &Terms) -> u8 {
    let of_the_edition = match terms.edition {
        Edition::First => 1,
        Edition::Second => 2,
        Edition::Third => 4,
    };
    terms.lineup.clauses.replay_version().max(of_the_edition)
}

/// A record of a match that anyone can verify. It shows only what was public.
pub struct Replay<'a> {
    ruleset: Ruleset,
    terms: Terms,
    count: usize,
    /// Each after its length. They are read one at a time, as they are checked.
    packets: &'a [u8],
}

impl Match {
    /// The outcome, were the match to stop here.
    pub(crate) fn result(&self) -> Outcome {
        // No replay shows that the floor was asked for.
        let awaited = || if self.game().is_idle() { Vec::new() } else { self.silent() };
        self.outcome().cloned().unwrap_or_else(|| Outcome::Abandoned { awaited: awaited() })
    }

    /// The table as a viewer saw it, with nothing to do.
    fn looking_back(&self, viewer: Option<Seat>) -> View {
        let mut view = self.game().view(&self.referee.scene, viewer, &self.choosing());
        view.series.iter_mut().for_each(|series| series.sideboarding = None);
        View { actions: Vec::new(), prompt: String::new(), ..view }
    }

    /// The match so far, as [`Replay::from_bytes`] reads it.
    pub fn replay(&self) -> Vec<u8> {
        let evidence =
            if let Some(Packet::Step(message)) = &self.ending { Some(message.header.place()) } else { None };
        // Without its part of an abandoned step, a seat that had answered would look silent.
        let end = self.step() + u32::from(matches!(self.result(), Outcome::Abandoned { .. }));
        let reached = self.log.since(0).take_while(|message| message.header.step < end);
        let steps: Vec<_> = reached.filter(|message| Some(message.header.place()) != evidence).collect();
        let heading = encode(&(self.game().setting.ruleset.files(), &self.terms));
        let count = steps.len() + self.ending.iter().len();
        let mut bytes = [MAGIC, &encode(&(version(&self.terms), Bytes::new(&heading), count))].concat();
        // Grown by doubling, the longest replay would take four times its size on the way.
        bytes.reserve_exact(self.referee.bytes);
        for packet in steps.into_iter().cloned().map(Packet::Step).chain(self.ending.clone()) {
            bytes.extend(encode(&Bytes::new(&packet.to_bytes())));
        }
        bytes
    }
}

impl<'a> Replay<'a> {
    /// No replay is longer.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Refuses a file by its first bytes and its length, so that the rest need not be read.
    pub fn check_start(start: &[u8], length: u64) -> Result<(), Error> {
        match start.strip_prefix(MAGIC).and_then(<[u8]>::first) {
            None => Err(Error::Record("it is not a Freehold replay".into())),
            Some(&given) if given > NEWEST => Err(NEWER),
            Some(_) if length > Self::MAX_BYTES => Err(Error::Record("it is larger than 1 GB".into())),
            Some(0) => Err(damaged()),
            Some(_) => Ok(()),
        }
    }

    /// Reads a replay. Nothing in it is vouched for until it is [verified](Self::verify).
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::check_start(bytes, bytes.len() as u64)?;
        let ((given, heading, count), packets): ((u8, &[u8], _), _) =
            postcard::take_from_bytes(&bytes[MAGIC.len()..]).map_err(|_| damaged())?;
        let heading =
            Some(heading).filter(|heading| heading.len() <= MAX_HEADING_BYTES).ok_or_else(damaged)?;
        let (files, terms): (BTreeMap<_, _>, _) =
            postcard::take_from_bytes(heading).map_err(|_| damaged())?;
        if needs_a_newer_release(&files) {
            return Err(NEWER);
        }
        let ruleset = Ruleset::from_files(files).map_err(|_| damaged())?;
        let terms = Terms::from_bytes(terms).ok().filter(|terms| version(terms) == given);
        Ok(Self { ruleset, terms: terms.ok_or_else(damaged)?, count, packets })
    }

    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Checks every signature and proof, and runs the rules. A log that stops short is abandoned.
    pub fn verify(&self) -> Result<Outcome, Error> {
        self.verified().map(|observer| observer.result())
    }

    pub(super) fn verified(&self) -> Result<Match, Error> {
        self.verified_by(self.observer()?)
    }

    pub(super) fn verified_by(&self, party: Match) -> Result<Match, Error> {
        with_deep_stack(|| self.play(party, |_| Ok(())))
    }

    /// Verifies the replay, and shows a spectator's view at each decision, each pause and the end.
    /// `show` says whether it has room for more.
    pub fn step_through(&self, show: impl FnMut(View) -> bool) -> Result<Outcome, Error> {
        self.show(self.observer()?, None, show)
    }

    /// As [`step_through`](Self::step_through), as the seat of this [keepsake](Match::keepsake) saw it.
    pub fn step_through_as(&self, keepsake: &[u8], show: impl FnMut(View) -> bool) -> Result<Outcome, Error> {
        let (party, seat) = Match::remembering(&self.ruleset, self.terms.clone(), keepsake)?;
        self.show(party, Some(seat), show)
    }

    fn show(
        &self,
        party: Match,
        viewer: Option<Seat>,
        mut show: impl FnMut(View) -> bool,
    ) -> Result<Outcome, Error> {
        let (work, mut shown) = (Work::from_now(), 0);
        let most_work = limits::ERRAND_WORK * u64::from(self.terms.lineup.clauses.best_of());
        let mut show =
            |view| (show(view) && work.done() <= most_work).then_some(()).ok_or(Error::TooLongToShow);
        let watch = |party: &mut Match| {
            party.take_moments_of(viewer).try_for_each(&mut show)?;
            let follows_up = party.game().decision().is_some_and(|decision| decision.follows_up);
            if !follows_up && !party.expected().is_empty() && party.step() > shown {
                shown = party.step();
                show(party.looking_back(viewer))?;
            }
            Ok(())
        };
        let party = with_deep_stack(|| self.play(party, watch))?;
        show(party.looking_back(viewer)).map(|()| party.result())
    }

    pub(super) fn observer(&self) -> Result<Match, Error> {
        let observer = Match::observer(&self.ruleset, self.terms.clone(), &[]);
        observer.map_err(|_| Error::Record("no match could have had its terms".into()))
    }

    fn play(
        &self,
        mut observer: Match,
        mut watch: impl FnMut(&mut Match) -> Result<(), Error>,
    ) -> Result<Match, Error> {
        for packet in self.packets() {
            let packet = packet?;
            let is_early = matches!(&packet, Packet::Step(message) if message.header.step > observer.step());
            if is_early || observer.accept(packet) != Ok(true) {
                return Err(Error::Record(
                    "it holds a message that is forged, or no part of this match".into(),
                ));
            }
            observer.drain();
            watch(&mut observer)?;
        }
        if observer.step() == 0 {
            // Anyone can write another's key into the terms.
            return Err(Error::Record("not every seat has signed it, so the match never began".into()));
        }
        observer.abandon();
        Ok(observer)
    }

    /// Each packet in turn. Damage, or anything after the last packet, is a final error.
    pub(super) fn packets(&self) -> impl Iterator<Item = Result<Packet, Error>> {
        let mut unread = Some((self.count, self.packets));
        std::iter::from_fn(move || match unread.take()? {
            (0, rest) => (!rest.is_empty()).then(|| Err(damaged())),
            (count, rest) => {
                let next = postcard::take_from_bytes(rest).ok();
                let next = next.and_then(|(bytes, rest)| Some((Packet::from_bytes(bytes).ok()?, rest)));
                unread = next.as_ref().map(|(_, rest)| (count - 1, *rest));
                Some(next.map(|(packet, _)| packet).ok_or_else(damaged))
            }
        })
    }
}

fn damaged() -> Error {
    Error::Record("it is damaged".into())
}
