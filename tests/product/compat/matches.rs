//! Matches, in which the first release hosts.

use freehold_net::Ticket;

use super::{Gallery, Release, both_ways};
use crate::harness::{World, text};
use crate::play::{agreed, host, join, wait_for_play};

both_ways!(
    a_match_under_elgamal_has_spectators_of_both_releases,
    a_match_under_gm_leaves_a_replay_that_the_other_verifies,
    decks_bring_their_pictures,
    starters_meet_in_hearsay,
    sealed_play_draws_the_same_packs,
    a_match_is_resumed_by_the_guest_and_then_by_the_host,
    a_guest_finds_its_host_through_a_hub_of_its_own_release,
);

fn a_match_under_elgamal_has_spectators_of_both_releases(world: &World, first: Release, second: Release) {
    let flags = ["--bot", "--dealer", "elgamal", "--seats", "3"];
    let (hosting, ticket) = host(&first.home(world, "Host"), "mau-mau", &flags);
    let mut all = vec![hosting];
    for release in [first, second] {
        let watching =
            release.home(world, &format!("{release:?} watcher")).start(&["match", "watch", &ticket]);
        watching.line(|line| line["watching"].is_string());
        all.push(watching);
    }
    for release in [first, second] {
        all.push(join(&release.home(world, &format!("{release:?} guest")), &ticket, &["--bot"]));
    }
    assert_eq!(agreed(all)["kind"], "finished");
}

fn a_match_under_gm_leaves_a_replay_that_the_other_verifies(world: &World, first: Release, second: Release) {
    let (alice, bob) = (first.home(world, "Alice"), second.home(world, "Bob"));
    let (hosting, ticket) = host(&alice, "veiled-duel", &["--bot", "--dealer", "gm"]);
    let outcome = agreed([hosting, join(&bob, &ticket, &["--bot"])]);
    assert_eq!(outcome["kind"], "finished");
    alice.run(&["replay", "save", &text(&alice.json(&["match", "list"])[0]["id"]), "-o", "replay"]);
    assert_eq!(bob.json(&["replay", "verify", "replay"])["outcome"], outcome);
}

fn decks_bring_their_pictures(world: &World, first: Release, second: Release) {
    let (alice, bob) = (first.home(world, "Alice"), second.home(world, "Bob"));
    let [hers, his] = [(&alice, "Marsh"), (&bob, "Dune")].map(|(home, name)| {
        let gallery = Gallery::publish(world, home, name);
        home.run(&["booster", "open", &gallery.set, "--starter", "Wildfire"]);
        gallery
    });
    let (hosting, ticket) = host(&alice, "five-elements", &["--bot", "--yes", "--option", "points=1"]);
    assert_eq!(agreed([hosting, join(&bob, &ticket, &["--bot", "--yes"])])["kind"], "finished");
    assert_eq!([his.is_held_by(world, &alice), hers.is_held_by(world, &bob)], [true; 2]);
}

fn starters_meet_in_hearsay(world: &World, first: Release, second: Release) {
    let (alice, bob) = (first.home(world, "Alice"), second.home(world, "Bob"));
    alice.run(&["booster", "open", "Hearsay", "--starter", "Bare-Faced Lies"]);
    bob.run(&["booster", "open", "Hearsay", "--starter", "The Whole Truth"]);
    let (hosting, ticket) = host(&alice, "hearsay", &["--bot", "--yes", "--option", "life=2"]);
    assert_eq!(agreed([hosting, join(&bob, &ticket, &["--bot", "--yes"])])["kind"], "finished");
}

fn sealed_play_draws_the_same_packs(world: &World, first: Release, second: Release) {
    let flags = ["--bot", "--sealed", "--dealer", "elgamal", "--option", "points=1"];
    let (hosting, ticket) = host(&first.home(world, "Alice"), "five-elements", &flags);
    assert_eq!(agreed([hosting, join(&second.home(world, "Bob"), &ticket, &["--bot"])])["kind"], "finished");
}

fn a_match_is_resumed_by_the_guest_and_then_by_the_host(world: &World, first: Release, second: Release) {
    let (alice, bob) = (first.home(world, "Alice"), second.home(world, "Bob"));
    let (hosting, ticket) = host(&alice, "veiled-duel", &["--dealer", "elgamal"]);
    let mut guest = join(&bob, &ticket, &[]);
    guest.type_line("1");
    wait_for_play(&bob);
    drop(guest);
    let guest = bob.start(&["match", "resume", "--bot"]);
    wait_for_play(&alice);
    drop(hosting);
    assert_eq!(agreed([alice.start(&["match", "resume", "--bot"]), guest])["kind"], "finished");
}

fn a_guest_finds_its_host_through_a_hub_of_its_own_release(world: &World, first: Release, second: Release) {
    let (_hub, hub_ticket) = second.home(world, "Hub").serve(&["--hub"]);
    let flags = ["--bot", "--dealer", "elgamal", "--via", &hub_ticket];
    let (hosting, ticket) = host(&first.home(world, "Alice"), "veiled-duel", &flags);
    let ticket: Ticket = ticket.parse().unwrap();
    let by_key = Ticket::new(ticket.key(), []).via(&ticket.hub().unwrap());
    let by_key = ticket.table().into_iter().fold(by_key, Ticket::for_table).to_string();
    assert_eq!(agreed([hosting, join(&second.home(world, "Bob"), &by_key, &["--bot"])])["kind"], "finished");
}
