//! Seats that are away when a match ends, or end it at the same moment.

use std::time::Duration;

use freehold_engine::Outcome;

use super::liars::table_of;
use super::world::World;
use crate::*;

/// Everyone is at a table where nobody moves.
fn at_a_standstill(seats: u8) -> World {
    let mut world = table_of(seats);
    world.homes.iter_mut().for_each(|home| (home.habits.moves, home.habits.abandons) = (false, false));
    assert!(world.run(60, |world| world.homes[0].is_asked()));
    world.run(5, |_| false);
    world
}

#[test]
fn a_seat_that_was_away_hears_of_a_concession_when_the_homes_next_meet() {
    for (away, conceding, caller) in [(0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 0, 1)] {
        let mut world = at_a_standstill(2);
        world.stop(away);
        world.request(conceding, Request::Concede).unwrap();
        world.stop(conceding);
        world.meet(caller, 1 - caller);
        let conceded = Outcome::Conceded { seat: conceding as u8, winners: vec![away as u8] };
        assert_eq!(world.homes[away].disk.outcome(), Some(&conceded));
        assert!(world.homes.iter().all(|home| home.disk.summary.as_ref().unwrap().settled.len() == 1));
    }
}

#[test]
fn a_guest_that_returns_hears_the_end_from_a_host_that_has_left_or_deleted_it() {
    for (concedes, deletes) in [(true, false), (true, true), (false, true)] {
        let mut world = at_a_standstill(2);
        world.stop(1);
        if concedes {
            world.request(0, Request::Concede).unwrap();
        }
        world.stop(0);
        if deletes {
            world.homes[0].disk.delete();
        }
        (0..2).for_each(|home| world.start(home, Duration::ZERO));
        assert!(world.run(60, |world| world.homes[1].phase() == Some(Phase::Over { settled: true })));
        assert_eq!(world.homes[1].disk.outcome().unwrap().winners(), if concedes { &[1][..] } else { &[] });
    }
}

#[test]
fn a_host_hears_at_a_meeting_that_its_guest_abandoned_or_deleted_the_match() {
    for deletes in [false, true] {
        let mut world = at_a_standstill(2);
        world.stop(0);
        world.homes[1].habits.abandons = !deletes;
        assert_eq!(world.run(600, |world| world.homes[1].disk.outcome().is_some()), !deletes);
        if deletes {
            world.homes[1].disk.delete();
        }
        assert_eq!(world.settle(), Some(Outcome::Abandoned { awaited: Vec::new() }));
    }
}

#[test]
fn seats_that_concede_at_once_agree_before_they_leave() {
    let mut world = at_a_standstill(3);
    [2, 1].into_iter().for_each(|home| world.request(home, Request::Concede).unwrap());
    world.run(10, |_| false);
    for home in &world.homes {
        assert_eq!(home.disk.outcome(), Some(&Outcome::Conceded { seat: 1, winners: vec![0, 2] }));
        assert_eq!(home.phase(), Some(Phase::Over { settled: true }));
    }
}

#[test]
fn a_stranger_learns_nothing_of_a_match_and_cannot_end_it() {
    let mut world = at_a_standstill(2);
    let stranger = super::home::Home::new(9).key();
    let table = world.homes[0].table.as_mut().unwrap();
    let told = Input::Told { peer: stranger, report: Report::Gone { packets: Vec::new() } };
    table.handle(told, world.now, &mut world.rng).unwrap();
    assert_eq!(table.phase(), Phase::Playing);

    let id = table.id();
    world.request(0, Request::Concede).unwrap();
    let host = &mut world.homes[0];
    let (mut meeting, _) = Meeting::begin(stranger, false, host).unwrap();
    assert!(matches!(meeting.hear(Word::Ask(id, None), host).unwrap()[..], [Word::NoResult]));
    assert!(meeting.hear(Word::Since(0), host).is_err());
}
