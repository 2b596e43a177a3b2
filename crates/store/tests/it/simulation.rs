//! Wallets, issuers and cheaters trade at random across shifting partitions and broken connections.
//! `FREEHOLD_SEEDS=100..200` runs other seeds.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::*;
use freehold_store::{Error, Trade};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::Home;

const ISSUERS: usize = 2;
/// The homes from here on cheat.
const HONEST: usize = 8;
const HOMES: usize = 10;
const STEPS: u64 = 220;

struct World {
    rng: ChaCha8Rng,
    homes: Vec<Home>,
    islands: Vec<bool>,
    /// Each card's first owner.
    cards: BTreeMap<CardId, Key>,
    issuers_lie: bool,
    /// Every trade that any home has seen as final.
    ever_final: BTreeSet<Id>,
    finals: Vec<BTreeSet<Id>>,
    time: u64,
}

impl World {
    fn new(seed: u64) -> Self {
        let homes: Vec<_> = (0..HOMES).map(|n| Home::new(&format!("{seed} {n}"))).collect();
        let mut cards = BTreeMap::new();
        for (n, home) in homes.iter().enumerate().skip(ISSUERS) {
            cards.extend(home.open_booster(&homes[n % ISSUERS]).into_iter().map(|card| (card, home.key())));
        }
        let (rng, finals) = (ChaCha8Rng::seed_from_u64(seed), vec![BTreeSet::new(); HOMES]);
        Self {
            rng,
            homes,
            islands: vec![true; HOMES],
            cards,
            issuers_lie: seed % 2 == 1,
            ever_final: BTreeSet::new(),
            finals,
            time: 0,
        }
    }

    fn step(&mut self) {
        self.time += 1;
        if self.time.is_multiple_of(40) {
            self.islands = (0..HOMES).map(|_| self.rng.random()).collect();
        }
        let (actor, other) = (self.rng.random_range(ISSUERS..HOMES), self.rng.random_range(0..HOMES));
        if actor == other || self.islands[actor] != self.islands[other] {
            return;
        }
        match self.rng.random_range(0..10) {
            _ if other < ISSUERS => self.meet(actor, other),
            0..=1 => self.meet(actor, other),
            2 => self.answer_something(actor),
            3..=6 if actor >= HONEST => self.cheat(actor, other),
            _ => self.propose(actor, other),
        }
        if self.issuers_lie && other < ISSUERS {
            self.seal_everything(other);
        }
        [actor, other].into_iter().for_each(|home| self.assert_promises(home));
    }

    fn meet(&mut self, one: usize, other: usize) {
        let messages = if self.rng.random_bool(0.2) { self.rng.random_range(0..5) } else { usize::MAX };
        self.homes[one].sync_for(&self.homes[other], messages).unwrap();
    }

    fn some_card(&mut self, viewer: usize, owner: usize) -> Vec<CardId> {
        let cards = self.homes[viewer].ask(|view| view.cards_of(&self.homes[owner].key()));
        Vec::from_iter(cards.choose(&mut self.rng).map(|card| card.id))
    }

    fn propose(&mut self, proposer: usize, partner: usize) {
        let (give, want) = (self.some_card(proposer, proposer), self.some_card(proposer, partner));
        let key = self.homes[partner].key();
        match self.homes[proposer].write(|tx| tx.offer(&key, &give, &want, self.time)) {
            Ok(offer) => self.deliver(offer, proposer, partner),
            Err(error) => {
                assert!(matches!(error, Error::Locked { .. }) || give.len() + want.len() == 0, "{error}")
            }
        }
    }

    fn deliver(&mut self, offer: Id, proposer: usize, partner: usize) {
        self.homes[proposer].send(offer, &self.homes[partner]);
        if self.rng.random_bool(0.85) {
            self.answer(partner, offer, Reply::Accept);
        }
        if self.rng.random_bool(0.8) {
            self.homes[partner].send(offer, &self.homes[proposer]);
        }
    }

    fn answer_something(&mut self, actor: usize) {
        let mut trades = self.homes[actor].ask(|view| view.my_trades());
        trades.shuffle(&mut self.rng);
        for trade in trades.iter().take(3) {
            let reply = *Reply::ALL.choose(&mut self.rng).unwrap();
            self.answer(actor, trade.id, reply);
        }
    }

    /// Asks the store for an answer, however unwise. It is the store's job to refuse.
    fn answer(&self, actor: usize, offer: Id, reply: Reply) {
        use Error::{Answered, NotAccepted, NotYourAnswer, SlotTaken, WouldFall};
        let outcome = self.homes[actor].write(|tx| tx.answer(&offer, reply));
        assert!(matches!(
            outcome,
            Ok(()) | Err(Answered(_) | NotAccepted | NotYourAnswer(_) | SlotTaken { .. } | WouldFall(_))
        ));
    }

    /// Takes back an answer, or spends a slot again and shows the victim nothing of the first time.
    fn cheat(&mut self, cheater: usize, victim: usize) {
        let (home, me) = (&self.homes[cheater], self.homes[cheater].key());
        let trades = home.ask(|view| view.my_trades());
        let Some(trade) = trades.choose(&mut self.rng) else { return };
        let Some(spent) = trade.moves.iter().find(|moved| moved.sender == me) else { return };
        if self.rng.random_bool(0.3) {
            let reply = if trade.proposer == me { Reply::Withdraw } else { Reply::Decline };
            home.keep(Answer { offer: trade.id, reply });
            return;
        }
        let transfers = vec![Transfer { card: spent.card, sender: me, follows: spent.follows }];
        let offer = home.sign(Offer { time: self.time, partner: self.homes[victim].key(), transfers });
        home.send(spent.follows, &self.homes[victim]);
        self.homes[victim].change(|tx| tx.add(&offer));
        self.answer(victim, offer.id(), Reply::Accept);
    }

    fn seal_everything(&self, issuer: usize) {
        let home = &self.homes[issuer];
        for trade in all_trades(home).iter().filter(|trade| trade.status == Status::RolledBack) {
            if trade.moves.iter().any(|moved| moved.issuer == home.key() && !moved.is_sealed) {
                home.keep(Seal { offer: trade.id });
            }
        }
    }

    fn assert_promises(&mut self, viewer: usize) {
        let home = &self.homes[viewer];
        let honest = Vec::from_iter(
            self.homes[if self.issuers_lie { ISSUERS } else { 0 }..HONEST].iter().map(|home| home.key()),
        );
        assert!(home.cheaters().iter().all(|cheater| !honest.contains(cheater)), "an honest key is named");

        let (trades, mut holders) = (all_trades(home), self.cards.clone());
        for moved in trades.iter().filter(|trade| trade.status.stands()).flat_map(|trade| &trade.moves) {
            assert_eq!(
                holders.insert(moved.card, moved.receiver),
                Some(moved.sender),
                "the trades do not balance"
            );
        }
        for (card, holder) in holders {
            if let Some(card) = home.ask(|view| view.card(&card)) {
                assert!(card.owner == Some(holder) || (card.owner.is_none() && !honest.contains(&holder)));
            }
        }
        let finals = BTreeSet::from_iter(
            trades.iter().filter(|trade| trade.status == Status::Final).map(|trade| trade.id),
        );
        assert!(self.issuers_lie || finals.is_superset(&self.finals[viewer]), "a final trade fell");
        self.ever_final.extend(&finals);
        self.finals[viewer] = finals;
    }

    /// Everybody comes to trust both issuers, and meets everybody through the first.
    fn heal(&mut self) {
        for home in &self.homes {
            self.homes[..ISSUERS].iter().for_each(|issuer| home.trust(issuer.key()));
        }
        let news = || {
            self.homes[1..]
                .iter()
                .map(|home| home.sync(&self.homes[0]))
                .map(|report| report.received + report.sent)
        };
        assert!((0..6).any(|_| news().sum::<u64>() == 0), "the homes never converge");
        let verdicts = |home: &Home| {
            let owners = Vec::from_iter(self.cards.keys().map(|&card| home.owner(card)));
            (BTreeMap::from_iter(home.ask(|view| view.statuses())), owners, home.cheaters())
        };
        let agreed = verdicts(&self.homes[0]);
        assert!(self.homes.iter().all(|home| verdicts(home) == agreed));
        (0..HOMES).for_each(|home| self.assert_promises(home));
        assert!(self.issuers_lie || self.finals[0] == self.ever_final, "a trade was final only for some");
    }

    fn assert_owners_can_spend(&self) {
        let heir = Home::new("heir");
        for home in &self.homes[ISSUERS..HONEST] {
            for offer in home.ask(|view| view.cards_of(&home.key())).iter().filter_map(|card| card.locked_by)
            {
                home.change(|tx| tx.answer(&offer, Reply::Withdraw));
            }
            let cards =
                Vec::from_iter(home.ask(|view| view.cards_of(&home.key())).iter().map(|card| card.id));
            if !cards.is_empty() {
                assert_eq!(heir.status(home.trade(&heir, &cards, &[])), Some(Status::Standing));
            }
        }
    }
}

fn all_trades(home: &Home) -> Vec<Trade> {
    home.ask(|view| view.statuses()?.iter().filter_map(|(id, _)| view.trade(id).transpose()).collect())
}

#[test]
fn the_four_promises_hold() {
    let seeds = std::env::var("FREEHOLD_SEEDS").unwrap_or("0..2".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let mut seen = Vec::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        let mut world = World::new(seed);
        (0..STEPS).for_each(|_| world.step());
        world.homes.iter().for_each(Home::assert_sound);
        world.heal();
        world.assert_owners_can_spend();
        world.homes.iter().for_each(Home::assert_sound);
        seen.extend(all_trades(&world.homes[0]).iter().map(|trade| trade.status));
    }
    assert!(
        seen.contains(&Status::Final) && seen.contains(&Status::RolledBack),
        "the run was too tame to tell"
    );
}
