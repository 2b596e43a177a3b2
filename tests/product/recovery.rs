//! Accidents, and getting a collection back.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::harness::{DATABASE, Home, PASSPHRASE, World, assert_mentions, list, repository, success, text};
use crate::online_harness::eventually;

/// The new passphrase is the harness's own.
#[track_caller]
fn with_new_passphrase(home: &Home, arguments: &[&str]) -> Value {
    let mut command = home.command(arguments);
    command.arg("--json").env("FREEHOLD_NEW_PASSPHRASE", PASSPHRASE);
    serde_json::from_str(&success(command.output().unwrap())).unwrap()
}

fn warning(output: Output) -> String {
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// The home that release 0.1.0 left, with its backup beside it.
fn released(world: &World) -> Home {
    let files = repository("tests/product/released/0.1.0/.");
    success(Command::new("cp").args(["-R", &files]).arg(world.path("")).output().unwrap());
    world.vacant("Ann")
}

#[test]
fn an_issuer_that_lost_its_log_in_a_crash_sells_nothing_until_it_has_caught_up() {
    let world = World::new();
    let (shop, [alice, bob]) = (world.vacant("Shop"), ["Alice", "Bob"].map(|name| world.home(name)));
    world.write_set("Marsh", "[issue]\nredeem_codes = true\n");
    shop.run(&["init", "--name", "Shop"]);
    shop.run(&["issuer", "publish", "Marsh", "-o", "set"]);
    let codes = shop.json(&["issuer", "codes", "Marsh", "--count", "2"]);
    let [first, second] = [0, 1].map(|place| text(&codes["codes"][place]));
    let open = |buyer: &Home, ticket: &str, code: &str| {
        let arguments = ["booster", "open", "Marsh", "--from", ticket, "--code", code];
        buyer.command(&arguments).output().unwrap().status.success()
    };
    // A command may end before it has folded its log into the database, and only the sale is to be lost.
    eventually(|| !shop.run(&["whoami"]).is_empty() && !shop.folder.join("home.sqlite-wal").exists());
    let (killed, ticket) = shop.serve(&[]);
    assert!(open(&alice, &ticket, &first));
    drop(killed);
    fs::remove_file(shop.folder.join("home.sqlite-wal")).unwrap();

    assert_mentions(&shop.refused(&["check"]), "lost some of what it signed");
    let (_server, ticket) = shop.serve(&[]);
    assert!(!open(&bob, &ticket, &first));
    let told = shop.run(&["whoami"]);
    assert_mentions(&told, "yet to come back: 1");
    assert_mentions(&told, "You issue Marsh, and this home knows its boosters up to number 0");

    alice.run(&["sync", &ticket]);
    shop.run(&["restore", "--confirm"]);
    assert!(open(&bob, &ticket, &second));
    bob.learn_from(&alice);
    assert!(bob.node().wallet().people().unwrap().iter().all(|person| !person.cheater));
}

#[test]
fn a_home_in_another_folder_warns_until_it_is_told_how_it_came_there() {
    let world = World::new();
    let alice = world.home("Alice");
    let [moved, copied] = ["Moved", "Copied"].map(|name| alice.copy(name));
    let open = ["booster", "open", "Five Elements"];
    assert_mentions(&warning(moved.command(&open).output().unwrap()), "Alice.home. If it was moved");
    assert_eq!(warning(moved.command(&["recovery", "moved"]).output().unwrap()), "");
    assert_eq!(warning(moved.command(&open).output().unwrap()), "");

    assert_mentions(&copied.run(&["recovery", "copied"]), "device link");
    assert_mentions(&copied.refused(&open), "on hold");
}

#[test]
fn a_sheet_alone_gets_a_collection_back_from_its_issuer() {
    let world = World::new();
    let (issuer, alice, bob) = (world.issuer("Marsh", ""), world.home("Alice"), world.home("Bob"));
    assert_eq!(alice.json(&["recovery", "sheet", "-o", "sheet.txt"]), json!({ "file": "sheet.txt" }));
    let cards = alice.open_booster(&issuer);
    alice.trade(&bob, &[&cards[0]], &[]);
    issuer.home.learn_from(&alice);

    let anew = world.vacant("Anew");
    assert_eq!(with_new_passphrase(&anew, &["recovery", "use", "sheet.txt"])["key"], alice.key);
    let (_server, ticket) = issuer.home.serve(&[]);
    anew.run(&["sync", &ticket]);
    assert_eq!(
        (anew.cards(), anew.node().home().whoami().unwrap().name),
        (alice.cards(), "Alice".to_owned())
    );
    assert_mentions(
        &anew.refused(&["trade", "offer", "--to", &bob.key, "--give", &cards[1], "-o", "offer"]),
        "hold",
    );
}

#[test]
fn a_released_home_survives_the_loss_of_its_keys_and_then_of_its_database() {
    let world = World::new();
    let ann = released(&world);
    let cards = ann.json(&["cards"]);
    ann.run(&["recovery", "sheet", "-o", "sheet.html"]);
    let automatic = text(&ann.json(&["recovery", "backups", "--folder", "."])["files"][0]);

    fs::remove_file(ann.folder.join("keys")).unwrap();
    for command in [&["cards"][..], &["init", "--name", "Other"]] {
        assert_mentions(&ann.refused(command), "lost its key file. Restore a backup");
    }
    assert_eq!(with_new_passphrase(&ann, &["recovery", "use", "sheet.html"])["restored"], false);

    fs::write(ann.folder.join(DATABASE), [7; 8192]).unwrap();
    assert_mentions(&ann.refused(&["cards"]), "--set-aside");
    with_new_passphrase(&ann, &["recovery", "use", "sheet.html", "--backup", &automatic, "--set-aside"]);
    assert_eq!(ann.json(&["cards"]), cards);
    assert!(ann.node().recovery().backups().status().unwrap().is_some());
    assert_eq!(fs::read(ann.folder.join("set-aside/1").join(DATABASE)).unwrap(), [7; 8192]);
}

#[test]
fn a_new_key_takes_the_place_of_the_old_with_every_card_and_deck() {
    let world = World::new();
    let ann = released(&world);
    let (old_key, cards) = (ann.json(&["whoami"])["key"].clone(), ann.json(&["cards"]));
    assert_mentions(&ann.refused(&["recovery", "new-key"]), "--yes");
    let moved = with_new_passphrase(&ann, &["recovery", "new-key", "--yes"]);
    assert_eq!(list(&moved["final"]).len() + list(&moved["waiting"]).len(), list(&cards).len());

    assert_eq!(warning(ann.command(&["check"]).output().unwrap()), "");
    let me = ann.node().home().whoami().unwrap();
    assert_eq!(
        (&moved["key"], me.name.as_str(), ann.cards().len()),
        (&json!(me.key), "Ann", list(&cards).len())
    );
    assert_eq!(ann.node().decks().decks().unwrap()[0].name, "foxes");
    assert_ne!(moved["key"], old_key);
    assert_eq!(ann.json(&["whoami", "--home", &text(&moved["set_aside"])])["key"], old_key);
}

#[test]
fn clearing_matches_frees_their_room() {
    let world = World::new();
    let ann = released(&world);
    let before = ann.json(&["space"]);
    assert_eq!(ann.json(&["space", "clear", "--matches", "--older-than", "100000"])["matches"], 0);
    assert_eq!(ann.json(&["space", "clear", "--matches"])["matches"], 1);
    assert!(ann.json(&["space"])["matches"].as_u64() < before["matches"].as_u64());
}

/// Runs a script in which `disk` is a copy of the home on a disk of 8 MB, and `f` is the command on it.
#[cfg(target_os = "linux")]
fn on_a_small_disk(world: &World, home: &Home, script: &str) -> String {
    let start = r#"mkdir -p disk; mount -t tmpfs -o size=8m none disk; cp -R "$1/." disk
        f() { "$0" --home disk "$@"; }; fill() { cat /dev/zero > disk/filling || true; }"#;
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-ec", &format!("{start}\n{script}")]);
    command.args([&home.program, &home.folder]).env("FREEHOLD_PASSPHRASE", PASSPHRASE);
    success(command.current_dir(world.path("")).output().unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn a_home_on_a_full_or_read_only_disk_is_listed_checked_and_backed_up() {
    let probe = Command::new("unshare").args(["--map-root-user", "--mount", "true"]).output();
    if !probe.is_ok_and(|probe| probe.status.success()) {
        return crate::harness::skip_for_want_of("a mount namespace");
    }
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", ""), world.home("Alice"));
    let cards = alice.open_booster(&issuer);
    let (lose_index, close) = ("rm disk/*-shm", "f whoami");
    let read_only = "mount -o remount,ro disk";
    for (state, trouble, words) in [
        (lose_index, "fill", "disk is full"),
        (lose_index, read_only, "read-only"),
        (close, read_only, "read-only"),
    ] {
        let script = format!(
            "{state}; {trouble}; f cards --json; f set list; f check; f backup -o backup; ! f profile --name B 2>&1"
        );
        let printed = on_a_small_disk(&world, &alice, &script);
        [&cards[0], "All is well", words].into_iter().for_each(|words| assert_mentions(&printed, words));
        let (folder, backup) = (tempfile::tempdir().unwrap(), world.path("backup"));
        let restored = freehold_node::Node::restore(folder.path(), &backup, PASSPHRASE).unwrap();
        assert_eq!(restored.wallet().collection(None).unwrap().copies().count(), cards.len());
    }
}
