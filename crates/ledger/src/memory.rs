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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::AwaitedSeals;
    use crate::{Answer, Cause, DrawKey, DrawProof, Offer, Reply, Request, Transfer};

    const DEPTH: u32 = 100_000;
    const PLAYERS: [Key; 2] = [Key([1; 32]), Key([2; 32])];

    /// The rule alone, past the signature checks, which would take most of the time here.
    struct Unsigned {
        graph: Nodes,
        judge: Judge,
        pack: Id,
    }

    impl Unsigned {
        fn new() -> Self {
            let mut ledger = Self { graph: Nodes::default(), judge: Judge::default(), pack: Id([0; 32]) };
            ledger.pack = ledger.mint(Key([3; 32]), PLAYERS[0]);
            ledger
        }

        fn mint(&mut self, issuer: Key, player: Key) -> Id {
            let request = Request { time: 0, set: Id(issuer.0), pack: "one".into(), nonce: [0; 16] };
            let (draw_key, proof, seq) =
                (DrawKey([0; 32]), DrawProof([0; 80]), self.graph.nodes.len() as Seq);
            let mint = Mint {
                player,
                request,
                request_signature: [0; 64],
                draw_key,
                proof,
                number: 1,
                serials: vec![1],
            };
            self.judge.admit_pack(&mut self.graph, seq, issuer, &mint).unwrap();
            mint.request_id()
        }

        fn give(&mut self, from: usize, follows: Id, reply: Reply) -> Id {
            let transfer = Transfer { card: CardId::in_pack(&self.pack, 0), sender: PLAYERS[from], follows };
            self.trade(PLAYERS[1 - from], vec![transfer], reply)
        }

        fn trade(&mut self, partner: Key, transfers: Vec<Transfer>, reply: Reply) -> Id {
            let (sender, seq) = (transfers[0].sender, self.graph.nodes.len() as Seq);
            let offer = Id::of(&seq.to_be_bytes());
            self.judge
                .admit_offer(&mut self.graph, seq, offer, sender, &Offer { time: 0, partner, transfers })
                .unwrap();
            self.answer(offer, partner, reply);
            offer
        }

        fn answer(&mut self, offer: Id, signer: Key, reply: Reply) {
            self.judge.admit_answer(&mut self.graph, offer, signer, &Answer { offer, reply }).unwrap();
        }

        fn owner(&mut self) -> Option<Key> {
            self.judge.settle(&mut self.graph).unwrap().cards.pop().unwrap().owner
        }
    }

    #[test]
    fn a_very_deep_history_stands_and_falls() {
        let mut ledger = Unsigned::new();
        (0..DEPTH as usize - 1).fold(ledger.pack, |last, turn| ledger.give(turn % 2, last, Reply::Accept));
        assert_eq!(ledger.owner(), Some(PLAYERS[1]));
        ledger.give(0, ledger.pack, Reply::Accept);
        assert_eq!(ledger.owner(), None);
        assert_eq!(ledger.graph.fall(DEPTH - 1).unwrap().unwrap().origin, ledger.graph.nodes[1].name);
    }

    #[test]
    fn a_very_long_run_of_retries_is_judged_one_by_one_in_linear_time() {
        let mut ledger = Unsigned::new();
        let last = (1..DEPTH).fold(ledger.pack, |last, _| {
            ledger.judge.settle(&mut ledger.graph).unwrap();
            ledger.give(0, last, Reply::Decline)
        });
        ledger.give(0, last, Reply::Accept);
        assert_eq!(ledger.owner(), Some(PLAYERS[1]));
        ledger.answer(ledger.graph.nodes[1].name, PLAYERS[0], Reply::Confirm);
        ledger.answer(ledger.graph.nodes[1].name, PLAYERS[0], Reply::Withdraw);
        assert_eq!(ledger.owner(), None);
    }

    #[test]
    fn a_very_long_run_of_fallen_retries_is_explained_in_linear_time() {
        let mut ledger = Unsigned::new();
        let first = ledger.give(0, ledger.pack, Reply::Accept);
        (2..DEPTH).fold(first, |last, _| ledger.give(0, last, Reply::Accept));
        assert_eq!(ledger.owner(), Some(PLAYERS[1]));
        let falls = ledger.graph.falls(ledger.graph.nodes[2..].iter().map(|node| Some(node.name))).unwrap();
        let cause = Cause::Superseded { card: CardId::in_pack(&ledger.pack, 0), by: first };
        assert!(falls.iter().all(|fall| fall.unwrap().cause == cause));
    }

    #[test]
    fn a_history_of_ever_more_issuers_awaits_a_bounded_list() {
        let mut ledger = Unsigned::new();
        let (card, mut follows) = (CardId::in_pack(&ledger.pack, 0), ledger.pack);
        for turn in 0..200 {
            let (sender, partner) = (PLAYERS[turn % 2], PLAYERS[1 - turn % 2]);
            let pack = ledger.mint(Key([turn as u8 + 10; 32]), sender);
            let foreign = Transfer { card: CardId::in_pack(&pack, 0), sender, follows: pack };
            follows = ledger.trade(partner, vec![Transfer { card, sender, follows }, foreign], Reply::Accept);
        }
        ledger.judge.settle(&mut ledger.graph).unwrap();
        let awaited = AwaitedSeals::default().of(&ledger.graph, 400).unwrap().issuers;
        let all = ledger.graph.exposure(400).unwrap().awaited;
        assert_eq!((all.len(), awaited), (201, all.into_iter().take(64).collect()));
    }
}
