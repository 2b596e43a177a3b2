//! A home's key, its backups, and two processes sharing it.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::harness::{DATABASE, World, assert_mentions, list, refusal, success, text};

#[test]
fn a_home_is_made_once_and_opens_only_with_its_passphrase() {
    let world = World::new();
    let alice = world.vacant("Alice");
    assert_mentions(&alice.refused(&["whoami"]), "freehold init");
    let key = text(&alice.json(&["init", "--name", "Alice"])["key"]);
    alice.refused(&["init", "--name", "Other"]);
    let me = json!({ "key": key, "name": "Alice" });
    assert_eq!(world.vacant("elsewhere").json(&["whoami", "--home", "Alice.home"]), me);

    success(alice.command(&["passphrase"]).env("FREEHOLD_NEW_PASSPHRASE", "another").output().unwrap());
    assert_mentions(&alice.refused(&["whoami"]), "passphrase");
    let printed = success(alice.command(&["whoami"]).env("FREEHOLD_PASSPHRASE", "another").output().unwrap());
    assert_mentions(&printed, &key);
    let unattended = alice.command(&["whoami"]).env_remove("FREEHOLD_PASSPHRASE").output().unwrap();
    assert_mentions(&refusal(unattended), "FREEHOLD_PASSPHRASE");
}

#[test]
fn a_restored_home_has_everything_and_signs_nothing_until_it_is_confirmed() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let cards = alice.open_booster(&issuer);
    fs::write(world.path("foxes.txt"), "2 Ember Fox").unwrap();
    alice.run(&["deck", "import", "foxes.txt"]);
    alice.run(&["backup", "-o", "backup"]);
    assert!(!String::from_utf8_lossy(&fs::read(world.path("backup")).unwrap()).contains("Ember Fox"));
    alice.refused(&["restore", "backup"]);
    alice.trade(&bob, &[&cards[0]], &[]);

    let restored = world.vacant("restored");
    refusal(restored.command(&["restore", "backup"]).env("FREEHOLD_PASSPHRASE", "wrong").output().unwrap());
    assert_mentions(&restored.run(&["restore", "backup"]), "Sync with your issuers");
    assert_eq!(restored.cards(), cards);
    assert_eq!(restored.json(&["deck", "export", "foxes"])["main"], json!({ "Ember Fox": 2 }));
    let offer = ["trade", "offer", "--to", &bob.key, "--give", &cards[1], "-o", "offer"];
    assert_mentions(&restored.refused(&offer), "--confirm");
    restored.refused(&["booster", "request", "Marsh", "-o", "request"]);
    assert_eq!(restored.json(&["import", "answer"])["confirmed"], 0);

    restored.run(&["restore", "--confirm"]);
    restored.run(&offer);
    assert!(!restored.cards().contains(&cards[0]));
    restored.run(&["check"]);
}

#[test]
fn a_home_from_a_newer_version_is_refused_untouched() {
    let alice = World::new().vacant("Alice");
    alice.run(&["init", "--name", "Alice"]);
    let database = alice.folder.join(DATABASE);
    let mut bytes = fs::read(&database).unwrap();
    // SQLite keeps its `user_version` at this place in the header.
    bytes[60..64].copy_from_slice(&1000_u32.to_be_bytes());
    fs::write(&database, &bytes).unwrap();

    assert_mentions(&alice.refused(&["cards"]), "newer");
    assert!(fs::read(&database).unwrap() == bytes);
}

#[test]
fn of_many_processes_that_offer_one_card_only_one_signs() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    let card = &alice.open_booster(&issuer)[0];
    let racers = [&bob.key, &issuer.home.key].repeat(3).into_iter().enumerate().map(|(number, partner)| {
        let file = format!("offer{number}");
        let mut command = alice.command(&["trade", "offer", "--to", partner, "--give", card, "-o", &file]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    let mut codes: Vec<_> = racers
        .collect::<Vec<_>>()
        .into_iter()
        .map(|mut racer| racer.wait().unwrap().code().unwrap())
        .collect();
    codes.sort_unstable();

    assert_eq!(codes, [0, 1, 1, 1, 1, 1]);
    assert_eq!(list(&alice.json(&["trades"])).len(), 1);
}
