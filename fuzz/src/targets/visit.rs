//! What one of a player's devices says in a visit, to a device that holds the pen. The first byte says who calls.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use freehold_store::{Callee, Caller, Error, Keeper, Secrets, Sharer, Store, Tx};
use tempfile::TempDir;

use super::sync::empty_home;
use crate::input::{join, parts};

/// The device that calls, and the one that is called.
static SNAPSHOTS: LazyLock<[Snapshot; 2]> =
    LazyLock::new(|| [false, true].map(|has_pen| Snapshot::of(device(b"other", has_pen))));

/// A closed home's files. Putting them back is far quicker than making a home. They stay in one folder, since a
/// home knows when it has been moved.
struct Snapshot {
    folder: TempDir,
    secrets: Secrets,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Snapshot {
    fn of((device, folder): (Device, TempDir)) -> Self {
        let secrets = device.0.secrets().clone();
        drop(device);
        let files = files_in(&folder).map(|path| (path.clone(), fs::read(path).unwrap())).collect();
        Self { folder, secrets, files }
    }

    fn restore(&self) -> Device {
        let is_new = |path: &PathBuf| self.files.iter().all(|(known, _)| known != path);
        files_in(&self.folder).filter(is_new).for_each(|path| fs::remove_file(path).unwrap());
        self.files.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        Device(Store::with_secrets(self.folder.path(), self.secrets.clone()).unwrap())
    }
}

fn files_in(folder: &TempDir) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

struct Device(Store);

impl Keeper for Device {
    type Error = Error;

    fn store(&self) -> &Store {
        &self.0
    }

    fn merged(&self, _: &mut Tx<'_>) -> Result<(), Error> {
        Ok(())
    }
}

impl Sharer for Device {
    const SHARED: &[&str] = &["decks"];
    const WITH_THE_PEN: &[&str] = &["codes/"];

    fn can_read(&self, _: &str, _: &[u8]) -> bool {
        true
    }

    fn displaced(&self, _: &mut Tx<'_>, _: &str, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }
}

fn device(deck: &[u8], has_pen: bool) -> (Device, TempDir) {
    let (store, folder) = empty_home(0);
    store
        .write(|tx| tx.put("decks", b"oxen", deck).and_then(|()| tx.put("codes/set", b"code", b"")))
        .unwrap();
    if !has_pen {
        store.device().start_afresh().unwrap();
    }
    (Device(store), folder)
}

/// The two sides of one visit, in which the caller fetches the pen.
pub(super) fn seeds() -> Vec<Vec<u8>> {
    let ((laptop, _folder), desk) = (device(b"one", false), SNAPSHOTS[1].restore());
    let ((mut caller, hello), mut callee) = (Caller::start(&laptop, None, true).unwrap(), Callee::new(None));
    let (mut calls, mut answers) = (vec![vec![0], hello], vec![vec![1]]);
    while let Some(answer) = callee.step(&desk, calls.last().unwrap()).unwrap() {
        calls.push(caller.step(&laptop, &answer).unwrap());
        answers.push(answer);
    }
    vec![join(calls), join(answers)]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let parts = parts(input);
    let is_called = parts[0] == [0];
    let home = SNAPSHOTS[usize::from(is_called)].restore();
    let outcome = if is_called {
        let mut callee = Callee::new(None);
        parts[1..].iter().try_for_each(|message| callee.step(&home, message).map(drop))
    } else {
        let (mut caller, _) = Caller::start(&home, None, true).unwrap();
        parts[1..].iter().try_for_each(|message| caller.step(&home, message).map(drop))
    };
    home.store().device().devices().expect("the state can still be read");
    // No message can know the nonce that this run drew.
    assert!(is_called || !home.store().read(|view| view.may_sign()).unwrap());
    match outcome {
        Ok(()) => Some(()),
        Err(Error::Device(_) | Error::Sync(_) | Error::Refused(_)) => None,
        Err(error) => panic!("another device's bytes were taken for a fault of the home: {error}"),
    }
}
