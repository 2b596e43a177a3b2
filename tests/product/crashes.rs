//! The process is killed, or its disk fails, at every write of a trade and an import.

use std::fs;
use std::process::{Command, Output};

use freehold_node::Node;
use freehold_node::wallet::TradeStatus;

use crate::harness::{Home, PASSPHRASE, World, assert_mentions, refusal, repository, success};

/// Runs `arguments` on a fresh copy of `home` with its first write spoilt, then its second, and so on to the
/// last. Each time, `inspect` gets the reopened home, and whether the command reported success.
fn spoil_each_write(
    world: &World,
    home: &Home,
    fault: &str,
    arguments: &[&str],
    inspect: impl Fn(&Node, bool),
) {
    let (library, mark) = (world.path("faults.so"), world.path("mark"));
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", &repository("tests/product/faults.c"), "-ldl", "-o"]).arg(&library);
    success(compile.output().unwrap());

    for write in 1.. {
        let copy = home.copy("spoilt");
        let _ = fs::remove_file(world.path("out"));
        let mut command = copy.command(arguments);
        command.env("LD_PRELOAD", &library).env("FAULT", fault).env("FAULT_MARK", &mark);
        let output = command.env("FAULT_AT", write.to_string()).output().unwrap();
        if fs::remove_file(&mark).is_err() {
            assert!(write > 5, "the faults were not injected");
            return drop(success(output));
        }
        println!("{fault} at write {write} of {arguments:?}");
        let acknowledged = acknowledged(output, fault);
        let node = Node::unlock(&copy.folder, PASSPHRASE).unwrap();
        assert_eq!(node.check().unwrap().problems, [""; 0]);
        inspect(&node, acknowledged);
        assert!(node.people().unwrap().iter().all(|person| !person.cheater));
    }
}

fn acknowledged(output: Output, fault: &str) -> bool {
    match (fault, output.status.success()) {
        ("kill", _) => !output.stdout.is_empty(),
        (_, true) => true,
        (_, false) => {
            assert_mentions(&refusal(output), "disk");
            false
        }
    }
}

fn statuses(node: &Node) -> Vec<TradeStatus> {
    node.all_trades().unwrap().iter().map(|trade| trade.status).collect()
}

/// No file, finished or not, may hold a signature that its home has forgotten.
fn assert_nothing_escaped(world: &World, node: &Node) {
    for entry in fs::read_dir(world.path("")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name == "out" || name.starts_with(".freehold-") {
            let bytes = fs::read(entry.path()).unwrap();
            assert!(!bytes.starts_with(b"freehold") || !statuses(node).is_empty(), "{name}");
            match node.import_bytes(&bytes) {
                Ok(report) => assert_eq!(report.added, 0, "{name}"),
                Err(error) => assert_ne!(name, "out", "{error}"),
            }
            fs::remove_file(entry.path()).unwrap();
        }
    }
}

fn every_step_of_a_trade_survives(fault: &str) {
    let world = World::new();
    let (alice, bob) = (world.issuer("Marsh", ""), world.home("Bob"));
    let hers = alice.home.open_booster(&alice);
    let his = bob.open_booster(&alice);
    let alice = alice.home;

    let offer = ["trade", "offer", "--to", &bob.key, "--give", &hers[0], "--want", &his[0], "-o", "out"];
    spoil_each_write(&world, &alice, fault, &offer, |node, acknowledged| {
        assert!(!acknowledged || statuses(node) == [TradeStatus::Open]);
        assert_nothing_escaped(&world, node);
    });

    let trade = alice.offer(&bob, &[&hers[0]], &[&his[0]]);
    bob.run(&["import", "offer"]);
    spoil_each_write(&world, &bob, fault, &["trade", "accept", &trade, "-o", "out"], |node, acknowledged| {
        assert!(!acknowledged || statuses(node) == [TradeStatus::Standing]);
        assert_nothing_escaped(&world, node);
        assert_eq!(node.accept(&trade, false).unwrap().status, TradeStatus::Standing);
    });

    // This import admits the answer, confirms it and seals it: all three, or none.
    bob.run(&["trade", "accept", &trade, "-o", "answer"]);
    spoil_each_write(&world, &alice, fault, &["import", "answer"], |node, acknowledged| {
        let found = statuses(node);
        assert!(found == [TradeStatus::Final] || (found == [TradeStatus::Open] && !acknowledged));
        node.import_file(&world.path("answer")).unwrap();
        assert_eq!(statuses(node), [TradeStatus::Final]);
    });
}

#[test]
fn a_crash_at_any_write_loses_nothing_acknowledged_and_forks_nobody() {
    every_step_of_a_trade_survives("kill");
}

#[test]
fn a_disk_that_fills_at_any_write_is_a_clear_error_and_forks_nobody() {
    every_step_of_a_trade_survives("full");
}
