//! The examples in docs/formats/records.md are what this crate writes.

use std::ops::Range;

use freehold_ledger::rule::Seq;
use freehold_ledger::sync::*;
use freehold_ledger::*;

use crate::records::samples;

#[track_caller]
fn assert_in_manual(label: &str, bytes: &[u8]) {
    let page: String = include_str!("../../../../docs/formats/records.md").split_whitespace().collect();
    let example = format!("{label}={}", hex::encode(bytes));
    assert!(page.contains(&example), "{example}");
}

/// A ledger of one item.
struct Only(Item);

impl Index for Only {
    type Error = SyncError;

    fn buckets(&self, _: &Range<Bound>) -> Result<Vec<Bucket>, SyncError> {
        Ok(Vec::new())
    }

    fn visit_items(&self, range: &Range<Bound>, visit: impl FnMut(Item)) -> Result<(), SyncError> {
        range.contains(&self.0.at).then_some(self.0).into_iter().for_each(visit);
        Ok(())
    }
}

impl Replica for Only {
    fn select(&self, _: &Difference, _: &Interest) -> Result<Vec<Seq>, SyncError> {
        Ok(Vec::new())
    }

    fn entries(&self, _: Seq) -> Result<Vec<Entry>, SyncError> {
        Ok(Vec::new())
    }
}

#[test]
fn the_record_and_the_bundle() {
    let profile = &samples()[0];
    let (body, signature) = profile.bytes().split_last_chunk::<64>().unwrap();
    assert_in_manual("body", body);
    assert_in_manual("signature", signature);
    assert_in_manual("id", &profile.id().0);

    let mut bundle = BundleWriter::new(Vec::new()).unwrap();
    bundle.add(&Entry::Subject(profile.id())).unwrap();
    assert_in_manual("bundle", &bundle.finish().unwrap());
}

#[test]
fn the_sync() {
    let id = samples()[0].id();
    let ledger = Only(Item { at: Bound { time: 1_700_000_000, tag: id.tag() }, seq: 1, digest: id });
    assert_in_manual("list", &Conversation::start(&ledger, &Interest::new()).unwrap().1);

    // A split into one part, whose fingerprint is found to be the same.
    let fingerprint = &Id::of(&[&id.0[..], &1_u32.to_be_bytes()].concat()).0[..16];
    let split = [&[1, 0, 1, 1], fingerprint, &[0, 0, 0]].concat();
    assert_in_manual("split", &split);
    let answer = Conversation::accept(&Interest::new()).reply(&ledger, Message::decode(&split).unwrap());
    assert_in_manual("same", &answer.unwrap().unwrap());
}
