use freehold_net::Ticket;

use super::*;
use crate::Error;
use crate::matches::SeatPlan;
use crate::tests::{TestHome, eventually};

fn bookings(hub: &TestHome) -> &Bookings {
    &hub.club().board().bookings
}

/// `None` if there is no room for a table from the address with this number.
fn book(hub: &TestHome, address: usize, clock_seconds: Option<u32>) -> Option<Token> {
    let booking = Booking {
        game: "veiled-duel".into(),
        set: None,
        format: None,
        seats: None,
        options: Vec::new(),
        proxies: false,
        sealed: false,
        lists: None,
        best_of: None,
        clock_seconds,
    };
    match bookings(hub).book(Caller { key: hub.key(), source: [address as u8; 32] }, booking) {
        Err(Error::Club(ClubError::NoRoom)) => None,
        other => Some(other.unwrap()),
    }
}

/// Two people sit down, and the match begins.
fn fill(hub: &TestHome, ticket: &str, token: Token, players: &[TestHome; 2]) -> TableId {
    let ticket = ticket.parse::<Ticket>().unwrap().for_table(token).to_string();
    for player in players {
        let seat = player.tables().join_table(&ticket, false).unwrap().id;
        player.tables().sit_down(&seat, SeatPlan::default()).unwrap();
    }
    let (table, tables) = (TableId::of(&hub.key(), &token), &bookings(hub).tables);
    eventually(|| (tables.is_kept(table) && !tables.is_waiting(table)).then_some(()));
    table
}

#[test]
fn many_addresses_fill_a_hub_until_their_tables_have_had_their_hours() {
    let (hub, before) = (TestHome::new("Club"), home::now());
    assert!((0..AT_ONCE).all(|table| book(&hub, table / WAITING, None).is_some()));
    bookings(&hub).tidy(before + LIFE, KEPT).unwrap();
    assert_eq!(book(&hub, 255, None), None);
    bookings(&hub).tidy(home::now() + LIFE + 1, KEPT).unwrap();
    eventually(|| bookings(&hub).tables.notices().is_empty().then_some(()));
    assert!(book(&hub, 255, None).is_some());
}

#[test]
fn one_address_has_only_so_many_full_tables_and_only_so_many_matches_are_kept() {
    // A player may sit at only 16 tables.
    let (hub, pairs) =
        (TestHome::new("Club"), [["Ann", "Ben"], ["Cat", "Dan"]].map(|it| it.map(TestHome::new)));
    let (ticket, tables) = (hub.ticket(), &bookings(&hub).tables);
    let full: [_; FROM_ONE_SOURCE] =
        std::array::from_fn(|nth| fill(&hub, &ticket, book(&hub, 1, None).unwrap(), &pairs[nth % 2]));
    assert_eq!([1, 2].map(|address| book(&hub, address, None).is_some()), [false, true]);

    // A second apart, so that the last three are the newest.
    for (time, table) in (0..).zip(full) {
        bookings(&hub)
            .home
            .store()
            .write(|tx| home::keep(tx, BOOKED, &table.0, &Booked { table, time }))
            .unwrap();
    }
    bookings(&hub).tidy(home::now(), KEPT).unwrap();
    eventually(|| (!full.iter().any(|table| tables.is_open(*table))).then_some(()));
    bookings(&hub).tidy(home::now(), 3).unwrap();
    assert_eq!(
        Vec::from_iter(full.into_iter().filter(|table| tables.is_kept(*table))),
        full[FROM_ONE_SOURCE - 3..]
    );
    assert!(book(&hub, 1, None).is_some());
}

#[test]
fn a_booked_table_always_has_a_clock_and_never_a_long_one() {
    let hub = TestHome::new("Club");
    for (asked, given) in [(None, 300), (Some(0), 300), (Some(1), 1), (Some(u32::MAX), 1800)] {
        let token = book(&hub, 1, asked).unwrap();
        let notice = || bookings(&hub).tables.notices().into_iter().find(|notice| notice.token == token);
        assert_eq!(eventually(notice).clock_seconds, Some(given));
    }
}
