//! One side's messages in a sync, with a home that is large enough to split ranges. The first byte says who starts.

use std::sync::LazyLock;

use freehold_ledger::Profile;
use freehold_ledger::sync::Message;
use freehold_store::{Error, Secrets, Store, SyncSession};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use tempfile::TempDir;

use crate::input::{join, parts};
use crate::loopback::scratch_folder;
use crate::story::{cases, key, sign};

static HOME: LazyLock<(Store, TempDir)> = LazyLock::new(|| home_with(0, 0..400));

pub(super) fn empty_home(seed: u64) -> (Store, TempDir) {
    let (folder, secrets) = (scratch_folder(), Secrets::generate(&mut ChaCha20Rng::seed_from_u64(seed)));
    (Store::with_secrets(folder.path(), secrets).unwrap(), folder)
}

/// A home with a history of trades, and these revisions of a profile.
fn home_with(seed: u64, revisions: std::ops::Range<u32>) -> (Store, TempDir) {
    let profile = |revision: u32| Profile {
        time: revision.into(),
        revision,
        name: "Z".into(),
        icon: None,
        address: None,
    };
    let history = cases()[seed as usize].sign().records;
    let mut records = history.into_iter().chain(revisions.map(|revision| sign("Z", profile(revision))));
    let home = empty_home(seed);
    home.0.write(|tx| records.try_for_each(|record| tx.add(&record).map(drop))).unwrap();
    home
}

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let conversations = [(0, 0..0), (0, 5..402), (1, 0..395), (1, 200..210)];
    conversations.map(|(side, revisions)| record_a_sync(side, &home_with(2, revisions).0)).into()
}

/// What `peer` says. It talks to a copy of the home, which must stay as it is for the next seed.
fn record_a_sync(side: u8, peer: &Store) -> Vec<u8> {
    let (home, _folder) = home_with(0, 0..400);
    let ((mut ours, to_peer), (mut theirs, first)) = (begin(&home, side == 0), begin(peer, side != 0));
    let (mut said, mut next) = (vec![vec![side]], first.or_else(|| theirs.step(peer, &to_peer?).unwrap()));
    while let Some(message) = next {
        next = ours.step(&home, &message).unwrap().and_then(|reply| theirs.step(peer, &reply).unwrap());
        said.push(message);
    }
    join(said)
}

fn begin(home: &Store, starts: bool) -> (SyncSession, Option<Vec<u8>>) {
    if starts {
        SyncSession::start(home, key("P"), &[]).map(|(session, first)| (session, Some(first))).unwrap()
    } else {
        (SyncSession::accept(home, key("P"), &[]).unwrap(), None)
    }
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let (home, parts) = (&HOME.0, parts(input));
    let (mut session, _) = begin(home, parts[0] == [0]);
    for message in &parts[1..] {
        match session.step(home, message) {
            Ok(reply) => assert!(reply.is_none_or(|reply| Message::decode(&reply).is_ok())),
            Err(Error::Sync(_) | Error::Refused(_)) => return None,
            Err(error) => panic!("a peer's bytes were taken for a fault of the home: {error}"),
        }
    }
    session.is_done().then_some(())
}
