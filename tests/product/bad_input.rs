//! Whatever goes in, the answer is one clear line and nothing changes.

use std::fs;

use crate::harness::{DATABASE, World, assert_mentions, list, text};

#[test]
fn a_damaged_file_is_refused_whole() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let card = &alice.open_booster(&issuer)[0];
    alice.offer(&bob, &[card], &[]);
    let good = fs::read(world.path("offer")).unwrap();
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    let cut = good[..good.len() - 1].to_vec();
    bob.run(&["export", "-o", "before"]);

    for bad in [vec![], b"4 Ember Fox".to_vec(), cut, flipped(good.len() / 2), flipped(good.len() - 50)] {
        fs::write(world.path("bad"), bad).unwrap();
        bob.refused(&["import", "bad"]);
    }
    assert_mentions(&bob.refused(&["import", "missing"]), "missing");
    bob.refused(&["import", "Marsh"]);
    assert_mentions(&bob.refused(&["import", &format!("Bob.home/{DATABASE}")]), "part of your home");
    bob.run(&["export", "-o", "after"]);
    assert!(fs::read(world.path("before")).unwrap() == fs::read(world.path("after")).unwrap());
}

#[test]
fn a_bad_offer_or_an_unwritable_file_signs_nothing() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let (hers, his) = (alice.open_booster(&issuer), bob.open_booster(&issuer));
    let offer = |to: &str, cards: &[&str], file: &str| {
        alice.refused(&[&["trade", "offer", "--to", to, "-o", file], cards].concat())
    };
    let give = ["--give", &hers[0]];

    assert_mentions(&offer(&bob.key, &["--want", &his[0]], "offer"), "export");
    alice.learn_from(&bob);
    offer(&bob.key, &[], "offer");
    offer(&bob.key, &["--give", &his[0]], "offer");
    offer(&bob.key, &["--want", &hers[0]], "offer");
    offer(&bob.key, &[give, give].concat(), "offer");
    offer(&alice.key, &give, "offer");
    offer("nobody", &give, "offer");
    for file in ["no/such/folder", "Marsh", &format!("Alice.home/{DATABASE}")] {
        assert_mentions(&offer(&bob.key, &give, file), file);
    }
    assert!(list(&alice.json(&["trades"])).is_empty());
    assert!(!world.path("offer").exists());
}

#[test]
fn wrong_usage_exits_with_two() {
    let nobody = World::new().vacant("nobody");
    for arguments in [&[][..], &["frobnicate"], &["init"], &["trade", "accept", "abc"], &["cards", "--what"]]
    {
        assert_eq!(nobody.command(arguments).output().unwrap().status.code(), Some(2), "{arguments:?}");
    }
}

#[test]
fn a_strangers_words_cannot_command_the_terminal() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", ""), world.home("Alice"));
    let hostile = "Ox\u{1b}[2J\u{9b}31m\u{202e}";
    issuer.home.run(&["profile", "--name", hostile]);
    alice.learn_from(&issuer.home);
    let card = alice.open_booster(&issuer).remove(0);

    for arguments in [&["cards"][..], &["people", "--json"], &["audit", &card], &["issuer", "list"]] {
        let printed = alice.run(arguments);
        assert_mentions(&printed, "[2J");
        assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{printed:?}");
    }
    assert_eq!(text(&alice.json(&["trust", &issuer.home.key])["name"]), hostile);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let alice = World::new().home("Alice");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = alice.command(&["whoami"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
