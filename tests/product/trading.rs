//! Honest trades by file, and what seals add to them.

use std::fs;

use serde_json::json;

use crate::harness::{World, assert_mentions, list, text};

#[test]
fn a_trade_by_file_moves_both_cards_and_one_seal_makes_it_final() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let hers = alice.open_booster(&issuer);
    bob.run(&["import", &issuer.file]);
    bob.run(&["booster", "request", &issuer.set, "-o", "request"]);
    issuer.home.run(&["issuer", "answer", "request", "-o", "pack"]);
    assert_eq!(bob.json(&["import", "pack"])["added"], 1);
    bob.run(&["trust", &issuer.home.key]);
    let his = bob.cards();
    assert_eq!((hers.len(), his.len()), (5, 5));

    alice.learn_from(&bob);
    let trade = alice.offer(&bob, &[&hers[0][..10]], &[&his[0]]);
    assert_eq!(alice.status(&trade), "open");
    assert_mentions(&bob.run(&["import", "offer"]), "freehold trade accept");
    assert_eq!(bob.json(&["trade", "accept", &trade[..10], "-o", "answer"]), json!({ "trade": trade }));
    assert_eq!(bob.json(&["trade", "show", &trade])["unconfirmed"], true);
    assert_eq!(alice.json(&["import", "answer"])["confirmed"], 1);
    assert_eq!(alice.json(&["import", "answer"])["added"], 0);
    assert!(alice.cards().contains(&his[0]) && !alice.cards().contains(&hers[0]));
    assert_eq!(bob.status(&trade), "standing");
    assert_mentions(&bob.run(&["cards"]), "awaits the seal of Marsh");

    assert_eq!(issuer.home.json(&["import", "answer"])["sealed"], 1);
    bob.learn_from(&issuer.home);
    let trades = bob.json(&["trades"]);
    assert_eq!([&trades[0]["id"], &trades[0]["status"]], [&trade, "final"]);
    let audit = bob.json(&["audit", &hers[0]]);
    assert_eq!([&audit["card"], &audit["owner"]], [&json!(hers[0]), &json!(bob.key)]);
    assert_eq!([&audit["final"], &audit["cheaters"]], [&json!(true), &json!([])]);
    let owners: Vec<_> = list(&audit["history"]).iter().map(|step| text(&step["to"])).collect();
    assert_eq!(owners, [alice.key.as_str(), bob.key.as_str()]);
    bob.run(&["check"]);
}

#[test]
fn an_open_offer_locks_its_card_until_it_is_declined_or_withdrawn() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let card = &alice.open_booster(&issuer)[0];

    let first = alice.offer(&bob, &[card], &[]);
    assert_mentions(
        &alice.refused(&["trade", "offer", "--to", &bob.key, "--give", card, "-o", "x"]),
        "withdraw",
    );
    assert!(!world.path("x").exists());
    bob.run(&["import", "offer"]);
    bob.run(&["trade", "decline", &first, "-o", "answer"]);
    bob.refused(&["trade", "accept", &first, "-o", "x", "--yes"]);
    alice.run(&["import", "answer"]);
    assert_eq!(alice.status(&first), "declined");

    let second = alice.offer(&bob, &[card], &[]);
    assert_eq!(alice.json(&["trade", "withdraw", &second]), json!({ "trade": second }));
    bob.learn_from(&alice);
    assert_mentions(&bob.refused(&["trade", "accept", &second, "-o", "x", "--yes"]), "withdrawn");

    bob.run(&["trust", &issuer.home.key]);
    let third = alice.offer(&bob, &[card], &[]);
    bob.run(&["import", "offer"]);
    assert_mentions(&bob.refused(&["trade", "accept", &third, "-o", "x"]), "--yes");
    bob.run(&["trade", "accept", &third, "-o", "answer", "--yes"]);
    assert_eq!(bob.cards(), [card.as_str()]);
}

#[test]
fn an_acceptance_that_crosses_a_withdrawal_wins_and_blames_nobody() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let card = &alice.open_booster(&issuer)[0];
    let trade = alice.offer(&bob, &[card], &[]);
    bob.run(&["import", "offer"]);
    bob.run(&["trade", "accept", &trade, "-o", "answer", "--yes"]);
    alice.run(&["trade", "withdraw", &trade]);

    assert_eq!(alice.json(&["import", "answer"])["confirmed"], 0);
    let audit = alice.json(&["audit", card]);
    assert_eq!([&audit["owner"], &audit["cheaters"]], [&json!(bob.key), &json!([])]);
}

#[test]
fn cards_of_two_issuers_trade_together_and_stay_usable_when_one_is_gone() {
    let world = World::new();
    let (marsh, dune) = (world.issuer("Marsh", ""), world.issuer("Dune", ""));
    let (alice, bob) = (world.home("Alice"), world.home("Bob"));
    let (hers, his) = (alice.open_booster(&marsh), bob.open_booster(&dune));
    fs::remove_dir_all(&dune.home.folder).unwrap();

    alice.learn_from(&bob);
    let trade = alice.offer(&bob, &[&hers[0]], &[&his[0]]);
    assert_mentions(&bob.run(&["import", "offer"]), "Marsh (not trusted)");
    assert_mentions(&bob.refused(&["trade", "accept", &trade, "-o", "answer"]), "Marsh");
    bob.run(&["trust", "marsh"]);
    bob.run(&["trade", "accept", &trade, "-o", "answer"]);
    marsh.home.run(&["import", "answer"]);
    alice.learn_from(&marsh.home);

    assert_eq!(alice.status(&trade), "standing");
    let cards = alice.json(&["cards"]);
    let received = list(&cards).iter().find(|card| card["id"] == his[0]).unwrap();
    assert_eq!([&received["awaiting"], &received["trusted"]], [&json!([dune.home.key]), &json!(false)]);
    let back = alice.trade(&bob, &[&his[0]], &[]);
    assert_eq!(bob.status(&back), "standing");
}

#[test]
fn people_and_cards_go_by_name_and_a_lost_file_is_written_again() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    alice.open_booster(&issuer);
    alice.learn_from(&bob);
    let offer = ["trade", "offer", "--to", "bob", "--give", "miller's ox", "-o", "offer"];
    let trade = text(&alice.json(&offer)["trade"]);

    fs::remove_file(world.path("offer")).unwrap();
    alice.run(&["trade", "export", &trade, "-o", "offer"]);
    bob.run(&["import", "offer"]);
    for file in ["lost", "answer"] {
        bob.run(&["trade", "accept", &trade, "-o", file, "--yes"]);
    }
    alice.run(&["import", "answer"]);
    assert_eq!(alice.json(&["cards", "--owner", "Bob"])[0]["name"], "Miller's Ox");
    assert_eq!(bob.json(&["audit", "Miller's Ox #1"])["cheaters"], json!([]));
}

#[test]
fn one_cards_export_is_enough_to_audit_it() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let card = &alice.open_booster(&issuer)[0];
    alice.trade(&bob, &[card], &[]);
    bob.run(&["export", "--card", card, "-o", "card"]);

    let carol = world.home("Carol");
    carol.run(&["import", "card"]);
    assert_mentions(&carol.run(&["audit", card]), "Owner   Bob");
}

#[test]
fn each_step_says_who_has_yet_to_hear_of_it_and_a_file_shows_its_own_trade_first() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let card = &alice.open_booster(&issuer)[0];
    alice.learn_from(&bob);
    let first = alice.offer(&bob, &[card], &[]);
    bob.run(&["import", "offer"]);
    assert_mentions(&bob.run(&["trade", "decline", &first, "--no-file"]), "Alice has yet to hear");
    assert_mentions(&alice.run(&["trade", "withdraw", &first]), "Bob has yet to hear");

    let second = alice.offer(&bob, &[card], &[]);
    bob.run(&["import", "offer"]);
    bob.run(&["trade", "accept", &second, "-o", "answer", "--yes"]);
    let report = alice.run(&["import", "answer"]);
    assert!(report.split("\n\n").nth(1).unwrap().starts_with(&format!("Trade {second}")), "{report}");
    assert_mentions(&report, "Bob has yet to hear");
    assert_mentions(&report, "sealed by Marsh: connect to them, or send them its file");
    assert_mentions(&issuer.home.run(&["import", "answer"]), "have yet to hear of your seal");
}

#[test]
fn a_trade_shows_my_name_for_a_contact_and_marks_whom_i_blocked() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    alice.offer(&bob, &[&alice.open_booster(&issuer)[0]], &[]);
    bob.run(&["contacts", "add", &alice.key, "--name", "Al from work"]);
    bob.run(&["contacts", "block", &alice.key]);
    assert_mentions(&bob.run(&["import", "offer"]), "Al from work (blocked)");
    let json = bob.json(&["people"]).to_string();
    assert_mentions(&json, r#""name":"Alice""#);
}
