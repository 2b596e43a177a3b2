//! Publishing sets, errata, and the terms on which packs go out.

use std::fs;

use serde_json::json;

use crate::harness::{Home, Issuer, World, assert_mentions, list, refusal, text};

/// Asks for a pack, and returns the issuer's refusal if there is one.
fn ask(player: &Home, issuer: &Issuer, options: &[&str]) -> Option<String> {
    player.run(&[&["booster", "request", &issuer.set, "-o", "request"], options].concat());
    let answer = issuer.home.command(&["issuer", "answer", "request", "-o", "pack"]).output().unwrap();
    (!answer.status.success()).then(|| refusal(answer))
}

#[test]
fn a_first_run_opens_built_in_packs_with_no_server() {
    let world = World::new();
    let (alice, bob) = (world.home("Alice"), world.home("Bob"));
    assert!(alice.cards().is_empty());
    let opened = alice.json(&["booster", "open", "five elements", "--count", "2"]);
    let cards = alice.cards();
    assert_eq!(list(&opened["cards"]).len(), cards.len());
    assert_eq!(alice.json(&["audit", &cards[0]])["final"], true);

    // Her own issuer seals the gift as soon as she sees it accepted.
    let gift = alice.trade(&bob, &[&cards[0]], &[]);
    assert_eq!(alice.status(&gift), "final");
    bob.run(&["booster", "open", "Five Elements"]);
    let trusted: Vec<_> = list(&bob.json(&["cards"])).iter().map(|card| card["trusted"] == true).collect();
    assert_eq!(trusted.iter().filter(|trusted| !**trusted).count(), 1);
}

#[test]
fn one_request_gets_one_pack_however_often_it_is_answered() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", ""), world.home("Alice"));
    let cards = alice.open_booster(&issuer);
    assert_eq!(issuer.home.json(&["cards", "--owner", &alice.key]).as_array().unwrap().len(), 5);
    issuer.home.run(&["issuer", "answer", "request", "-o", "again"]);
    assert_eq!(alice.json(&["import", "again"])["added"], 0);
    assert_eq!(alice.cards(), cards);

    alice.run(&["booster", "request", "Marsh", "-o", "request"]);
    issuer.home.run(&["import", "request"]);
    assert_eq!(issuer.home.json(&["issuer", "status"])[0]["boosters_issued"], 1);
    world.issuer("Dune", "").home.refused(&["issuer", "answer", "request", "-o", "pack"]);
}

#[test]
fn an_erratum_spreads_from_peer_to_peer_and_leaves_trades_standing() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    alice.open_booster(&issuer);
    let trade = alice.trade(&bob, &["Miller's Ox"], &[]);
    let publish = ["issuer", "publish", "Marsh", "-o", "erratum"];
    assert_eq!(issuer.home.json(&publish)["revision"], 1);

    let sheet = world.path("Marsh/cards.csv");
    fs::write(&sheet, fs::read_to_string(&sheet).unwrap().replace("Miller's Ox", "Baker's Ox")).unwrap();
    let published = issuer.home.json(&publish);
    assert_eq!([&published["set"], &published["revision"]], [&json!(issuer.set), &json!(2)]);
    alice.run(&["import", "erratum"]);
    bob.learn_from(&alice);
    assert_eq!(bob.json(&["cards"])[0]["name"], "Baker's Ox");
    assert_eq!(bob.status(&trade), "standing");
}

#[test]
fn a_redeem_code_buys_one_pack_and_never_enters_the_ledger() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", "[issue]\nredeem_codes = true\n"), world.home("Alice"));
    alice.run(&["import", &issuer.file]);
    let code = text(&issuer.home.json(&["issuer", "codes", "Marsh"])["codes"][0]);

    assert_mentions(&alice.refused(&["booster", "request", "Marsh", "-o", "request"]), "code");
    assert_mentions(&ask(&alice, &issuer, &["--code", "AAAA-AAAA"]).unwrap(), "code");
    assert_eq!(ask(&alice, &issuer, &["--code", &code.to_lowercase()]), None);
    issuer.home.run(&["issuer", "answer", "request", "-o", "pack"]);
    let pack = fs::read(world.path("pack")).unwrap();
    assert!(!String::from_utf8_lossy(&pack).to_uppercase().contains(&code));
    assert_mentions(&ask(&alice, &issuer, &["--code", &code]).unwrap(), "used");
}

#[test]
fn a_daily_allowance_counts_for_each_player() {
    let world = World::new();
    let issuer = world.issuer("Marsh", "[issue]\ndaily_allowance = 1\n");
    let (alice, bob) = (world.home("Alice"), world.home("Bob"));
    alice.open_booster(&issuer);
    assert_mentions(&ask(&alice, &issuer, &[]).unwrap(), "tomorrow");
    assert_eq!(bob.open_booster(&issuer).len(), 5);
}

#[test]
fn a_print_run_sells_out_and_numbers_every_copy() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", "[issue]\nprint_run = 2\n"), world.home("Alice"));
    alice.open_booster(&issuer);
    alice.open_booster(&issuer);
    assert!(ask(&alice, &issuer, &[]).is_some());
    let cards = alice.json(&["cards"]);
    let rares = list(&cards).iter().filter(|card| card["rarity"] == "rare");
    assert_eq!(rares.map(|card| &card["serial"]).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn an_old_revision_cannot_be_used_to_get_round_new_terms() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", ""), world.home("Alice"));
    alice.open_booster(&issuer);
    let republish = || issuer.home.node().issuer().publish(&world.path("Marsh")).unwrap();

    world.write_set("Marsh", "[issue]\nredeem_codes = true\n");
    republish();
    assert_mentions(&ask(&alice, &issuer, &[]).unwrap(), "code");
    world.write_set("Marsh", "[issue]\nprint_run = 1\n");
    republish();
    assert_mentions(&ask(&alice, &issuer, &[]).unwrap(), "sold out");

    world.write_set("Marsh", "");
    fs::write(world.path("Marsh/cards.csv"), "name,rarity\nNewt,common\nHeron,rare\n").unwrap();
    republish();
    assert_mentions(&ask(&alice, &issuer, &[]).unwrap(), "changed");
    alice.learn_from(&issuer.home);
    assert_mentions(&alice.run(&["cards"]), "Miller's Ox #1");
}
