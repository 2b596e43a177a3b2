use freehold_net::{Service, Ticket};
use freehold_table::wire::{Greeting, Hello};
use tempfile::TempDir;

use super::*;
use crate::matches::{Building, GameOrigin, Outcome};
use crate::runtime::RUNTIME;

#[test]
fn a_ticket_leads_to_the_table_that_it_was_made_for() {
    let host = Party::new("Host").hosting("spades", PERSON);
    let (spades, host) = (host.ticket(), host.hosting("mau-mau", PERSON));
    let guest = Party::new("Guest");
    let joined = guest.tables().join_table(&spades, false).unwrap();
    assert_eq!(joined.game.name, "Spades");
    assert_eq!(guest.tables().join_table(&spades, false).unwrap().id, joined.id, "a double click joins once");
    assert_eq!(guest.tables().join_table(&host.listen(), false).unwrap().game.name, "Mau-Mau");

    host.tables().leave_match(&joined.id).unwrap();
    let refusal = Party::new("Late").tables().join_table(&spades, false).unwrap_err();
    assert_eq!(refusal.to_string(), "There is no such match at that address.");
}

#[test]
fn play_goes_on_while_the_ledger_is_being_written() {
    let (host, guest) = at_the_first_move();
    let while_locked = |party: &Party, job: &dyn Fn()| {
        let held = party.node.home().store().write(|_| {
            job();
            Ok::<_, crate::Error>(())
        });
        held.unwrap();
    };
    while_locked(&host, &|| {
        while_locked(&guest, &|| {
            for party in [&host, &guest] {
                party.tables().leave_match(&party.table).unwrap();
                party.tables().resume_match(&party.table, None, BOT.bot).unwrap();
            }
            for party in [&host, &guest] {
                party.until(is_over);
            }
        });
    });
    assert!(matches!(host.tables().kept_matches().unwrap()[0].outcome, Some(Outcome::Finished { .. })));
}

#[test]
fn a_broken_or_foreign_ticket_leaves_the_table_calling() {
    let (host, guest) = at_the_first_move();
    host.tables().leave_match(&host.table).unwrap();
    guest.until(|view| !view.connected);
    for ticket in ["freehold1broken".to_owned(), Party::new("Stranger").listen()] {
        assert!(guest.tables().resume_match(&guest.table, Some(ticket), None).is_err());
    }
    host.tables().resume_match(&host.table, None, None).unwrap();
    guest.until(|view| view.connected && matches!(view.stage, MatchStage::Playing));
}

#[test]
fn a_table_waits_for_a_connection_that_drops_before_play() {
    let host = Party::new("Host");
    host.listen();
    let plan = TablePlan { game: "hearsay".into(), sealed: true, bots: Some(0), ..TablePlan::default() };
    let host = Party { table: host.tables().open_table(&plan, BOT).unwrap().id, ..host };
    let guest = Party::new("Guest").seated(&host, PERSON);
    let MatchStage::Building(Building { suggested, .. }) =
        guest.until(|view| matches!(view.stage, MatchStage::Building { .. })).stage
    else {
        unreachable!()
    };
    guest.node.peers().go_offline().unwrap();
    let waiting = host.until(|view| !view.players[1].connected);
    assert!(matches!(waiting.stage, MatchStage::Preparing { awaited } if awaited == [1]));

    guest.tables().table_decks().submit_deck(&guest.table, suggested).unwrap();
    guest.listen();
    for party in [&host, &guest] {
        party.until(|view| matches!(view.stage, MatchStage::Playing));
    }
}

#[test]
fn a_host_that_was_away_gets_the_result_at_the_next_sync_whoever_calls() {
    for host_calls in [true, false] {
        let (host, guest) = at_the_first_move();
        host.tables().leave_match(&host.table).unwrap();
        host.node.peers().go_offline().unwrap();
        guest.tables().concede(&guest.table).unwrap();
        guest.tables().leave_match(&guest.table).unwrap();
        assert_eq!(host.tables().kept_matches().unwrap()[0].outcome, None);

        let (caller, callee) = if host_calls { (&host, &guest) } else { (&guest, &host) };
        caller.node.peers().syncs().connect(&callee.listen()).unwrap();
        caller.node.bid_farewell().unwrap();
        let kept = host.tables().kept_matches().unwrap().remove(0);
        assert_eq!(kept.outcome, Some(Outcome::Conceded { seat: 1, winners: vec![0] }));
    }
}

#[test]
fn a_guest_is_not_left_waiting_for_a_host_that_has_deleted_the_match() {
    let (host, guest) = at_the_first_move();
    host.tables().delete_match(&host.table).unwrap();
    let ended = guest.until(is_over).play.unwrap().table.outcome;
    assert_eq!(ended, Some(Outcome::Abandoned { awaited: Vec::new() }));
}

#[test]
fn a_guest_that_returns_after_the_host_has_conceded_and_left_is_told_so() {
    let (host, guest) = at_the_first_move();
    let connected = host.node.peers().switchboard().endpoint();
    guest.tables().leave_match(&guest.table).unwrap();
    host.tables().concede(&host.table).unwrap();
    // Not by `leave_match`, which would tell the guest's home at once.
    host.tables().registry.remove(&host.table).unwrap().leave();
    assert!(connected.connection(freehold_net::PeerKey(guest.node.home().key().0)).is_some());

    guest.tables().resume_match(&guest.table, None, None).unwrap();
    let ended = guest.until(|view| matches!(view.stage, MatchStage::Over { settled: true }));
    assert_eq!(ended.play.unwrap().table.outcome, Some(Outcome::Conceded { seat: 0, winners: vec![1] }));
}

#[test]
fn a_table_that_fails_says_so_and_its_match_can_be_resumed() {
    let (host, _guest) = at_the_first_move();
    assert!(host.tables().registry.get(&host.table).unwrap().look(|_| panic!("on purpose")).is_err());
    host.until(|view| matches!(&view.stage, MatchStage::Closed { reason } if reason.starts_with("This table failed")));
    let resumed = host.tables().resume_match(&host.table, None, None).unwrap();
    assert!(matches!(resumed.stage, MatchStage::Playing));
}

#[test]
fn a_table_that_has_failed_still_hears_the_result() {
    let (host, guest) = at_the_first_move();
    let failure = freehold_table::Input::Failed("The disk is full.".into());
    host.tables().registry.get(&host.table).unwrap().tell(failure).unwrap();
    guest.tables().concede(&guest.table).unwrap();
    guest.tables().leave_match(&guest.table).unwrap();
    wait_for(|| host.tables().kept_matches().unwrap().remove(0).outcome.ok_or_else(String::new));
}

#[test]
fn a_match_that_fails_to_resume_is_kept() {
    let (host, _guest) = at_the_first_move();
    host.tables().leave_match(&host.table).unwrap();
    host.node.home().store().matches().open(&host.table).unwrap().append(&[[0xff, 0xff, 0]]).unwrap();
    assert!(host.tables().resume_match(&host.table, None, None).is_err());
    assert_eq!(host.tables().kept_matches().unwrap().len(), 1);
}

#[test]
fn changed_rules_under_a_known_name_are_shown_as_unknown() {
    let folder = TempDir::new().unwrap();
    let duel = crate::builtin::folders().find(|folder| folder.name == "veiled-duel").unwrap();
    for (path, bytes) in duel.files.iter().filter(|(path, _)| !path.contains('/')) {
        std::fs::write(folder.path().join(path), bytes).unwrap();
    }
    let game = folder.path().to_str().unwrap();
    let host = Party::new("Host").hosting(game, BOT);
    let guest = Party::new("Guest").visiting(&host);
    assert_eq!(guest.until(|_| true).game.origin, GameOrigin::BuiltIn);

    std::fs::write(folder.path().join("peek.rhai"), "fn peek() {}").unwrap();
    let host = host.hosting(game, BOT);
    assert_eq!(guest.visiting(&host).until(|_| true).game.origin, GameOrigin::Unknown);
}

#[test]
fn the_rules_of_the_first_release_are_still_built_in() {
    let party = Party::new("Guest");
    let games = party.node.games();
    let today = games.find_game("five-elements").unwrap();
    let mut files = today.ruleset.files().clone();
    let page = today.ruleset.page().split_inclusive('\n').filter(|line| !line.contains("prototype"));
    files.insert("RULES.md".into(), page.collect());
    let rules = freehold_engine::Ruleset::from_files(files).unwrap();
    assert_ne!(rules.hash(), today.ruleset.hash());
    let described = |set| {
        games.describe_game(&freehold_table::Game::new(rules.clone(), set), GameOrigin::Unknown).unwrap()
    };
    let info = described(today.set.clone());
    assert_eq!(
        (info.id.as_str(), info.origin, info.needs_consent),
        ("five-elements", GameOrigin::BuiltIn, false)
    );
    assert_eq!(described(games.find_game("hearsay").unwrap().set).origin, GameOrigin::Unknown);
}

#[test]
fn a_guest_with_a_later_version_is_told_so() {
    let (host, guest) = (Party::new("Host").hosting("veiled-duel", BOT), Party::new("Guest"));
    let (ticket, endpoint): (Ticket, _) =
        (host.ticket().parse().unwrap(), guest.node.peers().switchboard().endpoint());
    let greeting = RUNTIME.block_on(async {
        let mut stream = endpoint.connect(&ticket).await?.open(Service::Match).await?;
        stream.ask(&Hello { version: 3, returning_to: None, watching: false }).await
    });
    assert!(matches!(greeting, Ok(Greeting::Refused(why)) if why.contains("older Freehold")));
}

#[test]
fn a_guest_who_goes_offline_calls_the_host_only_once_back_online() {
    let (host, guest) = at_the_first_move();
    guest.node.peers().go_offline().unwrap();
    guest.until(|view| !view.connected);
    host.until(|view| !view.players[1].connected);
    assert!(guest.node.peers().switchboard().running_endpoint().is_none());

    guest.listen();
    host.until(|view| view.players[1].connected);
}
