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
        let (draw_key, proof, seq) = (DrawKey([0; 32]), DrawProof([0; 80]), self.graph.nodes.len() as Seq);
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
