//! A ledger held in memory, which judges a pile of records afresh.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::rule::{Graph, GraphMut, Inquiry, Judge, Node, Seq};
use crate::{
    Body, CardId, Cheat, Id, Key, Mint, Offence, Refusal, Series, Set, Status, Verified, Waiting, Whereabouts,
};

#[derive(Default)]
pub struct Ledger {
    graph: Nodes,
    judge: Judge,
    waiting: Waiting,
    sets: HashMap<Id, (Key, Set)>,
    /// The lowest id among the mints of each pack.
    mints: HashMap<Id, Id>,
    /// Each card's design and serial.
    copies: HashMap<CardId, (String, u32)>,
    numbers: HashMap<(Series, u32), Id>,
    cards: HashMap<CardId, Whereabouts>,
    cheats: BTreeMap<Key, Cheat>,
}

#[derive(Default)]
struct Nodes {
    nodes: Vec<Rc<Node>>,
    by_name: HashMap<Id, Seq>,
}

impl Ledger {
    /// Takes a record, in any order. One that builds on something absent waits for it.
    pub fn add(&mut self, record: Verified) -> Result<(), Refusal> {
        let mut ready = vec![record];
        while let Some(record) = ready.pop() {
            match self.admit(&record) {
                Ok(()) => ready.extend(self.waiting.woken_by(&record)),
                Err(refusal) => self.waiting.park(record, refusal)?,
            }
        }
        Ok(())
    }

    /// Brings the verdicts up to date.
    pub fn settle(&mut self) -> Result<(), Refusal> {
        let rulings = self.judge.settle(&mut self.graph)?;
        self.cards.extend(rulings.cards.into_iter().map(|found| (found.card, found)));
        rulings.cheats.into_iter().for_each(|cheat| self.accuse(cheat.who, cheat.offence));
        Ok(())
    }

    /// Refuses if any record still waits for another.
    pub fn require_whole(&self) -> Result<(), Refusal> {
        self.waiting.require_empty()
    }

    pub fn status(&self, offer: &Id) -> Option<Status> {
        self.graph.by_name.get(offer).map(|&seq| self.graph.nodes[seq as usize].status())
    }

    pub fn whereabouts(&self, card: &CardId) -> Option<Whereabouts> {
        self.cards.get(card).copied()
    }

    /// The id of a card's design, and its serial number.
    pub fn design_of(&self, card: &CardId) -> Option<(&String, u32)> {
        self.copies.get(card).map(|(design, serial)| (design, *serial))
    }

    /// One proof against each key that has cheated.
    pub fn cheats(&self) -> impl Iterator<Item = &Cheat> {
        self.cheats.values()
    }

    pub fn graph(&self) -> &impl Inquiry<Error = Refusal> {
        &self.graph
    }

    fn admit(&mut self, record: &Verified) -> Result<(), Refusal> {
        let (id, signer, seq) = (record.id(), record.signer(), self.graph.nodes.len() as Seq);
        match record.body() {
            Body::Set(set) => drop(self.sets.insert(id, (signer, (**set).clone()))),
            Body::Mint(mint) => self.admit_mint(record, mint, seq)?,
            Body::Offer(offer) if !self.graph.by_name.contains_key(&id) => {
                self.judge.admit_offer(&mut self.graph, seq, id, signer, offer)?;
            }
            Body::Answer(answer) => _ = self.judge.admit_answer(&mut self.graph, id, signer, answer)?,
            Body::Seal(seal) => _ = self.judge.admit_seal(&mut self.graph, id, signer, seal)?,
            Body::Offer(_) | Body::Profile(_) | Body::Ruleset(_) | Body::Request(_) => {}
        }
        Ok(())
    }

    fn admit_mint(&mut self, record: &Verified, mint: &Mint, seq: Seq) -> Result<(), Refusal> {
        let (issuer, set) = self.sets.get(&mint.request.set).ok_or(Refusal::Missing(mint.request.set))?;
        let (issuer, pack) = (*issuer, record.name());
        let cards = record.open_pack(&issuer, set)?;
        let shown = self.mints.get(&pack).copied();
        if shown.is_none_or(|shown| record.id() < shown) {
            self.mints.insert(pack, record.id());
            self.copies.extend(
                cards.iter().map(|card| (card.id, (set.designs[card.design].id.clone(), card.serial))),
            );
        }
        for number in mint.numbers(&issuer, set, &cards) {
            let first = *self.numbers.entry(number).or_insert(pack);
            if first != pack {
                self.accuse(issuer, Offence::DoubleSerial { packs: [first, pack] });
            }
        }
        if shown.is_some_and(|shown| shown != record.id()) {
            self.accuse(issuer, Offence::DoubleMint { pack });
        }
        if self.graph.by_name.contains_key(&pack) {
            return Ok(());
        }
        self.judge.admit_pack(&mut self.graph, seq, issuer, mint)
    }

    fn accuse(&mut self, who: Key, offence: Offence) {
        self.cheats.entry(who).or_insert(Cheat { who, offence });
    }
}

impl Graph for Nodes {
    type Error = Refusal;

    fn find(&self, name: &Id) -> Result<Option<Seq>, Refusal> {
        Ok(self.by_name.get(name).copied())
    }

    fn node(&self, seq: Seq) -> Result<Rc<Node>, Refusal> {
        Ok(Rc::clone(&self.nodes[seq as usize]))
    }
}

impl GraphMut for Nodes {
    fn insert(&mut self, seq: Seq, node: Node) -> Result<(), Refusal> {
        self.by_name.insert(node.name, seq);
        self.nodes.push(Rc::new(node));
        Ok(())
    }

    fn update<T>(&mut self, seq: Seq, change: impl FnOnce(&mut Node) -> T) -> Result<T, Refusal> {
        Ok(change(Rc::make_mut(&mut self.nodes[seq as usize])))
    }
}
