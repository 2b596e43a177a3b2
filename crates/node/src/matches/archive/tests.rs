//! A match that the first release saved, which must never be written again.

use std::fs::{self, File};

use freehold_engine::Replay;
use freehold_store::SavedMatch;
use tempfile::TempDir;

use super::*;
use crate::Node;
use crate::matches::MatchStage;
use crate::matches::tests::until;

const ID: &str = "0123456789abcdef0123456789abcdef";

/// What the store holds of a match, before encryption: its summary, its secret and its journal.
type Rows = (String, Vec<u8>, Vec<Vec<u8>>);

fn sample() -> Rows {
    postcard::from_bytes(include_bytes!("practice.match")).unwrap()
}

fn home_with((summary, secret, journal): Rows) -> (Node, TempDir) {
    let folder = TempDir::new().unwrap();
    let node = Node::create(folder.path(), "Ada", "a test's passphrase").unwrap();
    let (store, locks) = (node.home().store(), folder.path().join("playing"));
    fs::create_dir_all(&locks).and_then(|()| File::create(locks.join(ID))).unwrap();
    let row = SavedMatch { id: ID.into(), status: "playing".into(), time: 0, summary };
    let written = store.write(|tx| {
        tx.put_match(&row)?;
        tx.set_match_secret(ID, Some(&secret))?;
        tx.append_match_messages(ID, &journal)
    });
    written.and_then(|()| store.move_matches_out()).map(|()| (node, folder)).unwrap()
}

/// The sample is Five Elements under `elgamal`, against a bot, in its fourth round.
#[test]
fn a_frozen_match_is_listed_resumed_and_played_to_its_end() {
    let (node, _folder) = home_with(sample());
    let kept = node.tables().kept_matches().unwrap().remove(0);
    assert_eq!((kept.game.as_str(), kept.me, kept.outcome), ("Five Elements", Some(0), None));

    let table = node.tables().resume_match(ID, None, None).unwrap().play.unwrap().table;
    assert!(table.status.starts_with("Round 4.") && !table.actions.is_empty(), "{}", table.status);
    node.tables().leave_match(ID).unwrap();
    node.tables().resume_match(ID, None, Some(BotStyle::default())).unwrap();
    until(&node, ID, |view| matches!(view.stage, MatchStage::Over { .. }));
    let outcome = Replay::from_bytes(&node.tables().archive().replay(ID).unwrap()).unwrap().verify().unwrap();
    assert!(matches!(outcome, Outcome::Finished { .. }), "{outcome:?}");
}

#[test]
fn a_match_of_a_later_version_says_so_and_is_kept() {
    let mut rows = sample();
    rows.1[0] += 1;
    let (node, _folder) = home_with(rows);
    let refusal = node.tables().resume_match(ID, None, None).unwrap_err().to_string();
    assert_eq!(refusal, "This match comes from a newer Freehold; install the latest release.");
    assert_eq!(node.tables().kept_matches().unwrap().len(), 1);
}

#[test]
fn the_roles_that_the_sample_lacks_are_saved_as_they_were() {
    let host = postcard::from_bytes(&[0, 1, 0, 127, 0, 0, 1, 0xc6, 0x3d]).unwrap();
    assert!(matches!(host, Role::Host { address: Some(address) } if address.to_string() == "127.0.0.1:7878"));
    let ticket = freehold_net::Ticket::new(freehold_net::PeerKey([1; 32]), []);
    let guest = postcard::to_stdvec(&(1_u8, ticket.to_string(), true)).unwrap();
    assert!(
        matches!(postcard::from_bytes(&guest), Ok(Role::Guest { host, watching: true }) if host == ticket)
    );
}

#[test]
fn every_kind_of_outcome_is_read_as_it_was_saved() {
    let outcomes = r#"[
        {"kind":"finished","winners":[0],"reason":""},
        {"kind":"conceded","seat":1,"winners":[0]},
        {"kind":"cheated","seat":1,"step":9,"reason":"lied","winners":[0]},
        {"kind":"abandoned","awaited":[1]},
        {"kind":"script_error","message":"oops"}
    ]"#;
    let outcomes: Vec<Outcome> = serde_json::from_str(outcomes).unwrap();
    assert_eq!(Vec::from_iter(outcomes.iter().map(|outcome| outcome.winners().len())), [1, 1, 1, 0, 0]);
}
