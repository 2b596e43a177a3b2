use ed25519_dalek::Signer;
use freehold_ledger::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::story::{draw_secret, key, mint, request, set, sign, signer};

/// One record of each kind.
pub(crate) fn samples() -> Vec<Verified> {
    let profile = Profile { time: 1_700_000_000, revision: 1, name: "Ada".into(), icon: None, address: None };
    let files = [("main.rhai".into(), "fn setup() {}".into())].into();
    let ruleset =
        Ruleset { time: 1, uuid: uuid::Uuid::from_bytes([2; 16]), revision: 1, name: "Grove".into(), files };
    let set = set(draw_secret().key());
    let published = sign("S", set.clone());
    let asked = sign("A", request(published.id(), "booster", 1));
    let transfers =
        vec![Transfer { card: CardId::in_pack(&asked.id(), 0), sender: key("A"), follows: asked.id() }];
    let offer = sign("A", Offer { time: 1_700_000_000, partner: key("B"), transfers });
    let (minted, id) = (sign("S", mint(&asked, &set, 1)), offer.id());
    let endorsements = [sign("B", Answer { offer: id, reply: Reply::Accept }), sign("S", Seal { offer: id })];
    [sign("A", profile), published, sign("S", ruleset), asked, minted, offer]
        .into_iter()
        .chain(endorsements)
        .collect()
}

/// Signs any bytes as a record's body, as a dishonest program could.
fn signed_raw(name: &str, body: &[u8]) -> Vec<u8> {
    [body, &signer(name).sign(&[b"freehold record\0", body].concat()).to_bytes()].concat()
}

fn body_of(record: &Record) -> Vec<u8> {
    record.bytes()[..record.bytes().len() - 64].to_vec()
}

#[test]
fn the_published_vectors_never_change() {
    let (samples, set) = (samples(), set(draw_secret().key()));
    let kinds = ["profile", "set", "ruleset", "request", "mint", "offer", "answer", "seal"];
    let records = kinds.iter().zip(&samples).map(|(kind, record)| {
        json!({"kind": kind, "id": record.id(), "signer": record.signer(), "bytes": hex::encode(record.bytes())})
    });
    let cards = samples[4].open_pack(&key("S"), &set).unwrap();
    let cards = cards.iter().map(|card| json!({"id": card.id, "design": set.designs[card.design].id}));
    let vectors = json!({"records": Vec::from_iter(records), "cards": Vec::from_iter(cards)});
    assert_eq!(
        vectors,
        serde_json::from_slice::<Value>(&std::fs::read("tests/data/vectors.json").unwrap()).unwrap()
    );
}

#[test]
fn no_byte_of_a_record_can_be_changed() {
    for record in samples() {
        for index in 0..record.bytes().len() {
            let mut bytes = record.bytes().to_vec();
            bytes[index] ^= 1 << (index % 8);
            assert!(
                Record::decode(bytes).and_then(Record::verify).is_err(),
                "{index} of {:?}",
                record.body()
            );
        }
    }
}

#[test]
fn a_body_has_one_encoding() {
    let body = body_of(&samples()[0]);
    assert!(Record::decode(signed_raw("A", &body)).is_ok());
    let kind = 34;
    let padded_kind = [&body[..kind], &[0x80, 0x00], &body[kind + 1..]].concat();
    for other in [padded_kind, [&body[..], &[0]].concat(), [&[0], &body[1..]].concat()] {
        assert_eq!(Record::decode(signed_raw("A", &other)), Err(Refusal::Damaged));
    }
    assert_eq!(Record::decode(signed_raw("A", &[&[2], &body[1..]].concat())), Err(Refusal::Newer));
}

#[test]
fn a_weak_key_signs_nothing() {
    // With the neutral point as key and as R, and s = 0, a lax check passes for every message.
    let neutral: [u8; 32] = std::array::from_fn(|index| u8::from(index == 0));
    let mut body = body_of(&samples()[0]);
    body[2..34].copy_from_slice(&neutral);
    let record = Record::decode([&body[..], &neutral, &[0; 32]].concat()).unwrap();
    assert!(matches!(record.verify(), Err(Refusal::Forged(_))));
}

#[test]
fn malformed_offers_are_refused() {
    let transfer = |card, sender| Transfer {
        card: CardId::in_pack(&Id([0; 32]), card),
        sender: key(sender),
        follows: Id([0; 32]),
    };
    let complaint = |partner, transfers| {
        Record::sign(&signer("A"), Offer { time: 0, partner: key(partner), transfers })
            .unwrap_err()
            .to_string()
    };
    assert!(complaint("B", vec![]).contains("at least one card"));
    assert!(complaint("A", vec![transfer(0, "A")]).contains("two different players"));
    assert!(complaint("B", vec![transfer(0, "A"), transfer(0, "B")]).contains("twice"));
    assert!(complaint("B", vec![transfer(0, "C")]).contains("not a party"));
    assert!(complaint("B", (0..257).map(|card| transfer(card, "A")).collect()).contains("limit of 256"));
}

#[test]
fn malformed_sets_are_refused() {
    let complaint = |change: fn(&mut Set)| {
        let mut set = set(draw_secret().key());
        change(&mut set);
        Record::sign(&signer("S"), set).unwrap_err().to_string()
    };
    assert!(complaint(|set| set.designs[1].id = "ash".into()).contains("Two designs"));
    assert!(complaint(|set| set.packs[1].name = "1".into()).contains("Two packs"));
    assert!(complaint(|set| set.designs[2].rarity = "common".into()).contains("has none"));
    assert!(complaint(|set| set.designs[0].id = "oak".into()).contains("not in the set"));
    assert!(complaint(|set| set.designs[0].text = "x".repeat(8193)).contains("limit of 8192"));
    assert!(complaint(|set| set.draw_key = DrawKey([0; 32])).contains("draw key"));
    assert!(complaint(|set| set.time = u64::MAX).contains("9999"));
    assert!(
        complaint(|set| set.packs[0].contents = Contents::Starter([("ash".into(), u32::MAX)].into()))
            .contains("limit of 256")
    );
    let weightless = |set: &mut Set| {
        set.packs[0].contents =
            Contents::Booster(vec![Slot { count: 1, weights: [("rare".into(), 0)].into() }]);
    };
    assert!(complaint(weightless).contains("above zero"));
}

#[test]
fn names_are_hex_in_text() {
    let ada = key("A");
    assert_eq!(format!(" {} ", ada.to_string().to_uppercase()).parse(), Ok(ada));
    assert_eq!(serde_json::from_value::<Key>(json!(ada.to_string())).unwrap(), ada);
    assert_eq!("abc".parse::<Key>(), Err(Refusal::NotHex("A key")));
}

#[test]
fn mangled_records_never_panic_and_are_canonical_if_they_decode() {
    let samples = samples();
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    };
    proptest!(config, |(sample in 0..8usize, at: prop::sample::Index, cut in 0..4usize, splice: [u8; 3], keep in 0..4usize)| {
        let mut body = body_of(&samples[sample]);
        let at = at.index(body.len());
        body.splice(at..body.len().min(at + cut), splice[..keep].iter().copied());
        if let Ok(record) = Record::decode([&body[..], &[0; 64]].concat()) {
            prop_assert_eq!(postcard::to_stdvec(&(1u8, record.signer(), record.body())).unwrap(), body);
        }
    });
}

#[test]
fn a_sets_lists_are_cut_short_while_they_are_read() {
    let plain = set(draw_secret().key());
    let slots = vec![Slot { count: 1, weights: [("rare".into(), 1)].into() }; limits::CARDS_PER_PACK + 1];
    let booster = Pack { contents: Contents::Booster(slots), ..plain.packs[0].clone() };
    for set in [
        Set { designs: vec![Design::default(); limits::DESIGNS_PER_SET + 1], ..plain.clone() },
        Set { packs: vec![plain.packs[0].clone(); limits::PACKS_PER_SET + 1], ..plain.clone() },
        Set { packs: vec![booster], ..plain },
    ] {
        let body = postcard::to_stdvec(&(1u8, key("S"), Body::from(set.clone()))).unwrap();
        assert_eq!(Record::decode(signed_raw("S", &body)), Err(Refusal::Damaged));
        assert!(matches!(Record::sign(&signer("S"), set), Err(Refusal::TooLarge { .. })));
    }
}
