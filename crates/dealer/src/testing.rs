//! Drivers for tests that reach inside a seat to make it cheat.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rand_chacha::ChaCha20Rng;

use crate::gm::SecretKey;
use crate::knowledge::Knowledge;
use crate::protocol::{Context, Private, Protocol};
use crate::request::Request;
use crate::transcript::{Transcript, random_bytes};
use crate::wire::{Reader, Writer};
use crate::{Card, Error, Face, Fault, Kind, Op, Progress, Seat, Seats};

pub(crate) static GM_KEYS: LazyLock<[Arc<SecretKey>; 2]> =
    LazyLock::new(|| [0, 1].map(|seat| Arc::new(SecretKey::generate(&mut rng(seat)))));

/// The sender of every [`exchange`].
pub(crate) const PROVER: Seat = 1;

pub(crate) fn rng(seed: u64) -> ChaCha20Rng {
    Transcript::new("test").with("seed", &seed).stream("test")
}

/// Writes one message and reads it back.
pub(crate) fn exchange<T>(
    write: impl FnOnce(&mut Writer),
    read: impl FnOnce(&mut Reader) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let transcript = Transcript::new("test");
    let mut out = Writer::new(&transcript, PROVER);
    write(&mut out);
    read(&mut Reader::new(&transcript, PROVER, &out.finish(), false))
}

/// The clock of a [`Circle`]. Its transcript holds only the number of the step, so a seat whose
/// seed is fixed makes the same choices in every trial, whatever the others send.
#[derive(Clone)]
pub(crate) struct Clock {
    step: usize,
    seeds: Vec<u64>,
}

impl Clock {
    pub(crate) fn new(seeds: Vec<u64>) -> Self {
        Self { step: 0, seeds }
    }

    /// The party after the last seat is the observer.
    pub(crate) fn context(&self, party: usize) -> Context {
        let public = Transcript::new("test").with("step", &self.step);
        let private =
            self.seeds.get(party).map(|&seed| Private::new(party, &random_bytes(&mut rng(seed)), &public));
        Context { public, private }
    }

    /// One step: the senders write, and then every party reads.
    pub(crate) fn step<T>(
        &mut self,
        senders: Seats,
        mut write: impl FnMut(&Private, &mut Writer),
        mut read: impl FnMut(usize, &Context, &mut [Reader]) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut message = |seat| {
            let context = self.context(seat);
            let mut out = Writer::new(&context.public, seat);
            write(&context.private.unwrap(), &mut out);
            (seat, out.finish())
        };
        let messages: Vec<_> = senders.iter().map(&mut message).collect();
        let receive = |party| {
            let context = self.context(party);
            let inbox = messages
                .iter()
                .map(|(seat, bytes)| Reader::new(&context.public, *seat, bytes, *seat == party));
            read(party, &context, &mut inbox.collect::<Vec<_>>())
        };
        let results = (0..=self.seeds.len()).rev().map(receive).collect::<Result<Vec<_>, _>>();
        self.step += 1;
        results.map(|results| results.into_iter().rev().collect())
    }

    pub(crate) fn everyone(&self) -> Seats {
        Seats::all(self.seeds.len())
    }
}

/// Every seat's protocol and knowledge, and last an observer's.
#[derive(Clone)]
pub(crate) struct Circle<P> {
    pub(crate) clock: Clock,
    pub(crate) parties: Vec<(P, Knowledge)>,
}

impl<P: Protocol + Clone> Circle<P> {
    pub(crate) fn new(clock: Clock, protocols: impl IntoIterator<Item = P>) -> Self {
        let seats = clock.seeds.len();
        let party = |(party, protocol)| (protocol, Knowledge::new(seats, (party < seats).then_some(party)));
        Self { clock, parties: protocols.into_iter().enumerate().map(party).collect() }
    }

    pub(crate) fn observer(&self) -> &(P, Knowledge) {
        self.parties.last().unwrap()
    }

    pub(crate) fn create(&mut self, faces: &[Face]) -> Vec<Card> {
        let create =
            |(_, knowledge): &mut (P, Knowledge)| faces.iter().map(|&face| knowledge.create(face)).collect();
        self.parties.iter_mut().map(create).collect::<Vec<_>>().remove(0)
    }

    pub(crate) fn begin(&mut self, op: &Op) -> Result<Progress, Error> {
        for (protocol, knowledge) in &mut self.parties {
            protocol.begin(&Request::new(op, Kind::Plain, knowledge)?, knowledge)?;
        }
        Ok(self.proceed())
    }

    /// One step, in which `write` stands in for each sender.
    pub(crate) fn step(
        &mut self,
        senders: Seats,
        write: impl Fn(&P, &Private, &mut Writer),
    ) -> Result<Progress, Fault> {
        let writers = self.parties.clone();
        self.clock.step(
            senders,
            |me, out| write(&writers[me.seat].0, me, out),
            |party, context, inbox| {
                let (protocol, knowledge) = &mut self.parties[party];
                protocol.receive(context, inbox, knowledge)
            },
        )?;
        Ok(self.proceed())
    }

    pub(crate) fn run(&mut self, op: &Op) -> Result<Progress, Error> {
        let mut progress = self.begin(op)?;
        while let Progress::Waiting(senders) = progress {
            progress = self.step(senders, P::write)?;
        }
        Ok(progress)
    }

    fn proceed(&mut self) -> Progress {
        let parties = self.parties.iter_mut().enumerate();
        let proceed = |(party, (protocol, knowledge)): (usize, &mut (P, Knowledge))| {
            protocol.proceed(&self.clock.context(party), knowledge)
        };
        parties.map(proceed).collect::<Vec<_>>()[0]
    }
}

/// Deals three cards many times for each seat, with that seat's randomness fresh and all the others' fixed.
pub(crate) fn assert_one_honest_seat_is_enough<P: Protocol + Clone>(
    seats: usize,
    set_up: impl Fn(Clock) -> Circle<P>,
) {
    for honest in 0..seats {
        let deal = |trial| {
            let seeds = (0..seats).map(|seat| if seat == honest { trial } else { 0 });
            let mut circle = set_up(Clock::new(seeds.collect()));
            let cards = circle.create(&[0, 1, 2]);
            let mut hands = vec![Vec::new(); seats];
            hands[0].clone_from(&cards);
            circle.run(&Op::Deal { hands }).unwrap();
            cards.iter().map(|&card| circle.parties[0].1.face(card).unwrap()).collect::<Vec<_>>()
        };
        assert_uniform(6, CHI_SQUARED_OF_6, (1..=90).map(deal));
    }
}

/// Six equally likely outcomes pass this value once in a thousand runs.
const CHI_SQUARED_OF_6: f64 = 20.5;

pub(crate) fn assert_uniform<T: Ord>(outcomes: usize, limit: f64, samples: impl Iterator<Item = T>) {
    let mut counts = BTreeMap::<T, f64>::new();
    samples.for_each(|sample| *counts.entry(sample).or_default() += 1.0);
    assert_eq!(counts.len(), outcomes);
    let expected = counts.values().sum::<f64>() / outcomes as f64;
    let chi_squared: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    assert!(chi_squared < limit, "chi-squared is {chi_squared}");
}
