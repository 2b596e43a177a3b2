//! Playing again, with a second person in the way.

use super::*;

/// Two people whose match is over, with decks of proxies that nobody could have guessed.
fn after_a_match() -> (Party, Party) {
    let deck = |card: &str| SeatPlan { cards: Some(vec![(card.to_owned(), 7)]), ..PERSON };
    let plan = TablePlan { lists: Some(Lists::Open), ..at_the_open_table("five-elements") };
    let host = Party::new("Host").opening(plan, deck("Cinder Fox"));
    let guest = Party::new("Guest").seated(&host, deck("Terrace Ox"));
    guest.until(|view| view.play.is_some());
    guest.tables().concede(&guest.table).unwrap();
    for party in [&host, &guest] {
        party.until(|view| view.rematch.is_some());
    }
    (host, guest)
}

fn ask(party: &Party) {
    party.tables().rematches().ask_rematch(&party.table).unwrap();
}

fn has_askers(view: &MatchView, seats: &[u8]) -> bool {
    view.rematch.as_ref().is_some_and(|rematch| rematch.asked == seats)
}

/// As the window does, it leaves the old table as soon as it is told of the new.
fn moved_on(party: Party) -> Party {
    let next = |view: &MatchView| view.rematch.as_ref()?.table.clone();
    let table = next(&party.until(|view| next(view).is_some())).unwrap();
    party.tables().leave_match(&party.table).unwrap();
    Party { table, ..party }
}

#[test]
fn whoever_asks_second_and_however_often_all_sit_down_once_more_with_the_same_decks() {
    let (mut host, mut guest) = after_a_match();
    for host_is_first in [false, true] {
        let (first, second) = if host_is_first { (&host, &guest) } else { (&guest, &host) };
        [first, first].into_iter().for_each(ask);
        second.until(|view| has_askers(view, &[u8::from(!host_is_first)]));
        [second, second].into_iter().for_each(ask);
        (host, guest) = (moved_on(host), moved_on(guest));
        assert_eq!((&host.table, host.tables().open_tables().unwrap().len()), (&guest.table, 1));

        let faces = guest.until(|view| view.play.is_some()).play.unwrap().table.faces;
        let decks = Vec::from_iter(faces.iter().filter_map(|face| Some((face.owner?, face.name.as_str()))));
        assert_eq!(decks, [(0, "Cinder Fox"), (1, "Terrace Ox")]);
        guest.tables().concede(&guest.table).unwrap();
        for party in [&host, &guest] {
            party.until(|view| view.rematch.is_some());
        }
    }
}

#[test]
fn no_table_is_opened_for_a_guest_who_asked_and_then_left() {
    let (host, guest) = after_a_match();
    ask(&guest);
    host.until(|view| has_askers(view, &[1]));
    guest.tables().leave_match(&guest.table).unwrap();
    host.until(|view| has_askers(view, &[]));
    ask(&host);
    host.until(|view| has_askers(view, &[0]));
    assert_eq!(host.tables().open_tables().unwrap().len(), 1);
}

#[test]
fn a_host_who_leaves_while_a_guest_fails_to_come_leaves_the_new_table_too() {
    let (host, guest) = after_a_match();
    // The guest is at as many tables as it may be.
    let plan = TablePlan {
        game: "veiled-duel".into(),
        dealer: Some("elgamal".into()),
        bots: Some(0),
        ..TablePlan::default()
    };
    while guest.tables().open_table(&plan, PERSON).is_ok() {}
    [&host, &guest].into_iter().for_each(ask);
    guest.until(|view| view.rematch.is_none());
    assert_eq!(host.tables().open_tables().unwrap().len(), 2);
    host.tables().leave_match(&host.table).unwrap();
    wait_for(|| host.tables().open_tables().unwrap().is_empty().then_some(()).ok_or_else(String::new));
}
