use freehold_ledger::*;

use crate::records::samples;

fn entries() -> Vec<Entry> {
    let samples = samples();
    let request = Entry::Request { record: samples[3].bytes().to_vec(), code: Some("OAK-1234".into()) };
    let beside = [Entry::Image(b"not much of a picture".to_vec()), request, Entry::Subject(samples[5].id())];
    samples
        .iter()
        .filter(|record| !matches!(record.body(), Body::Request(_)))
        .map(Entry::from)
        .chain(beside)
        .collect()
}

fn bundle() -> Vec<u8> {
    let mut writer = BundleWriter::new(Vec::new()).unwrap();
    entries().iter().for_each(|entry| writer.add(entry).unwrap());
    writer.finish().unwrap()
}

fn read(bytes: &[u8]) -> Result<Vec<Entry>, Refusal> {
    BundleReader::new(bytes).and_then(Iterator::collect).map_err(|error| match error {
        BundleError::Refused(refusal) => refusal,
        BundleError::Io(error) => panic!("{error}"),
    })
}

#[test]
fn the_frozen_bundle_reads_and_is_what_we_write() {
    let frozen = std::fs::read("tests/data/sample.freehold").unwrap();
    assert_eq!(read(&frozen), Ok(entries()));
    assert_eq!(frozen, bundle());
    assert!(entries().into_iter().all(|entry| entry.check().is_ok()));
}

#[test]
fn any_cut_change_or_addition_is_noticed() {
    let bundle = bundle();
    for index in 0..bundle.len() {
        assert!(read(&bundle[..index]).is_err());
        let mut changed = bundle.clone();
        changed[index] ^= 0x40;
        assert!(read(&changed).is_err());
    }
    assert_eq!(read(&[&bundle[..], b"\n"].concat()), Err(Refusal::Damaged));
}

#[test]
fn other_files_are_told_apart() {
    assert_eq!(read(b""), Err(Refusal::NotABundle));
    assert_eq!(read(b"4 Lightning Elm\n2 Yew Archer\n"), Err(Refusal::NotABundle));
    assert_eq!(read(b"freehold bundle\n\x02"), Err(Refusal::Newer));
    assert_eq!(read(b"freehold bundle\n\x01\xff\xff\xff\xff"), Err(Refusal::Damaged));
}

#[test]
fn only_a_request_may_pose_as_one() {
    let entry = Entry::Request { record: samples()[0].bytes().to_vec(), code: None };
    assert_eq!(entry.check().err(), Some(Refusal::Damaged));
}
