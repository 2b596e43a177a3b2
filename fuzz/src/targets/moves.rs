//! The bodies of a match's messages, each signed by the seat whose turn it is. The first byte picks the game.
//!
//! The signing follows docs/formats/match.md, and shares no code with the engine's.

use ed25519_dalek::Signer;
use freehold_engine::{Match, Outcome, Replay, Seat};
use freehold_ledger::Id;

use crate::games::{OPENINGS, Opening, seat_key};
use crate::input::{encode, join, parts};

type Hash = [u8; 32];

const COMMIT: u8 = 3;
const OPEN: u8 = 4;

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let body = |packet: &Vec<u8>| {
        // The version, the variant, the step and the seat, and then two hashes and a signature.
        postcard::take_from_bytes::<(u8, u8, u32, Seat, [Hash; 2], &[u8])>(packet).unwrap().1.to_vec()
    };
    let seed = |game: u8, packets: &[Vec<u8>]| join([vec![game]].into_iter().chain(packets.iter().map(body)));
    // Half a match runs sooner, and the fuzzer spends more of its time on what does.
    let whole_and_half = |(game, Opening { packets, .. }): (u8, &Opening)| {
        [seed(game, packets), seed(game, &packets[..packets.len() / 2])]
    };
    (0..).zip(&*OPENINGS).flat_map(whole_and_half).collect()
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let parts = parts(input);
    let opening = OPENINGS.get(usize::from(*parts[0].first()?))?;
    let mut observer = Match::observer(&opening.rules, opening.terms.clone(), &[]).unwrap();
    let delivered = deliver(&mut observer, opening.terms.id(), &parts[1..]);

    observer.view();
    observer.abandon();
    let outcome = observer.outcome().unwrap();
    assert!(!matches!(outcome, Outcome::ScriptError { .. }), "a seat voided the match: {outcome:?}");
    if observer.step() > 0 {
        assert_eq!(Replay::from_bytes(&observer.replay()).unwrap().verify().as_ref(), Ok(outcome));
    }
    delivered.filter(|()| !matches!(outcome, Outcome::Cheated { .. }))
}

fn deliver(observer: &mut Match, id: Hash, mut bodies: &[&[u8]]) -> Option<()> {
    let mut log = id;
    while !bodies.is_empty() && observer.outcome().is_none() {
        let (step, senders) = (observer.step(), observer.awaited());
        let (now, later) = bodies.split_at(senders.len().min(bodies.len()));
        let mut said = Vec::new();
        for (index, (seat, &body)) in senders.into_iter().zip(now).enumerate() {
            let body = match (body, later.get(index)) {
                ([COMMIT, ..], Some([OPEN, opening @ ..])) => {
                    let committed = [&encode(&(id, step, seat)), opening].concat();
                    encode(&(COMMIT, hash("freehold commitment 1", &committed)))
                }
                _ => body.to_vec(),
            };
            let digest = hash("freehold body 1", &body);
            let header = encode(&(step, seat, log, digest));
            let signature = seat_key(seat).sign(&hash("freehold message 1", &[&id, &header[..]].concat()));
            observer.receive(&[&[1, 0], &header[..], &encode(&signature), &body].concat()).ok()?;
            said.push((seat, digest));
        }
        (log, bodies) = (hash("freehold log 1", &encode(&(log, said))), later);
    }
    Some(())
}

fn hash(label: &str, encoded: &[u8]) -> Hash {
    Id::of(&[&encode(&label), encoded].concat()).0
}
