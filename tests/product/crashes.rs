//! The process is killed, or its disk fills, at every write of a trade and an import.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{ExitStatus, Output, Stdio};

use freehold_ledger::{BundleReader, Checked, Reply, Status};
use freehold_store::{Error, Store};

use crate::harness::{Home, PASSPHRASE, World, assert_mentions, refusal};

struct Faults {
    world: World,
    shim: PathBuf,
    /// `kill` or `full`: see faults.c.
    kind: &'static str,
}

impl Faults {
    fn new(world: &World, kind: &'static str) -> Self {
        Self { world: world.clone(), shim: world.shim("faults"), kind }
    }

    /// Runs `arguments` on a fresh copy of `home` with its first write spoilt, then its second, and so on to the
    /// last. Each time, `inspect` gets the reopened home, and whether the command reported success.
    fn spoil_each_write(&self, home: &Home, arguments: &[&str], inspect: impl Fn(&Store, bool)) {
        let (copy, secrets) =
            (home.copy("copy"), Store::open(&home.folder, PASSPHRASE).unwrap().secrets().clone());
        let mut command = copy.command(arguments);
        command.env("LD_PRELOAD", &self.shim).env("FAULT", self.kind);
        let mut parent = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut statuses = BufReader::new(parent.stdout.take().unwrap()).lines();

        for write in 1.. {
            writeln!(parent.stdin.as_ref().unwrap(), "{write}").unwrap();
            let status = ExitStatus::from_raw(statuses.next().unwrap().unwrap().parse().unwrap());
            let [stdout, stderr] = ["stdout", "stderr"].map(|name| fs::read(self.world.path(name)).unwrap());
            println!("{} at write {write} of {arguments:?}", self.kind);
            let acknowledged = self.is_acknowledged(Output { status, stdout, stderr });

            let store = Store::with_secrets(&copy.folder, secrets.clone()).unwrap();
            store.check(|_, _| ()).unwrap();
            self.assert_nothing_escaped(&store);
            inspect(&store, acknowledged);
            assert_eq!(store.read(|view| view.cheats()).unwrap(), []);
            if fs::remove_file(self.world.path("spoilt")).is_err() {
                assert!(acknowledged && write > 10, "the faults were not injected");
                break;
            }
            drop(store);
            home.copy("copy");
        }
        parent.wait().unwrap();
    }

    fn is_acknowledged(&self, output: Output) -> bool {
        let acknowledged = !output.stdout.is_empty();
        if self.kind == "full" && !output.status.success() {
            assert_mentions(&refusal(output), "disk");
        }
        acknowledged
    }

    /// No file, finished or not, may hold a signature that its home has forgotten.
    fn assert_nothing_escaped(&self, store: &Store) {
        for entry in fs::read_dir(self.world.path("")).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name == "out" || name.starts_with(".freehold-") {
                let bytes = fs::read(entry.path()).unwrap();
                let records = BundleReader::new(&bytes[..]).into_iter().flatten().flatten();
                for entry in records.map(|entry| entry.check().unwrap()) {
                    if let Checked::Record(record) = entry {
                        assert!(
                            !store.write(|tx| tx.add(&record)).unwrap(),
                            "{name} holds an unknown record"
                        );
                    }
                }
                assert!(name != "out" || store.write(|tx| tx.import(&bytes[..], |_| ())).is_ok());
                fs::remove_file(entry.path()).unwrap();
            }
        }
    }
}

fn statuses(store: &Store) -> Vec<Status> {
    store.read(|view| view.statuses()).unwrap().into_iter().map(|(_, status)| status).collect()
}

fn every_step_of_a_trade_survives(kind: &'static str) {
    let world = World::new();
    let (faults, issuer, bob) = (Faults::new(&world, kind), world.issuer("Marsh", ""), world.home("Bob"));
    let (hers, his) = (issuer.home.open_booster(&issuer), bob.open_booster(&issuer));
    let alice = &issuer.home;

    let offer = ["trade", "offer", "--to", &bob.key, "--give", &hers[0], "--want", &his[0], "-o", "out"];
    faults.spoil_each_write(alice, &offer, |store, acknowledged| {
        assert!(!acknowledged || statuses(store) == [Status::Open]);
    });

    let trade = alice.offer(&bob, &[&hers[0]], &[&his[0]]);
    bob.run(&["import", "offer"]);
    faults.spoil_each_write(&bob, &["trade", "accept", &trade, "-o", "out"], |store, acknowledged| {
        assert!(!acknowledged || statuses(store) == [Status::Standing]);
        store.write(|tx| tx.answer(&trade.parse().unwrap(), Reply::Accept)).unwrap();
        assert_eq!(statuses(store), [Status::Standing]);
    });

    // This import admits the answer, confirms it and seals it: all three, or none.
    bob.run(&["trade", "accept", &trade, "-o", "answer"]);
    let answer = fs::read(world.path("answer")).unwrap();
    faults.spoil_each_write(alice, &["import", "answer"], |store, acknowledged| {
        let found = statuses(store);
        assert!(found == [Status::Final] || (found == [Status::Open] && !acknowledged));
        store.write::<_, Error>(|tx| tx.import(&answer[..], |_| ()).and_then(|_| tx.sign_due())).unwrap();
        assert_eq!(statuses(store), [Status::Final]);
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
