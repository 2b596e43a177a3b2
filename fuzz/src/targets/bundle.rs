//! A bundle's entries, signed and closed with their checksum, and imported into an empty home.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use freehold_ledger::{BundleReader, BundleWriter, Checked, Entry, Ledger};
use freehold_store::{Error, Store, View};
use tempfile::TempDir;

use super::record::{frozen_entries, signed};
use super::sync::empty_home;
use crate::input::{assert_printable, encode, join, parts};
use crate::story::cases;

static HOME: LazyLock<(Store, TempDir)> = LazyLock::new(|| empty_home(0));

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let histories = cases().into_iter().map(|story| story.sign().records.iter().map(Entry::from).collect());
    histories.chain([frozen_entries()]).map(|entries| join(entries.iter().map(encode))).collect()
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    // Taken as the framing itself, the input lacks its checksum.
    assert_eq!(read(&[b"freehold bundle\n\x01", input].concat()), None);

    let entries: Vec<_> = parts(input).into_iter().filter_map(entry).collect();
    let mut writer = BundleWriter::new(Vec::new()).unwrap();
    entries.iter().for_each(|entry| writer.add(entry).unwrap());
    let bundle = writer.finish().unwrap();
    assert_eq!(read(&bundle).as_ref(), Some(&entries));

    // The transaction is always given up, so that each input finds the home empty.
    let outcome = HOME.0.write(|tx| {
        let added = tx.import(&bundle[..], drop)?.added;
        assert_agrees_with_a_ledger_in_memory(tx, entries);
        let mut exported = Vec::new();
        tx.export_all(&mut exported).unwrap();
        assert_eq!(read(&exported).unwrap().len() as u64, added);
        Err::<(), _>(Error::Abandoned)
    });
    match outcome {
        Err(Error::Abandoned) => Some(()),
        Err(Error::Refused(refusal)) => {
            assert_printable(&refusal);
            None
        }
        other => panic!("{other:?}"),
    }
}

fn entry(part: &[u8]) -> Option<Entry> {
    let mut entry = postcard::from_bytes(part).ok()?;
    if let Entry::Record(bytes) | Entry::Request { record: bytes, .. } = &mut entry
        && let Some(resigned) = bytes.split_last_chunk::<64>().and_then(|(body, _)| signed(body))
    {
        *bytes = resigned;
    }
    Some(entry)
}

fn read(bundle: &[u8]) -> Option<Vec<Entry>> {
    BundleReader::new(bundle).and_then(Iterator::collect).ok()
}

/// The ledger in memory takes the records in the opposite order.
fn assert_agrees_with_a_ledger_in_memory(home: &View<'_>, entries: Vec<Entry>) {
    let mut ledger = Ledger::default();
    for entry in entries.into_iter().rev() {
        if let Checked::Record(record) = entry.check().unwrap() {
            ledger.add(record).unwrap();
        }
    }
    ledger.require_whole().and_then(|()| ledger.settle()).unwrap();
    for (offer, status) in home.statuses().unwrap() {
        assert_eq!(ledger.status(&offer), Some(status));
        for moved in home.trade(&offer).unwrap().unwrap().moves {
            let owner = home.card(&moved.card).unwrap().unwrap().owner;
            assert_eq!(ledger.whereabouts(&moved.card).unwrap().owner, owner);
        }
    }
    let cheaters = BTreeSet::from_iter(home.cheats().unwrap().iter().map(|cheat| cheat.who));
    assert_eq!(BTreeSet::from_iter(ledger.cheats().map(|cheat| cheat.who)), cheaters);
}
