//! Cheats that need only a seat's bytes, tried at every step of a whole match under every dealer.

use freehold_dealer::{Error, Kind, Op, Progress, Seat, Shuffler};

use crate::table::{Entry, Table, secret};

fn seats(kind: Kind) -> usize {
    3.min(*kind.seats().end())
}

/// Plays a match once for each message of its last sender at each step, with that message forged.
fn assert_every_forgery_is_named(kind: Kind, forgeries: impl Fn(&[u8]) -> Vec<Vec<u8>>) {
    let mut honest = Table::new(kind, seats(kind));
    honest.play_everything();
    let mut table = Table::seated(kind, seats(kind));
    for (index, entry) in honest.log.iter().enumerate() {
        if let Entry::Step(messages) = entry {
            let senders: Vec<Seat> = table.observer.senders().iter().collect();
            let position = index % senders.len();
            for forgery in forgeries(&messages[position]) {
                let mut messages = messages.clone();
                messages[position] = forgery;
                let culprit = play_on(table.clone(), messages, &honest.log[index + 1..]);
                assert_eq!(culprit, Some(senders[position]), "{kind}, entry {index}");
            }
        }
        table.apply(entry.clone()).expect("the honest match goes on");
    }
}

/// Delivers these messages, goes on honestly with the operations in `rest`, and gives the seat that is named.
fn play_on(mut table: Table, messages: Vec<Vec<u8>>, rest: &[Entry]) -> Option<Seat> {
    let ops = rest.iter().filter(|entry| !matches!(entry, Entry::Step(_))).cloned();
    for entry in [Entry::Step(messages)].into_iter().chain(ops) {
        match table.apply(entry).and_then(|progress| table.finish(progress)) {
            Ok(_) => {}
            Err(Error::Fault(fault)) => return Some(fault.seat),
            Err(Error::Refused(refusal)) => panic!("{refusal}"),
        }
    }
    None
}

#[test]
fn an_empty_short_or_long_message_is_named() {
    for kind in Kind::SECURE {
        assert_every_forgery_is_named(kind, |message| {
            vec![Vec::new(), message[..message.len() - 1].to_vec(), [message, &[0]].concat()]
        });
    }
}

#[test]
fn a_message_with_one_bit_changed_is_named() {
    for kind in Kind::SECURE {
        let places = if kind == Kind::Gm { 3 } else { 12 };
        assert_every_forgery_is_named(kind, |message| {
            let flip = |place: usize| {
                let mut forged = message.to_vec();
                forged[place * (message.len() - 1) / (places - 1)] ^= 1 << (place % 3);
                forged
            };
            (0..places).map(flip).collect()
        });
    }
}

#[test]
fn a_value_outside_the_group_is_named() {
    for kind in Kind::SECURE {
        assert_every_forgery_is_named(kind, |message| vec![vec![0xff; message.len()]]);
    }
}

#[test]
fn a_key_copied_from_another_seat_or_another_match_is_named() {
    for kind in [Kind::Gm, Kind::Elgamal] {
        let mut elsewhere = Table::with_secrets(&[secret(kind, 0), secret(kind, 1)], b"another match");
        let mut table = Table::seated(kind, 2);
        elsewhere.begin(Op::SetUp).unwrap();
        table.begin(Op::SetUp).unwrap();
        let honest = table.messages();
        for copy in [honest[0].clone(), elsewhere.messages().remove(1)] {
            assert_eq!(play_on(table.clone(), vec![honest[0].clone(), copy], &[]), Some(1), "{kind}");
        }
    }
}

/// The statement is the very same; only the moment differs.
#[test]
fn a_proof_replayed_at_another_step_is_named() {
    for kind in [Kind::Gm, Kind::Elgamal, Kind::Keyed] {
        let mut table = Table::new(kind, 2);
        let reveal = Op::Reveal { cards: table.deal(2).remove(1) };
        let mut later = table.clone();
        table.begin(reveal.clone()).unwrap();
        later.create([]);
        later.begin(reveal).unwrap();
        assert_eq!(play_on(later, table.messages(), &[]), Some(1), "{kind}");
    }
}

#[test]
fn a_proof_is_bound_to_the_caller_s_log() {
    let mut table = Table::new(Kind::Elgamal, 2);
    let shuffle = Op::Shuffle { cards: table.create(0..3), by: Shuffler::One(1) };
    let mut misled = table.seats[1].clone();
    misled.begin(&shuffle, b"another log").unwrap();
    table.begin(shuffle).unwrap();
    assert_eq!(play_on(table, vec![misled.message().unwrap()], &[]), Some(1));
}

/// Two challenges for one commitment would give away the permutation.
#[test]
fn a_restarted_shuffler_commits_afresh_to_a_different_challenge() {
    let mut table = Table::new(Kind::Gm, 2);
    let cards = table.create(0..2);
    table.begin(Op::Shuffle { cards, by: Shuffler::One(1) }).unwrap();
    let [one, other] = [[1; 32], [2; 32]].map(|commitment| {
        let mut restarted = table.seats[1].clone();
        assert!(matches!(restarted.advance(&[commitment]), Ok(Progress::Waiting(_))));
        restarted.message().unwrap()
    });
    assert!(one[1..].chunks(32).zip(other[1..].chunks(32)).all(|(one, other)| one != other));
}
