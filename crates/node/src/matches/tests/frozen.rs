//! A match that the first release saved, which must never be written again.

use freehold_engine::Replay;
use freehold_ledger::Key;
use freehold_table::wire::Proposal;
use freehold_table::{Role, Table};

use super::until;
use crate::matches::{BotStyle, MatchStage, Outcome};
use crate::tests::TestHome;

const ID: &str = "0123456789abcdef0123456789abcdef";

/// What the store holds of a match, before encryption: its summary, its secret and its journal.
type Rows = (String, Vec<u8>, Vec<Vec<u8>>);

fn sample() -> Rows {
    postcard::from_bytes(include_bytes!("practice.match")).unwrap()
}

fn home_with((summary, setup, journal): Rows) -> TestHome {
    let home = TestHome::new("Ada");
    home.home().store().matches().create(ID, 0, &summary, &setup).unwrap().append(&journal).unwrap();
    home
}

/// The sample is Five Elements under `elgamal`, against a bot, in its fourth round.
#[test]
fn a_frozen_match_is_listed_resumed_and_played_to_its_end() {
    let node = home_with(sample());
    let kept = node.tables().kept_matches().unwrap().remove(0);
    assert_eq!((kept.game.as_str(), kept.me, kept.outcome), ("Five Elements", Some(0), None));

    let table = node.tables().resume_match(ID, None, None).unwrap().play.unwrap().table;
    assert!(table.status.starts_with("Round 4.") && !table.actions.is_empty(), "{}", table.status);
    node.tables().leave_match(ID).unwrap();
    node.tables().resume_match(ID, None, Some(BotStyle::default())).unwrap();
    until(&node, ID, |view| matches!(view.stage, MatchStage::Over { .. }));
    let outcome = Replay::from_bytes(&node.tables().archive.replay(ID).unwrap()).unwrap().verify().unwrap();
    assert!(matches!(outcome, Outcome::Finished { .. }), "{outcome:?}");
}

#[test]
fn a_match_of_a_later_version_says_so_and_is_kept() {
    let mut rows = sample();
    rows.1[0] = u8::MAX;
    let node = home_with(rows);
    let refusal = node.tables().resume_match(ID, None, None).unwrap_err().to_string();
    assert_eq!(refusal, "This match comes from a newer Freehold; install the latest release.");
    assert_eq!(node.tables().kept_matches().unwrap().len(), 1);
}

/// The sample is of practice, so its role is changed to each of the others, as the first release wrote them.
#[test]
fn the_roles_that_the_sample_lacks_are_read_as_they_were_saved() {
    let (_, setup, journal) = sample();
    let (_, rest) = postcard::take_from_bytes::<(u8, Proposal)>(&setup).unwrap();
    let (before, after) = (&setup[..setup.len() - rest.len()], rest.strip_prefix(&[0, 0]).unwrap());
    let players: Vec<(Key, String, bool, bool)> = postcard::from_bytes(after).unwrap();
    let guest = postcard::to_stdvec(&(1_u8, "a ticket", false)).unwrap();
    for (role, read_as, whereabouts) in [
        (&[0, 1, 0, 127, 0, 0, 1, 0xc6, 0x3d][..], Role::Host, "127.0.0.1:7878"),
        (&guest, Role::Guest { host: players[0].0 }, "a ticket"),
    ] {
        let setup = [before, role, after].concat();
        let table = Table::resume(
            ed25519_dalek::SigningKey::from_bytes(&[1; 32]),
            &setup,
            &journal,
            None,
            Default::default(),
        )
        .unwrap();
        assert_eq!((table.role(), table.whereabouts()), (read_as, whereabouts));
    }
}
