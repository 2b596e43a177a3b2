//! Copied homes that spend twice.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{World, assert_mentions, list, text};

#[test]
fn the_victims_of_a_double_spend_agree_once_they_meet_and_name_the_cheater() {
    let world = World::new();
    let issuer = world.issuer("Marsh", "");
    let (mallory, bob, carol) = (world.home("Mallory"), world.home("Bob"), world.home("Carol"));
    mallory.open_booster(&issuer);
    let rare = text(&mallory.json(&["audit", "Miller's Ox"])["card"]);
    let (his, hers) = (bob.open_booster(&issuer), carol.open_booster(&issuer));
    let twin = mallory.copy("twin");
    let trades = [mallory.trade(&bob, &[&rare], &[&his[0]]), twin.trade(&carol, &[&rare], &[&hers[0]])];
    let oxen = list(&bob.json(&["cards"])).iter().filter(|card| card["name"] == "Miller's Ox").count();
    fs::write(world.path("oxen.txt"), format!("{oxen} Miller's Ox")).unwrap();
    bob.run(&["deck", "import", "oxen.txt"]);

    let told = bob.learn_from(&carol);
    for words in ["rolled back", "Mallory", &mallory.key, "You lost Miller's Ox #1", "came back", "oxen"] {
        assert_mentions(&told, words);
    }
    carol.learn_from(&bob);

    for (victim, cards) in [(&bob, &his), (&carol, &hers)] {
        assert_eq!(&victim.cards(), cards);
        assert_eq!(trades.each_ref().map(|trade| victim.status(trade)), ["rolled-back"; 2]);
        let audit = victim.json(&["audit", &rare]);
        assert_eq!([&audit["owner"], &audit["cheaters"]], [&Value::Null, &json!([mallory.key])]);
        assert_eq!(list(&victim.json(&["notices"])).len(), 1);
        victim.run(&["check"]);
    }
    assert_eq!(bob.json(&["trades"]), carol.json(&["trades"]));
    assert_mentions(&bob.run(&["deck", "list"]), "lost");

    let onward = bob.trade(&carol, &[&his[0]], &[]);
    assert_eq!(carol.status(&onward), "standing");
}

#[test]
fn a_late_seal_revives_the_trade_that_the_issuer_saw_first() {
    let world = World::new();
    let issuer = world.issuer("Marsh", "");
    let (mallory, bob, carol) = (world.home("Mallory"), world.home("Bob"), world.home("Carol"));
    let cards = mallory.open_booster(&issuer);
    let twin = mallory.copy("twin");
    let first = mallory.trade(&bob, &[&cards[0]], &[]);
    issuer.home.run(&["import", "answer"]);
    let second = twin.trade(&carol, &[&cards[0]], &[]);
    assert_eq!(issuer.home.json(&["import", "answer"])["sealed"], 0);

    bob.learn_from(&carol);
    assert!(bob.cards().is_empty());
    assert_mentions(&bob.learn_from(&issuer.home), "stands again");
    assert_eq!([bob.status(&first), bob.status(&second)], ["final", "rolled-back"]);
    assert_eq!(bob.cards(), [cards[0].as_str()]);

    let bait = mallory.offer(&bob, &[&cards[1]], &[]);
    bob.run(&["trust", &issuer.home.key]);
    bob.run(&["import", "offer"]);
    assert_mentions(&bob.refused(&["trade", "accept", &bait, "-o", "answer"]), "cheat");
}

#[test]
fn a_rollback_reaches_a_later_owner_who_is_told_who_caused_it() {
    let world = World::new();
    let issuer = world.issuer("Marsh", "");
    let [mallory, bob, carol, dave] = ["Mallory", "Bob", "Carol", "Dave"].map(|name| world.home(name));
    let (cheap, his) = (mallory.open_booster(&issuer), bob.open_booster(&issuer));
    let twin = mallory.copy("twin");
    let forked = mallory.trade(&bob, &[&cheap[0], &cheap[1]], &[&his[0]]);
    let onward = bob.trade(&dave, &[&cheap[1]], &[]);
    let rival = twin.trade(&carol, &[&cheap[0]], &[]);

    assert_mentions(&dave.learn_from(&carol), &mallory.key);
    let audit = dave.json(&["audit", &cheap[1]]);
    assert_eq!([&audit["owner"], &audit["cheaters"]], [&json!(mallory.key), &json!([mallory.key])]);

    let graph = dave.node().wallet().audit(&cheap[1]).unwrap().graph;
    let [fork] = &graph.forks[..] else { panic!("{:?}", graph.forks) };
    assert_eq!(fork.proof.cheater.key, mallory.key);
    assert!([forked, onward, rival].iter().all(|trade| fork.undid.contains(trade)) && fork.undid.len() == 3);
    let rank = |id: &String| graph.nodes.iter().find(|node| node.id == *id).unwrap().rank;
    assert!(graph.edges.iter().all(|edge| rank(&edge.from) < rank(&edge.to)));
    assert_eq!((graph.nodes.len(), graph.edges.len(), graph.omitted), (5, 5, 0));
}
