//! What a home keeps to itself: its secret list, and the keepsake that shows its hand.

use std::collections::BTreeSet;
use std::fs;

use super::proxies::{DESIGNS, folder};
use super::*;
use crate::matches::ReplayInfo;

/// The different requests for pictures that a new home makes, from its invitation until it has won.
fn requests_of_a_guest_with(cards: &[&str]) -> BTreeSet<Vec<freehold_ledger::Id>> {
    let host = Party::new("Host");
    let plan = at_the_open_table(&folder(&host.node));
    let host = host.opening(plan, PERSON);
    // A host with no pictures to give is asked again and again.
    fs::remove_dir_all(host.node.path("home/cache")).unwrap();
    let requests = || host.tables().gallery().heard.lock().clone();
    let asked_again = || {
        let before = requests().len();
        wait_for(|| (requests().len() > before).then_some(()).ok_or_else(String::new));
    };
    let guest = Party::new("Guest").visiting(&host);
    asked_again();
    let cards = cards.iter().map(|&name| (name.to_owned(), 4)).collect();
    guest.tables().sit_down(&guest.table, SeatPlan { cards: Some(cards), ..PERSON }).unwrap();
    assert_eq!(guest.until(|view| view.play.is_some()).lists, Lists::Secret);
    (0..2).for_each(|_| asked_again());
    BTreeSet::from_iter(requests())
}

#[test]
fn the_pictures_that_a_home_asks_for_are_the_same_for_two_secret_lists() {
    let requests = requests_of_a_guest_with(&["Card 1", "Card 2"]);
    assert_eq!(requests, requests_of_a_guest_with(&["Card 68", "Card 69"]));
    assert!(requests.iter().all(|request| request.len() == usize::from(DESIGNS) && request.is_sorted()));
}

#[test]
fn only_my_kept_match_shows_my_hand_and_a_damaged_keepsake_shows_what_a_spectator_saw() {
    let home = TestHome::new("Ada");
    let (tables, dealer) = (home.tables(), Some("elgamal".into()));
    let options = [("points".to_owned(), "1".to_owned())].into();
    let plan =
        TablePlan { game: "five-elements".into(), dealer, options, best_of: Some(3), ..TablePlan::default() };
    let id = tables.open_table(&plan, BOT).unwrap().id;
    until(&home, &id, is_over);
    let hands_seen = |replay: ReplayInfo| {
        let positions =
            (0..replay.positions).map(|position| tables.replays().replay_position(position).unwrap());
        let hands = positions.flat_map(|view| view.zones).filter(|zone| zone.name == "hand");
        let seen = hands.filter(|hand| hand.cards.iter().any(|card| card.face.is_some() && !card.face_up));
        (replay.own_hand, Vec::from_iter(BTreeSet::from_iter(seen.filter_map(|hand| hand.owner))))
    };
    let replay = tables.replays().open_replay(&id).unwrap();
    assert!(replay.game_starts.len() >= 2);
    assert_eq!(hands_seen(replay), (true, vec![0]));

    tables.replays().save_replay(&id, &home.path("replay")).unwrap();
    assert_eq!(hands_seen(tables.replays().open_replay_file(&home.path("replay")).unwrap()), (false, vec![]));

    let matches = home.home().store().matches();
    let (summary, keepsake) =
        (matches.get(&id).unwrap().unwrap().summary, matches.keepsake(&id).unwrap().unwrap());
    for (other, damaged) in [("x1", &keepsake[..keepsake.len() / 2]), ("x2", b"\xff")] {
        let open = matches.create(other, 0, "", b"").unwrap();
        open.finish(&summary, &matches.replay(&id).unwrap(), Some(damaged)).unwrap();
        assert_eq!(hands_seen(tables.replays().open_replay(other).unwrap()), (false, vec![]));
    }
}
