//! Matches recorded once, which every later version must verify and, given a seat's secret, resume.

use std::path::PathBuf;

use freehold_dealer::{Dealer, Face, Kind, Op, Progress, Secret};
use serde::{Deserialize, Serialize};

use crate::table::{Entry, MATCH_ID, Table, secret};

#[derive(Serialize, Deserialize)]
struct Recording {
    /// Of the first seat, made from a fixed seed for this test alone.
    secret: Vec<u8>,
    steps: Vec<Vec<Vec<u8>>>,
    first_face: Face,
}

fn path(kind: Kind) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "frozen", &format!("{kind}.bin")].iter().collect()
}

fn seats(kind: Kind) -> usize {
    *kind.seats().start()
}

/// Two cards are dealt, the first seat proves that it lacks the other face, and then it plays.
fn script(kind: Kind, first_face: Face) -> Vec<Entry> {
    let cards = [0, 1].map(|card| vec![freehold_dealer::Card(card)]);
    let mut hands = cards.to_vec();
    hands.resize(seats(kind), Vec::new());
    let claim = Op::holds_none(0, cards[0].clone(), [1 - first_face].into_iter().collect());
    let ops = [Op::SetUp, Op::Deal { hands }, claim, Op::Reveal { cards: cards[0].clone() }, Op::Audit];
    [Entry::Create(vec![0, 1])].into_iter().chain(ops.map(|op| Entry::Begin(Box::new(op)))).collect()
}

#[test]
fn frozen_matches_verify_and_resume() {
    for kind in Kind::SECURE {
        let recording: Recording = postcard::from_bytes(&std::fs::read(path(kind)).unwrap()).unwrap();
        let secret = Secret::from_bytes(&recording.secret).unwrap();
        let seat = Dealer::seated(&secret, MATCH_ID, seats(kind), 0).unwrap();
        for mut dealer in [Dealer::observer(kind, MATCH_ID, seats(kind)).unwrap(), seat] {
            let mut steps = recording.steps.iter();
            for entry in script(kind, recording.first_face) {
                let mut progress = entry.apply(&mut dealer).unwrap();
                while let Progress::Waiting(_) = progress {
                    let messages = steps.next().unwrap();
                    assert!(dealer.message().is_none_or(|message| message == messages[0]), "{kind}");
                    progress = dealer.advance(messages).unwrap();
                }
            }
            assert_eq!(
                (steps.len(), dealer.public_face(freehold_dealer::Card(0))),
                (0, Some(recording.first_face))
            );
        }
    }
}

#[test]
#[ignore = "writes the recordings; run it only for a new version of the protocol"]
fn record() {
    for kind in Kind::SECURE {
        let play = |first_face| {
            let mut table = Table::seated(kind, seats(kind));
            for entry in script(kind, first_face) {
                table.apply(entry).and_then(|progress| table.finish(progress)).ok()?;
            }
            let step = |entry| if let Entry::Step(messages) = entry { Some(messages) } else { None };
            let steps = table.log.into_iter().filter_map(step).collect();
            Some(Recording { secret: secret(kind, 0).to_bytes().to_vec(), steps, first_face })
        };
        let recording = (0..2).find_map(play).unwrap();
        std::fs::write(path(kind), postcard::to_stdvec(&recording).unwrap()).unwrap();
    }
}
