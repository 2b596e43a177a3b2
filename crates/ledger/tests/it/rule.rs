use freehold_ledger::rule::{Graph, Inquiry};
use freehold_ledger::*;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::story::{Signed, Story, cases, key, random_histories, sign};

fn ledger_of(records: &[Verified], settle_every: usize) -> Ledger {
    let mut ledger = Ledger::default();
    for batch in records.chunks(settle_every) {
        batch.iter().for_each(|record| ledger.add(record.clone()).unwrap());
        ledger.settle().unwrap();
    }
    ledger.require_whole().unwrap();
    ledger
}

fn assert_in_any_order(story: &Story, orders: usize) {
    let signed = story.sign();
    let (mut records, mut rng) = (signed.records.clone(), ChaCha8Rng::seed_from_u64(1));
    for settle_every in [usize::MAX, 1, 1, 3].into_iter().cycle().take(orders) {
        let ledger = ledger_of(&records, settle_every);
        let owner = |card: &CardId| ledger.whereabouts(card).unwrap().owner;
        story.assert_verdicts(&signed, ledger.graph(), owner, ledger.cheats().map(|cheat| cheat.who));
        records.shuffle(&mut rng);
    }
}

fn case(start: &str) -> (Signed, Ledger) {
    let signed = cases().into_iter().find(|story| story.name.starts_with(start)).unwrap().sign();
    let ledger = ledger_of(&signed.records, 1);
    (signed, ledger)
}

#[test]
fn every_case_comes_out_in_any_order() {
    cases().iter().for_each(|story| assert_in_any_order(story, 60));
}

#[test]
fn random_histories_agree_with_the_model() {
    random_histories().iter().for_each(|story| assert_in_any_order(story, 8));
}

#[test]
fn the_closure_of_a_card_gives_the_same_owner() {
    for story in random_histories() {
        let signed = story.sign();
        let ledger = ledger_of(&signed.records, usize::MAX);
        let (graph, card) = (ledger.graph(), signed.cards["a"]);
        let history = graph.history(graph.find(&signed.ids["mA"]).unwrap().unwrap(), &card).unwrap();
        let closure = graph.closure(history, |_| true).unwrap();
        let is_kept = |record: &&Verified| {
            let name = match record.body() {
                Body::Answer(Answer { offer, .. }) | Body::Seal(Seal { offer }) => *offer,
                _ => record.name(),
            };
            graph.find(&name).unwrap().is_none_or(|seq| closure.contains(&seq))
        };
        let part = ledger_of(&signed.records.iter().filter(is_kept).cloned().collect::<Vec<_>>(), usize::MAX);
        assert_eq!(part.whereabouts(&card).unwrap().owner, ledger.whereabouts(&card).unwrap().owner);
        for id in signed.ids.values().filter(|id| part.status(id).is_some()) {
            assert_eq!(part.status(id), ledger.status(id), "{}", story.name);
        }
    }
}

#[test]
fn a_rollback_is_traced_to_the_fork() {
    let (Signed { ids, cards, .. }, ledger) = case("Kranz, figure 3");
    let graph = ledger.graph();
    let offence = Offence::DoubleSpend { card: cards["b"], offers: [ids["t6"], ids["t5"]] };
    let fall = Fall { origin: ids["t6"], cause: Cause::Fork(Cheat { who: key("B"), offence }) };
    assert_eq!(graph.fall(graph.find(&ids["t7"]).unwrap().unwrap()), Ok(Some(fall)));
}

#[test]
fn a_crossed_acceptance_blames_nobody() {
    let (Signed { ids, cards, .. }, ledger) = case("a late acceptance");
    let graph = ledger.graph();
    let fall = Fall { origin: ids["t6"], cause: Cause::Superseded { card: cards["a"], by: ids["t5"] } };
    assert_eq!(graph.fall(graph.find(&ids["t6"]).unwrap().unwrap()), Ok(Some(fall)));
}

#[test]
fn a_trade_shows_whose_seal_it_awaits() {
    let (signed, ledger) = case("a trade of two issuers' cards needs");
    let graph = ledger.graph();
    let exposure = graph.exposure(graph.find(&signed.ids["t3"]).unwrap().unwrap()).unwrap();
    assert_eq!(exposure.awaited, [key("T")].into());
    assert_eq!(exposure.parties, [key("A"), key("B")].into());
    assert_eq!((exposure.trades, exposure.has_retry, exposure.is_hopeless), (1, false, false));
}

#[test]
fn admission_refuses_what_the_model_refuses() {
    // In t5, which is open, A offers a for B's b. In t6, B has given b to C.
    let (Signed { ids, cards, .. }, mut ledger) = case("an open offer");
    let offer = |proposer, card: &str, follows: &str| {
        let transfers = vec![Transfer { card: cards[card], sender: key(proposer), follows: ids[follows] }];
        let (_, mut ledger) = case("an open offer");
        ledger
            .add(sign(proposer, Offer { time: 0, partner: key("E"), transfers }))
            .and(ledger.require_whole())
    };
    assert_eq!(offer("C", "b", "t6"), Ok(()));
    assert_eq!(offer("D", "a", "t1"), Err(Refusal::NeverHeld(cards["a"])));
    assert_eq!(
        offer("S", "a", "t1"),
        Err(Refusal::NeverHeld(cards["a"])),
        "an issuer cannot take a card back"
    );
    assert_eq!(offer("A", "b", "t1"), Err(Refusal::NeverHeld(cards["b"])));
    assert_eq!(offer("D", "b", "t6"), Err(Refusal::NeverHeld(cards["b"])));
    assert_eq!(offer("A", "a", "t5"), Err(Refusal::StillOpen(ids["t5"])));
    assert_eq!(offer("B", "b", "t5"), Err(Refusal::StillOpen(ids["t5"])));

    let answer = |who, offer: &str, reply| sign(who, Answer { offer: ids[offer], reply });
    for record in [
        answer("A", "t5", Reply::Accept),
        answer("B", "t5", Reply::Withdraw),
        answer("C", "t5", Reply::Decline),
        answer("S", "t1", Reply::Withdraw),
        sign("T", Seal { offer: ids["t6"] }),
        sign("S", Seal { offer: ids["t1"] }),
    ] {
        assert_eq!(ledger.add(record.clone()), Err(Refusal::WrongSigner(record.id())));
    }
    let unknown = Id([9; 32]);
    ledger.add(sign("S", Seal { offer: unknown })).unwrap();
    assert_eq!(ledger.require_whole(), Err(Refusal::Missing(unknown)));
}
