//! A ledger held in memory, which judges a pile of records afresh.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::rule::{Graph, GraphMut, Inquiry, Judge, Node, PackBook, Seq, admit_mint};
use crate::{
    Body, CardId, Cheat, Id, Key, Mint, MintedCard, Refusal, Series, Set, Status, Verified, Waiting,
    Whereabouts,
};

#[derive(Default)]
pub struct Ledger {
    graph: Nodes,
    judge: Judge,
    waiting: Waiting,
    sets: HashMap<Id, (Key, Rc<Set>)>,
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
        rulings.cheats.into_iter().for_each(|cheat| self.accuse(cheat));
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
            Body::Set(set) => drop(self.sets.insert(id, (signer, Rc::new((**set).clone())))),
            Body::Mint(mint) => self.admit_mint(record, mint)?,
            Body::Offer(offer) if !self.graph.by_name.contains_key(&id) => {
                self.judge.admit_offer(&mut self.graph, seq, id, signer, offer)?;
            }
            Body::Answer(answer) => _ = self.judge.admit_answer(&mut self.graph, id, signer, answer)?,
            Body::Seal(seal) => _ = self.judge.admit_seal(&mut self.graph, id, signer, seal)?,
            Body::Offer(_) | Body::Profile(_) | Body::Ruleset(_) | Body::Request(_) => {}
        }
        Ok(())
    }

    fn admit_mint(&mut self, record: &Verified, mint: &Mint) -> Result<(), Refusal> {
        let (issuer, set) =
            self.sets.get(&mint.request.set).ok_or(Refusal::Missing(mint.request.set))?.clone();
        admit_mint(&mut Minting { ledger: self, record, mint, issuer, set: &set }, record, mint, issuer, &set)
    }

    fn accuse(&mut self, cheat: Cheat) {
        self.cheats.entry(cheat.who).or_insert(cheat);
    }
}

struct Minting<'a> {
    ledger: &'a mut Ledger,
    record: &'a Verified,
    mint: &'a Mint,
    issuer: Key,
    set: &'a Set,
}

impl Minting<'_> {
    fn show(&mut self, cards: &[MintedCard]) {
        self.ledger.mints.insert(self.record.name(), self.record.id());
        let copy = |card: &MintedCard| (card.id, (self.set.designs[card.design].id.clone(), card.serial));
        self.ledger.copies.extend(cards.iter().map(copy));
    }
}

impl PackBook for Minting<'_> {
    type Error = Refusal;

    fn shown_mint(&self) -> Result<Option<Id>, Refusal> {
        Ok(self.ledger.mints.get(&self.record.name()).copied())
    }

    fn add_pack(&mut self, cards: &[MintedCard]) -> Result<(), Refusal> {
        self.show(cards);
        let Ledger { judge, graph, .. } = &mut *self.ledger;
        judge.admit_pack(graph, graph.nodes.len() as Seq, self.issuer, self.mint)
    }

    fn add_second_mint(&mut self, renumbered: Option<&[MintedCard]>) -> Result<(), Refusal> {
        renumbered.into_iter().for_each(|cards| self.show(cards));
        Ok(())
    }

    fn claim_number(&mut self, series: Series, number: u32) -> Result<Id, Refusal> {
        Ok(*self.ledger.numbers.entry((series, number)).or_insert(self.record.name()))
    }

    fn accuse(&mut self, cheat: Cheat) -> Result<(), Refusal> {
        self.ledger.accuse(cheat);
        Ok(())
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
