//! A record's body, signed by whoever it names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ed25519_dalek::{Signer, SigningKey};
use freehold_ledger::{Body, BundleReader, Entry, Key, Mint, Record, Refusal, Set, Verified};

use crate::input::{encode, sample};
use crate::story::{draw_secret, key, request, sign, signer};

/// Everyone in the sample histories is named by a capital letter.
static SIGNERS: LazyLock<BTreeMap<Key, SigningKey>> =
    LazyLock::new(|| ('A'..='Z').map(String::from).map(|name| (key(&name), signer(&name))).collect());

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let bodies = frozen_entries().into_iter().filter_map(|entry| match entry {
        Entry::Record(bytes) | Entry::Request { record: bytes, .. } => {
            Some(bytes[..bytes.len() - 64].to_vec())
        }
        _ => None,
    });
    bodies.collect()
}

pub(super) fn run(body: &[u8]) -> Option<()> {
    let record = Record::decode([body, &[0; 64]].concat()).ok()?;
    assert_eq!(encode(&(1_u8, record.signer(), record.body())), body, "a body has one encoding");
    assert!(record.verify().is_err(), "a signature of zeros holds for no key");

    let record = Record::decode(signed(body)?).unwrap();
    let holds_a_proof = matches!(record.body(), Body::Mint(_));
    let record = record.verify().inspect_err(|refusal| assert!(holds_a_proof, "{refusal}")).ok()?;
    if let Body::Set(set) = record.body() {
        open_every_pack(&record, set);
    }
    Some(())
}

pub(super) fn frozen_entries() -> Vec<Entry> {
    let bundle = sample("crates/ledger/tests/data/sample.freehold");
    BundleReader::new(&bundle[..]).unwrap().map(Result::unwrap).collect()
}

pub(super) fn signed(body: &[u8]) -> Option<Vec<u8>> {
    let (_, signer): (u8, Key) = postcard::from_bytes(body).ok()?;
    let signature = SIGNERS.get(&signer)?.sign(&[b"freehold record\0", body].concat());
    Some([body, &signature.to_bytes()].concat())
}

/// A set that is admitted can fill each of its packs.
fn open_every_pack(record: &Verified, set: &Set) {
    for pack in &set.packs {
        let (asked, mut serials) = (sign("A", request(record.id(), &pack.name, 0)), 1..);
        let next_serial = |_: &_| serials.next().ok_or(Refusal::Damaged);
        let mint = Mint::answering(&asked, set, &draw_secret(), 1, next_serial).unwrap();
        assert_eq!(mint.serials.len(), pack.size());
    }
}
