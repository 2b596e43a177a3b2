//! The ledger at scale: `cargo bench --workspace --bench ledger -- [TRADES]`, 100,000 by default.
//!
//! Times are the process's CPU time over all threads. Prints a table, and then one line of JSON.

#![allow(clippy::unwrap_used)]

mod market;

use std::fs::{self, File};
use std::io::{BufReader, BufWriter};
use std::path::Path;

use cpu_time::ProcessTime;
use ed25519_dalek::{Signature, SigningKey, VerifyingKey};
use freehold_ledger::*;
use freehold_store::{Changes, Error, Secrets, Store, SyncReport, SyncSession};
use market::{Market, PACK_SIZE};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use rayon::prelude::*;
use tempfile::TempDir;

const PLAYERS: usize = 1000;
const DEPTH: usize = 100_000;
const COLLECTION: usize = 10_000;

#[derive(Default)]
struct Figures(serde_json::Map<String, serde_json::Value>);

impl Figures {
    fn add(&mut self, name: &str, value: f64) {
        println!("{name:<34}{value:>14.2}");
        self.0.insert(name.into(), ((value * 100.0).round() / 100.0).into());
    }
}

fn main() {
    let trades = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000usize);
    let (mut figures, scratch) = (Figures::default(), TempDir::new().unwrap());
    figures.add("trades", trades as f64);
    let mut market = new_market();
    let store = import(&mut market, trades, scratch.path(), &mut figures);
    small_changes(&mut market, &store, &mut figures);
    drop(store);
    sync(&mut market, scratch.path(), &mut figures);
    if trades == DEPTH {
        deep_history(scratch.path(), &mut figures);
        collection(scratch.path(), &mut figures);
    }
    println!("{}", serde_json::Value::Object(figures.0));
}

fn import(market: &mut Market, trades: usize, scratch: &Path, figures: &mut Figures) -> Store {
    let path = scratch.join("market.freehold");
    let packs =
        Vec::from_iter((0..(trades / 5 / PACK_SIZE as usize).max(2)).map(|n| market.open_pack(n % PLAYERS)));
    let start = [market.published.clone()].into_iter().chain(packs);
    write_bundle(&path, start.chain((0..trades).flat_map(|_| market.swap())));

    // Half of the floor is taken on either side, in case the machine's speed drifts.
    let (store, mut floor) = (open(&scratch.join("left")), bare_signature_checks(&path, 0));
    let (_, seconds) = timed(|| import_file(&store, &path));
    figures.add("import_seconds", seconds);
    if let Some(megabytes) = peak_megabytes() {
        figures.add("import_peak_mb", megabytes);
    }
    floor += bare_signature_checks(&path, 1);
    figures.add("floor_seconds", floor);
    figures.add("import_time_over_floor", seconds / floor);
    store
}

/// The time that `verify_strict` alone takes over every second batch of records, with keys parsed beforehand.
fn bare_signature_checks(path: &Path, half: usize) -> f64 {
    let mut entries = BundleReader::new(BufReader::new(File::open(path).unwrap())).unwrap();
    let batches = std::iter::repeat_with(|| Vec::from_iter(entries.by_ref().take(4096)));
    let parse = |entry| {
        let Ok(Entry::Record(bytes)) = entry else { panic!("the bundle holds only records") };
        let (body, signature) = bytes.split_last_chunk().unwrap();
        let key = VerifyingKey::try_from(&body[2..34]).unwrap();
        (key, [b"freehold record\0", body].concat(), Signature::from_bytes(signature))
    };
    let seconds = batches.take_while(|batch| !batch.is_empty()).skip(half).step_by(2).map(|batch| {
        let checks = Vec::from_iter(batch.into_iter().map(parse));
        timed(|| {
            checks.par_iter().for_each(|(key, text, signature)| key.verify_strict(text, signature).unwrap())
        })
        .1
    });
    seconds.sum()
}

fn small_changes(market: &mut Market, store: &Store, figures: &mut Figures) {
    let new_trades = (0..41).map(|_| market.swap()).map(|trade| timed(|| add(store, trade)).1);
    figures.add("one_trade_ms", median_ms(new_trades));
    let forks = (0..11).map(|card| {
        let before = market.cards[card];
        add(store, Vec::from_iter((0..10).flat_map(|_| market.pass_on(card))));
        market.cards[card] = before;
        let fork = market.pass_on(card);
        let (changes, seconds) = timed(|| add(store, fork));
        assert_eq!((changes.trades.len(), changes.cheats.len() <= 1), (10, true));
        seconds
    });
    figures.add("fork_of_ten_ms", median_ms(forks));
    market.cards.drain(..11);
}

fn sync(market: &mut Market, scratch: &Path, figures: &mut Figures) {
    figures.add("home_mb", fs::metadata(scratch.join("left/home.sqlite")).unwrap().len() as f64 / 1e6);
    fs::create_dir(scratch.join("right")).unwrap();
    fs::copy(scratch.join("left/home.sqlite"), scratch.join("right/home.sqlite")).unwrap();
    for (name, ahead) in [("push", 0), ("pull", 1)] {
        // Opened afresh each time, as the command would.
        let homes = ["left", "right"].map(|name| open(&scratch.join(name)));
        add(&homes[ahead], Vec::from_iter((0..10).flat_map(|_| market.swap())));
        let (report, seconds) = timed(|| converse(&homes, (&market.issuer).into()).unwrap());
        assert_eq!(report.sent + report.received, 20);
        figures.add(&format!("sync_{name}_ten_round_trips"), report.round_trips.into());
        figures.add(&format!("sync_{name}_ten_bytes"), report.bytes as f64);
        figures.add(&format!("sync_{name}_ten_ms"), seconds * 1e3);
    }
}

fn converse([starter, other]: &[Store; 2], issuer: Key) -> Result<SyncReport, Error> {
    let (mut ours, mut message) = SyncSession::start(starter, other.key(), &[issuer])?;
    let mut theirs = SyncSession::accept(other, starter.key(), &[issuer])?;
    while let Some(next) = ours.step(starter, &theirs.step(other, &message)?.unwrap())? {
        message = next;
    }
    Ok(ours.report())
}

fn deep_history(scratch: &Path, figures: &mut Figures) {
    let (mut market, path, store) =
        (new_market(), scratch.join("deep.freehold"), open(&scratch.join("deep")));
    let start = [market.published.clone(), market.open_pack(1)];
    let first = market.cards[0];
    write_bundle(&path, start.into_iter().chain((0..DEPTH).flat_map(|_| market.pass_on(0))));
    figures.add("deep_import_seconds", timed(|| import_file(&store, &path)).1);
    market.cards[0] = first;
    let (changes, seconds) = timed(|| add(&store, market.pass_on(0)));
    assert_eq!(changes.trades.iter().filter(|change| change.before.is_some()).count(), DEPTH);
    figures.add("deep_rollback_seconds", seconds);
    let (audit, seconds) = timed(|| store.read(|view| view.audit(&first.card)).unwrap());
    assert_eq!((audit.card.owner, audit.history.len()), (None, DEPTH + 1));
    figures.add("deep_audit_seconds", seconds);
}

fn collection(scratch: &Path, figures: &mut Figures) {
    let (mut market, store) = (new_market(), open(&scratch.join("collection")));
    add(&store, [market.published.clone()]);
    add(&store, Vec::from_iter((0..COLLECTION.div_ceil(PACK_SIZE as usize)).map(|_| market.open_pack(0))));
    let (cards, seconds) = timed(|| store.read(|view| view.cards_of(&store.key())).unwrap());
    assert!(cards.len() >= COLLECTION);
    figures.add("list_10000_cards_ms", seconds * 1e3);
}

fn secrets() -> Secrets {
    Secrets::generate(&mut ChaCha20Rng::seed_from_u64(1))
}

/// The home under test is player 0.
fn new_market() -> Market {
    let others = (1..PLAYERS).map(|n| SigningKey::from_bytes(&Id::of(&n.to_be_bytes()).0));
    Market::new([secrets().identity().clone()].into_iter().chain(others).collect())
}

fn open(folder: &Path) -> Store {
    fs::create_dir_all(folder).unwrap();
    Store::with_secrets(folder, secrets()).unwrap()
}

fn add(store: &Store, records: impl IntoIterator<Item = Verified>) -> Changes {
    store
        .write(|tx| {
            records.into_iter().try_for_each(|record| tx.add(&record).map(drop)).map(|()| tx.changes())
        })
        .unwrap()
}

fn import_file(store: &Store, path: &Path) {
    store.write(|tx| tx.import(File::open(path)?, |_| {})).unwrap();
}

fn write_bundle(path: &Path, records: impl Iterator<Item = Verified>) {
    let mut bundle = BundleWriter::new(BufWriter::new(File::create(path).unwrap())).unwrap();
    records.for_each(|record| bundle.add(&Entry::from(&record)).unwrap());
    bundle.finish().unwrap();
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (job(), start.elapsed().as_secs_f64())
}

fn median_ms(seconds: impl Iterator<Item = f64>) -> f64 {
    let mut seconds = Vec::from_iter(seconds);
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2] * 1e3
}

/// The most that the whole process has held, the market's own cards included. Only Linux tells.
fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
