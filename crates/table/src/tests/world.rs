//! The network, the clock and the drivers of the simulation. Home 0 hosts.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use freehold_dealer::{Kind, Secret};
use freehold_engine::Bot;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::home::Home;
use super::parade::{HISTORY, PARADE, examine};
use super::promises::Witness;
use crate::wire::{Call, Features, Greeting, Message, Settings, Token, Version};
use crate::*;

pub(super) const TOKEN: Token = [7; 16];

#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub(super) seats: u8,
    pub(super) bots: u8,
    pub(super) sealed: bool,
    pub(super) seatless_host: bool,
    pub(super) spectator: bool,
    pub(super) clock_seconds: Option<u32>,
}

/// The chance, for each input, of a lost link and of a crash.
#[derive(Clone, Copy, Default)]
pub(super) struct Weather {
    pub(super) cuts: f64,
    pub(super) crashes: f64,
    /// The input at which its home crashes, and how many of the saves and then the effects are done first.
    pub(super) crash_at: Option<(usize, usize)>,
}

enum Event {
    Input(Input),
    Look,
    Start,
    Dial { returning: bool },
    Called(LinkId, Call),
    Greeted(LinkId, Greeting),
    Heard(LinkId, Message),
}

struct Wire {
    /// The guest and the host.
    ends: [usize; 2],
    version: Version,
    /// When the last thing sent to each end arrives.
    busy_until: [Time; 2],
    is_cut: bool,
    is_greeted: bool,
}

pub(super) struct World {
    pub(super) homes: Vec<Home>,
    pub(super) weather: Weather,
    pub(super) now: Time,
    pub(super) inputs: usize,
    pub(super) witness: Witness,
    pub(super) rng: ChaCha20Rng,
    plan: Plan,
    wires: Vec<Wire>,
    /// By time and then order: the home, its life, and what happens to it.
    queue: BTreeMap<(Time, usize), (usize, u32, Event)>,
    posted: usize,
}

fn over_the_wire<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&encode(value)).unwrap()
}

impl World {
    pub(super) fn new(plan: Plan, seed: u64) -> Self {
        let count = plan.seats - plan.bots + u8::from(plan.seatless_host) + u8::from(plan.spectator);
        let mut homes: Vec<_> = (0..count).map(Home::new).collect();
        homes[usize::from(count - 1)].watches = plan.spectator;
        let (weather, now, inputs, witness, wires, queue, posted) = Default::default();
        let rng = ChaCha20Rng::seed_from_u64(seed);
        let mut world = Self { homes, weather, now, inputs, witness, rng, plan, wires, queue, posted };
        (0..count.into()).for_each(|home| world.start(home, Duration::from_millis(500) * home as u32));
        world
    }

    pub(super) fn start(&mut self, home: usize, after: Duration) {
        self.post(self.now + after, home, Event::Start);
    }

    /// Runs until `is_done`, or for so long. True if it is done.
    pub(super) fn run(&mut self, seconds: u64, is_done: impl Fn(&Self) -> bool) -> bool {
        let end = self.now + Duration::from_secs(seconds);
        while !is_done(self) {
            let Some(next) = self.queue.first_entry().filter(|next| next.key().0 <= end) else {
                self.now = end;
                return false;
            };
            let ((time, _), (home, life, event)) = next.remove_entry();
            self.now = time;
            if life == self.homes[home].life {
                self.happen(home, event);
            }
        }
        true
    }

    pub(super) fn request(&mut self, home: usize, request: Request) -> Result<(), Refusal> {
        self.feed(home, Input::Request(request))
    }

    /// Ends the home's process. Its peers find out in their own time.
    pub(super) fn stop(&mut self, home: usize) {
        self.cut_off(home);
        let home = &mut self.homes[home];
        (home.table, home.is_up, home.life) = (None, false, home.life + 1);
    }

    pub(super) fn cut_off(&mut self, home: usize) {
        (0..self.wires.len()).for_each(|link| {
            if self.wires[link].ends.contains(&home) {
                self.cut(link as LinkId);
            }
        });
    }

    /// Two homes, with no table open, meet and settle.
    pub(super) fn meet(&mut self, caller: usize, callee: usize) {
        let [first, second] = self.homes.get_disjoint_mut([caller, callee]).unwrap();
        let (mut calling, words) = Meeting::begin(second.key(), true, first).unwrap();
        let (mut called, _) = Meeting::begin(first.key(), false, second).unwrap();
        let mut words: VecDeque<_> = words.into_iter().map(|word| (true, word)).collect();
        while let Some((to_callee, word)) = words.pop_front() {
            let word = over_the_wire(&word);
            let replies = if to_callee { called.hear(word, second) } else { calling.hear(word, first) };
            words.extend(replies.unwrap().into_iter().map(|word| (!to_callee, word)));
        }
        assert!(calling.is_over() && called.is_over());
    }

    fn post(&mut self, time: Time, home: usize, event: Event) {
        self.posted += 1;
        self.queue.insert((time, self.posted), (home, self.homes[home].life, event));
    }

    fn soon(&mut self, most_ms: u64, home: usize, event: Event) {
        let delay = Duration::from_millis(self.rng.random_range(0..most_ms));
        self.post(self.now + delay, home, event);
    }

    /// Delays it, but keeps the order on each link.
    fn transmit(&mut self, from: usize, link: LinkId, event: Event) {
        let (delay, wire) =
            (Duration::from_millis(self.rng.random_range(1..200)), &mut self.wires[link as usize]);
        let to = usize::from(wire.ends[0] == from);
        wire.busy_until[to] = wire.busy_until[to].max(self.now + delay);
        let (time, home) = (wire.busy_until[to], wire.ends[to]);
        if !wire.is_cut {
            self.post(time, home, event);
        }
    }

    /// What is on its way may be lost, from any message on.
    fn cut(&mut self, link: LinkId) {
        if std::mem::replace(&mut self.wires[link as usize].is_cut, true) {
            return;
        }
        let last = self.now + Duration::from_millis(self.rng.random_range(0..100));
        self.queue.retain(|(time, _), (_, _, event)| {
            *time <= last || !matches!(event, Event::Called(on, _) | Event::Greeted(on, _) | Event::Heard(on, _) if *on == link)
        });
        for home in self.wires[link as usize].ends {
            let notices = last + Duration::from_millis(self.rng.random_range(1..10_000));
            self.post(notices, home, Event::Input(Input::Lost { link }));
        }
    }

    fn happen(&mut self, at: usize, event: Event) {
        let home = &mut self.homes[at];
        let input = match event {
            Event::Start => return self.open_table(at),
            Event::Dial { returning } => return self.dial(at, returning),
            Event::Look => match home.decide(self.now, &mut self.rng) {
                Some(request) => Input::Request(request),
                None => return,
            },
            Event::Called(link, call) => return self.answer_call(at, link, call),
            Event::Greeted(link, greeting) => return self.take_greeting(at, link, greeting),
            Event::Heard(link, Message::Since(step))
                if home.table.as_ref().is_none_or(|it| it.doorway().is_none())
                    && self.wires[link as usize].ends[1] == at =>
            {
                let version = self.wires[link as usize].version;
                let words = home.disk.ending().map(|ending| ending.last_words(step, version));
                return self.send_and_close(at, link, words.unwrap_or_default());
            }
            Event::Heard(link, message) => Input::Heard { link, message },
            Event::Input(Input::Lost { link })
                if !self.wires[link as usize].is_greeted && self.wires[link as usize].ends[0] == at =>
            {
                return self.go_unanswered(at);
            }
            Event::Input(input) => input,
        };
        self.feed(at, input).unwrap();
    }

    fn open_table(&mut self, at: usize) {
        let (home, plan) = (&mut self.homes[at], self.plan);
        home.is_up = true;
        home.table = home.resumed(self.now);
        if home.table.is_some() {
            self.feed(at, Input::Tick).unwrap();
        } else if home.disk.summary.is_some() || home.disk.epitaph.is_some() {
            // Its match is over, and it only answers.
        } else if at > 0 {
            self.dial(at, false);
        } else {
            let Plan { seats, sealed, clock_seconds, .. } = plan;
            let settings =
                Settings { seats, dealer: Kind::Elgamal, options: BTreeMap::new(), sealed, clock_seconds };
            let features = if plan.seatless_host { Features::SEATLESS_HOST } else { Features::NONE };
            let table = Table::new(
                home.identity.clone(),
                Role::Host,
                String::new(),
                (TOKEN, PARADE.clone(), settings),
                features,
                self.now,
            );
            let sit = home.sit(table.as_ref().unwrap());
            home.table = table.ok();
            let bots = (0..plan.bots).map(|_| Request::AddBot(BotStyle::default()));
            for request in (!plan.seatless_host).then_some(sit).into_iter().chain(bots) {
                self.request(0, request).unwrap();
            }
        }
    }

    fn dial(&mut self, guest: usize, returning: bool) {
        let host = self.homes[guest].calls;
        if !self.homes[host].is_up {
            return self.go_unanswered(guest);
        }
        let version = self.homes[guest].version.min(self.homes[host].version);
        let (hello, wish) = Call::new(version, Some(TOKEN), returning, self.homes[guest].watches).words();
        let call = Call::heard(version, over_the_wire(&hello), over_the_wire(&wish).unwrap_or_default());
        let busy_until = [self.now; 2];
        self.wires.push(Wire { ends: [guest, host], version, busy_until, is_cut: false, is_greeted: false });
        let link = self.wires.len() as LinkId - 1;
        self.transmit(guest, link, Event::Called(link, call));
    }

    fn go_unanswered(&mut self, guest: usize) {
        let has_table = self.homes[guest].table.is_some();
        let event = if has_table { Event::Input(Input::Unreached) } else { Event::Dial { returning: false } };
        self.post(self.now + Duration::from_secs(5), guest, event);
    }

    fn answer_call(&mut self, at: usize, link: LinkId, call: Call) {
        let (home, peer) = (&self.homes[at], self.homes[self.wires[link as usize].ends[0]].key());
        let is_company = |company: &[_]| call.returning && company.contains(&peer);
        if home.table.as_ref().is_some_and(|table| table.doorway().is_some()) {
            self.feed(at, Input::Called { link, peer, call }).unwrap();
        } else if home.disk.ending().is_some_and(|ending| is_company(&ending.summary.company)) {
            self.transmit(at, link, Event::Greeted(link, Greeting::WelcomeBack));
        } else if let Some(epitaph) = home.disk.epitaph().filter(|epitaph| is_company(&epitaph.company)) {
            self.transmit(at, link, Event::Greeted(link, Greeting::WelcomeBack));
            self.send_and_close(at, link, epitaph.last_words());
        } else {
            self.transmit(at, link, Event::Greeted(link, TurnedAway::NoTable.into()));
        }
    }

    fn take_greeting(&mut self, at: usize, link: LinkId, greeting: Greeting) {
        let wire = &mut self.wires[link as usize];
        let (version, host) = (wire.version, self.homes[wire.ends[1]].key());
        wire.is_greeted = true;
        let home = &mut self.homes[at];
        if home.table.is_none() {
            let (proposal, features) = match greeting.clone() {
                Greeting::Proposal(proposal) => (proposal, Features::NONE),
                Greeting::ProposalWith(proposal, features) => (proposal, features),
                Greeting::Refused(why) => return self.witness.turned_away.push((at, why)),
                Greeting::WelcomeBack => unreachable!(),
            };
            let role = if home.watches { Role::Spectator { host } } else { Role::Guest { host } };
            home.table =
                Table::proposed(home.identity.clone(), role, String::new(), *proposal, features, self.now)
                    .ok();
            assert!(
                home.table.as_ref().is_some_and(|table| table.deadline().is_none()),
                "it would call twice"
            );
        }
        self.feed(at, Input::Greeted { link, version, greeting }).unwrap();
    }

    fn feed(&mut self, at: usize, input: Input) -> Result<(), Refusal> {
        let Some(table) = &mut self.homes[at].table else { return Ok(()) };
        self.witness.note_input(at, &input);
        let Effects { save, then } = table.handle(input, self.now, &mut self.rng)?;
        let wakes = [table.deadline(), table.board().and_then(|board| board.may_abandon_at)];

        self.inputs += 1;
        let planned = self.weather.crash_at.filter(|(input, _)| *input == self.inputs).map(|(_, done)| done);
        let by_chance = self
            .rng
            .random_bool(self.weather.crashes)
            .then(|| self.rng.random_range(0..=save.len() + then.len()));
        let done = planned.or(by_chance);
        let saves = save.len();
        save.into_iter().take(done.unwrap_or(usize::MAX)).for_each(|save| self.homes[at].disk.save(save));
        let effects = done.map_or(usize::MAX, |done| done.saturating_sub(saves));
        then.into_iter().take(effects).for_each(|effect| self.perform(at, effect));
        self.witness.check(&self.homes);
        if done.is_some() {
            self.stop(at);
            self.soon(20_000, at, Event::Start);
            return Ok(());
        }
        if self.rng.random_bool(self.weather.cuts) {
            self.cut_off(at);
        }
        for (time, event) in wakes.into_iter().zip([Event::Input(Input::Tick), Event::Look]) {
            let is_posted = |time: Time| {
                self.queue.range((time, 0)..(time, usize::MAX)).any(|(_, (home, ..))| *home == at)
            };
            if let Some(time) = time.filter(|time| *time > self.now && !is_posted(*time)) {
                self.post(time, at, event);
            }
        }
        self.soon(500, at, Event::Look);
        Ok(())
    }

    fn perform(&mut self, at: usize, effect: Effect) {
        self.witness.note_effect(at, &self.homes[at], &effect);
        match effect {
            Effect::Greet { link, greeting } => {
                self.transmit(at, link, Event::Greeted(link, over_the_wire(&greeting)))
            }
            Effect::Send { link, message } => self.send(at, link, message),
            Effect::Close(link) => self.send_and_close(at, link, Vec::new()),
            Effect::CallHost => self.dial(at, true),
            Effect::Errand(errand) => {
                let people: Vec<_> = self.homes.iter().map(Home::key).collect();
                let answer = match errand {
                    Errand::Provenance { .. } => Input::Provenance(HISTORY.to_vec()),
                    Errand::Examine(showings) => Input::Examined(examine(&showings, &people)),
                    Errand::Keep { .. } => return,
                    Errand::Secrets { dealer, count } => {
                        Input::Secrets((0..count).map(|_| Secret::generate(dealer, &mut self.rng)).collect())
                    }
                    Errand::Think { party, step, position, .. } => {
                        Input::Thought { party, step, choice: position.choose(Bot::Random, &mut self.rng) }
                    }
                };
                self.soon(300, at, Event::Input(answer));
            }
            Effect::Moment(_) | Effect::Rejected { .. } => {}
        }
    }

    fn send(&mut self, at: usize, link: LinkId, message: Message) {
        let Wire { ends, version, .. } = self.wires[link as usize];
        let is_new = matches!(message, Message::NewRoster(_) | Message::Ended(_));
        assert!(version > Version::First || !is_new, "a home of the first version could not read this");
        let peer = self.homes[ends[usize::from(ends[0] == at)]].key();
        let messages = match &mut self.homes[at].lie {
            Some(lie) => lie(peer, message),
            None => vec![message],
        };
        messages
            .iter()
            .for_each(|message| self.transmit(at, link, Event::Heard(link, over_the_wire(message))));
    }

    fn send_and_close(&mut self, at: usize, link: LinkId, messages: Vec<Message>) {
        messages.into_iter().for_each(|message| self.send(at, link, message));
        self.transmit(at, link, Event::Input(Input::Lost { link }));
        self.wires[link as usize].is_cut = true;
    }
}
