//! Referees and events, between real processes.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Home, World, assert_mentions, list, text};
use crate::online_harness::{Running, eventually};
use crate::play::{host, join, wait_for_play};

const LISTEN: [&str; 2] = ["--listen", "127.0.0.1:0"];

pub(crate) fn organise(club: &Home, flags: &[&str]) -> (Running, String, String) {
    let running = club.start(&[&["event", "host"], flags, &LISTEN].concat());
    let first = running.line(|line| line["ticket"].is_string());
    (running, text(&first["ticket"]), text(&first["event"]))
}

pub(crate) fn enter(player: &Home, ticket: &str) -> Running {
    player.start(&["event", "join", ticket, "--bot"])
}

/// The standings that every process prints before it exits.
pub(crate) fn standings(all: impl IntoIterator<Item = Running>) -> Value {
    let mut ends = Vec::from_iter(all.into_iter().map(|process| {
        let last = process.line(|line| line["standings"].is_array());
        process.finish();
        last["standings"].clone()
    }));
    assert!(ends.iter().all(|end| *end == ends[0]), "{ends:?}");
    ends.remove(0)
}

fn points(standings: &Value) -> Vec<u64> {
    list(standings).iter().map(|standing| standing["points"].as_u64().unwrap()).collect()
}

fn rounds(club: &Home, event: &str) -> usize {
    club.node().club().events().event_view(event).unwrap().rounds.len()
}

#[test]
fn a_seat_that_pulls_the_plug_forfeits_and_hears_so_when_it_returns() {
    let world = World::new();
    let [club, ann, ben] = ["Club", "Ann", "Ben"].map(|name| world.home(name));
    let (referee, ticket) = host(&club, "veiled-duel", &["--referee", "--clock", "4", "--dealer", "elgamal"]);
    let (playing, thinking) = (join(&ann, &ticket, &["--bot"]), join(&ben, &ticket, &[]));
    wait_for_play(&ben);
    drop(thinking);

    let result = referee.line(|line| line["winners"].is_array());
    assert_eq!(result["outcome"]["kind"], "forfeited");
    for seat in [playing, ben.start(&["match", "resume", "--bot"])] {
        assert_eq!(seat.line(|line| line["winners"].is_array())["outcome"], result["outcome"]);
        seat.finish();
    }
    referee.finish();
    ann.run(&["replay", "save", &text(&result["match"]), "-o", "replay"]);
    let replay = world.vacant("Nobody").json(&["replay", "verify", "replay"]);
    let loser = result["outcome"]["seat"].as_u64().unwrap() as usize;
    assert_eq!((&replay["referee"], &replay["players"][loser]), (&json!(club.key), &json!(ben.key)));

    ben.run(&["match", "delete", &text(&result["match"])]);
    let record = ben.json(&["record"]);
    assert_eq!((&record["losses"], &record["opponents"][0]["key"]), (&json!(1), &json!(ann.key)));
    assert_eq!(ann.json(&["record"])["games"][0]["wins"], 1);
}

#[test]
fn an_event_outlives_a_kill_of_everyone_and_ends_with_one_checked_table_and_its_prizes() {
    let world = World::new();
    let club = world.issuer("Marsh", "[issue]\nredeem_codes = true\n").home;
    let players = ["Ann", "=Ben", "Cat"].map(|name| world.home(name));
    let prizes = ["--prize", "1=2", "--prize", "1-2=River Otter", "--prize-set", "Marsh", "-o", "cup"];
    let plan = ["veiled-duel", "--players", "3", "--pairing", "round-robin"];
    let (organiser, ticket, event) = organise(&club, &[&plan[..], &prizes].concat());
    let entrants = players.each_ref().map(|player| enter(player, &ticket));
    eventually(|| rounds(&club, &event) > 0);
    drop((organiser, entrants));

    let everyone = [&club].into_iter().chain(&players).map(|home| home.start(&["event", "resume"]));
    let table = standings(Vec::from_iter(everyone));
    assert!(points(&table).is_sorted_by(|a, b| a >= b) && points(&table).iter().all(|points| *points >= 3));
    let nobody = world.vacant("Nobody");
    let checked = nobody.json(&["event", "verify", "cup"]);
    assert_eq!(
        (&checked["valid"], &checked["standings"], list(&checked["rounds"]).len()),
        (&json!(true), &table, 3)
    );
    let byes = list(&checked["rounds"]).iter().flat_map(list).filter(|it| list(&it["players"]).len() == 1);
    assert_eq!(byes.count(), 3);

    for (place, cards) in [11, 1, 0].into_iter().enumerate() {
        let player = players.iter().find(|player| table[place]["key"] == player.key).unwrap();
        let opened = player.json(&["gifts"]);
        assert_eq!((list(&opened["cards"]).len(), player.cards().len()), (cards, cards));
        assert_eq!(player.json(&["gifts"])["cards"], json!([]));
    }
    assert_eq!(club.json(&["issuer", "gifts"]), json!([]));

    let played = text(&players[0].json(&["match", "list"])[0]["id"]);
    players[0].run(&["replay", "save", &played, "-o", "replay"]);
    players[0].run(&["event", "save", &event, "-o", "anns"]);
    let held = nobody.json(&["event", "verify", "cup", "--replay", "replay", "--against", "anns"]);
    assert_eq!(held["replays"][0]["borne_out"], true);
    let mut altered = fs::read(world.path("cup")).unwrap();
    let at = altered.len() - 100;
    altered[at] ^= 1;
    fs::write(world.path("altered"), altered).unwrap();
    assert_mentions(&nobody.refused(&["event", "verify", "altered"]), "does not hold");
    club.run(&["event", "save", &event, "-o", "standings.csv"]);
    assert_mentions(&fs::read_to_string(world.path("standings.csv")).unwrap(), "'=Ben");
}

#[test]
fn sealed_drafted_and_constructed_events_are_played_to_their_end() {
    let world = World::new();
    let [club, ann, ben] = ["Club", "Ann", "Ben"].map(|name| world.home(name));
    let plan = ["five-elements", "--players", "2", "--pairing", "knockout"];
    for decks in [&["--sealed"][..], &["--draft", "five-elements"], &[]] {
        let (organiser, ticket, event) = organise(&club, &[&plan, decks].concat());
        if decks.is_empty() {
            assert_mentions(&ann.refused(&["event", "join", &ticket, "--bot", "--json"]), "no legal deck");
            for home in [&ann, &ben] {
                home.node().issuer().open_own_packs("five-elements", None, 10).unwrap();
            }
        }
        let entrants = [&ann, &ben].map(|player| enter(player, &ticket));
        // A drawn knockout match waits for the organiser.
        eventually(|| {
            let view = club.node().club().events().event_view(&event).unwrap();
            let Some(pairing) = view.rounds.first().map(|round| &round[0]) else { return false };
            if pairing.needs_ruling {
                club.run(&["event", "rule", &event, "--table", "1", "--score", "1-0"]);
            }
            pairing.result.is_some()
        });
        assert_eq!(points(&standings(entrants.into_iter().chain([organiser]))), [3, 0], "{decks:?}");
    }
    assert_eq!((list(&ann.json(&["pool", "list"])).len(), club.json(&["pool", "list"])), (2, json!([])));
}

#[test]
fn a_server_runs_an_event_that_its_organiser_steers_from_another_terminal() {
    let world = World::new();
    let [club, ann, ben, cat] = ["Club", "Ann", "Ben", "Cat"].map(|name| world.home(name));
    let (_server, hub) = club.serve(&["--hub"]);
    let open_table =
        ["open-table", "--set", "five-elements", "--players", "8", "--rounds", "2", "--name", "Friday"];
    club.run(&[&["event", "create"], &open_table[..]].concat());
    let listed = || ann.node().club().board().board_at(Some(&hub)).unwrap().events.pop();
    eventually(|| listed().is_some());
    let ticket = listed().unwrap().ticket.unwrap();

    let mut entrants = [&ann, &ben, &cat].map(|player| player.start(&["event", "join", &ticket]));
    eventually(|| listed().unwrap().entered == 3);
    club.run(&["event", "drop", "friday", "cat"]);
    club.run(&["event", "start", "friday"]);
    assert_mentions(&club.refused(&["event", "start", "friday"]), "already started");
    assert_mentions(&ann.refused(&["event", "cancel", "friday"]), "organiser");

    wait_for_play(&ann);
    wait_for_play(&ben);
    entrants[0].type_line("/report 1-0");
    entrants[1].type_line("/report 0-1");
    eventually(|| rounds(&club, "friday") == 2);
    club.run(&["event", "rule", "friday", "--table", "1", "--score", "0-0-1", "--note", "Out of time"]);
    let table = standings(entrants);
    assert_eq!((points(&table), &table[0]["key"]), (vec![4, 1], &json!(ann.key)));
    let shown = club.json(&["event", "show", "friday"]);
    assert_eq!([0, 1].map(|round| text(&shown["rounds"][round][0]["basis"])), ["reported", "ruled"]);
    let record = ann.json(&["record"]);
    assert_eq!(["wins", "losses", "draws"].map(|it| record[it].as_u64().unwrap()), [1, 0, 1]);
    let one_pack = ["event", "create", "hearsay", "--players", "2", "--draft", "hearsay", "--packs", "1"];
    assert_mentions(&club.refused(&one_pack), "too few cards");
}

#[test]
fn a_hub_lists_its_members_tables_and_referees_a_booked_one_across_a_restart() {
    let world = World::new();
    let [club, ann, ben] = ["Club", "Ann", "Ben"].map(|name| world.home(name));
    let (server, hub) = club.serve(&["--hub"]);
    let tables = || ben.node().club().board().board_at(Some(&hub)).unwrap().tables;
    let (hosting, _) = host(&ann, "veiled-duel", &["--via", &hub, "--list", "--bot", "--dealer", "elgamal"]);
    eventually(|| !tables().is_empty());
    let listed = ben.json(&["club", "board", "--via", &hub])["tables"][0].clone();
    assert_eq!((&listed["host"], &listed["players"]), (&json!(ann.key), &json!(["Ann"])));
    let guest = join(&ben, &text(&listed["ticket"]), &["--bot"]);
    assert_eq!(crate::play::agreed([hosting, guest])["kind"], "finished");

    world.write_set("Marsh", "");
    let unknown = ann.refused(&["club", "book", "open-table", "--set", "Marsh", "--via", &hub]);
    assert_mentions(&unknown, "does not have that game or set");
    let ticket = text(&ann.json(&["club", "book", "veiled-duel", "--via", &hub])["ticket"]);
    let (playing, thinking) = (join(&ann, &ticket, &["--bot"]), join(&ben, &ticket, &[]));
    eventually(|| list(&ben.json(&["match", "list"])).len() == 2);
    drop((server, thinking));

    let address = hub.parse::<freehold_node::online::Ticket>().unwrap().addresses()[0].to_string();
    let _server = club.start(&["serve", "--hub", "--listen", &address]);
    assert_eq!(crate::play::agreed([playing, ben.start(&["match", "resume", "--bot"])])["kind"], "finished");
    let record = ann.json(&["record"]);
    assert_eq!(["wins", "losses", "draws"].map(|it| record[it].as_u64().unwrap()).iter().sum::<u64>(), 2);
}
