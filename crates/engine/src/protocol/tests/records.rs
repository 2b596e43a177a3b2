//! Replays and journals: frozen samples, and damaged ones.

use freehold_dealer::{Kind, Secret};
use rand::RngExt;

use super::{Room, key};
use crate::{Error, Match, Outcome, Replay, decode};

/// A Veiled Duel of three cards under `elgamal`, and seat 0's secret and journal of it.
const REPLAY: &[u8] = include_bytes!("duel.replay");
const JOURNAL: &[u8] = include_bytes!("duel.journal");

fn frozen_outcome() -> Outcome {
    Outcome::Finished { winners: vec![], reason: "The duels end 1 to 1.".into() }
}

#[test]
#[ignore = "writes the frozen samples, which only a new version of the formats may change"]
fn write_the_samples() {
    let mut room = Room::playing("veiled-duel", 2, &[("cards", "3")], Kind::Elgamal, 2);
    assert_eq!(room.play_out(), frozen_outcome());
    std::fs::write("src/protocol/tests/duel.replay", room.seats[0].replay()).unwrap();
    std::fs::write(
        "src/protocol/tests/duel.journal",
        crate::encode(&(room.secrets[0].to_bytes().to_vec(), &room.journals[0])),
    )
    .unwrap();
}

#[test]
fn a_frozen_replay_verifies_and_can_be_stepped_through() {
    let mut moves = Vec::new();
    assert_eq!(
        Replay::from_bytes(REPLAY).unwrap().step_through(|view| moves.push(view.moves)),
        Ok(frozen_outcome())
    );
    moves.dedup();
    assert_eq!(moves, [0, 2, 4, 6]);
}

#[test]
fn a_frozen_journal_restores_its_match_and_a_damaged_one_is_refused() {
    let replay = Replay::from_bytes(REPLAY).unwrap();
    let (secret, mut journal): (Vec<u8>, Vec<Vec<u8>>) = decode(JOURNAL).unwrap();
    let secret = Secret::from_bytes(&secret).unwrap();
    let restore =
        |journal: &[_]| Match::seated(replay.ruleset(), replay.terms().clone(), key(0), &secret, journal);
    assert_eq!(restore(&journal).unwrap().replay(), REPLAY);
    journal[3][40] ^= 1;
    assert!(matches!(restore(&journal), Err(Error::Record(_))));
}

#[test]
fn any_change_to_a_replay_is_refused() {
    let mut room = Room::playing("veiled-duel", 2, &[("cards", "3")], Kind::Plain, 1);
    room.play_out();
    let replay = room.seats[0].replay();
    let verify = |bytes: &[u8]| Replay::from_bytes(bytes)?.verify();
    assert!(verify(&replay).is_ok() && verify(&[&replay[..], &[0]].concat()).is_err());
    for _ in 0..300 {
        let (mut damaged, at) = (replay.clone(), room.rng.random_range(0..replay.len()));
        damaged[at] ^= 1 << room.rng.random_range(0..8);
        assert!(verify(&damaged).is_err() && verify(&replay[..at]).is_err(), "byte {at}");
    }
}

#[test]
fn a_replay_cannot_give_a_result_to_a_seat_that_never_signed_it() {
    let mut room = Room::playing("spades", 4, &[], Kind::Plain, 1);
    room.seat(0).concede();
    let refusal = Replay::from_bytes(&room.seats[0].replay()).unwrap().verify().unwrap_err();
    assert!(refusal.to_string().contains("not every seat has signed it"));
}

#[test]
fn a_replay_from_another_version_says_so() {
    let refusal = Replay::from_bytes(b"freehold replay\n\x02").err().unwrap().to_string();
    assert_eq!(refusal, "this record of a match is not valid: it comes from another version of Freehold");
}
