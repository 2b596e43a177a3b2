//! Computers whose clocks are before 1970 or past 9999.

use std::fs;
use std::ops::Range;

use crate::events::{enter, organise, standings};
use crate::harness::{Home, World, assert_mentions, list, text};
use crate::market::market;
use crate::play::{agreed, host, join};

const YEAR: i64 = 365 * 24 * 60 * 60;

/// The club and Ann have the wrong date. Ben's is right.
fn everything_works_with_a_clock_ahead_by(years: i64, dates: Range<i64>) {
    let world = &World::new();
    let (ben, shim) = (&world.home("Ben"), world.shim("clock"));
    let [club, ann] = &["Club", "Ann"].map(|name| {
        let mut home = world.vacant(name);
        home.environment =
            vec![("LD_PRELOAD", shim.clone().into()), ("CLOCK_SHIFT", (years * YEAR).to_string().into())];
        home.key = text(&home.json(&["init", "--name", name])["key"]);
        home
    });
    world.write_set("Marsh", "[issue]\ndaily_allowance = 5\n");
    club.run(&["issuer", "publish", "Marsh", "-o", "set"]);
    let (_server, hub) = club.serve(&["--hub"]);

    trade(ann, ben, &hub);
    chat(ann, ben, &hub);
    play(club, ann, ben);
    let started = ann.json(&["match", "list"])[0]["started"].as_i64().unwrap();
    assert!(dates.contains(&started), "the shim did not move the date: {started}");
    back_up(world, ann);
}

fn trade(ann: &Home, ben: &Home, hub: &str) {
    let [hers, his] = [ann, ben]
        .map(|home| home.json(&["booster", "open", "Marsh", "--from", hub])["cards"].take())
        .map(|cards| Vec::from_iter(list(&cards).iter().map(|card| text(&card["id"]))));
    let listing = market(ann, hub, &["list", "--want", "Ember Fox", "--spare", &hers[1]]);
    assert_eq!(listing["spares"][0], hers[1]);
    assert_mentions(&ben.refused(&["market", "list", "--spare", &his[0], "--via", hub]), "date");

    let trade = text(&market(ann, hub, &["offer", "--to", &ben.key, "--give", &hers[0]])["trade"]);
    ann.run(&["sync", hub]);
    ben.run(&["sync", hub]);
    ben.run(&["trade", "accept", &trade, "--yes", "-o", "answer"]);
    ann.run(&["import", "answer"]);
    ann.run(&["sync", hub]);
    assert_eq!(ann.json(&["trade", "show", &trade])["status"], "final");
}

fn chat(ann: &Home, ben: &Home, hub: &str) {
    let [mut hers, his] =
        [ann, ben].map(|home| home.start(&["lobby", "--listen", "127.0.0.1:0", "--via", hub]));
    hers.line(|line| line["kind"] == "arrived");
    his.line(|line| line["kind"] == "arrived");
    for words in ["What year is it?", "Anyone?"] {
        hers.type_line(words);
        assert_eq!(his.line(|line| line["kind"] == "chat")["text"], words);
    }
}

fn play(club: &Home, ann: &Home, ben: &Home) {
    let (hosting, ticket) = host(ann, "veiled-duel", &["--bot", "--dealer", "elgamal", "--clock", "300"]);
    assert_eq!(agreed([hosting, join(ben, &ticket, &["--bot"])])["kind"], "finished");

    let (organiser, ticket, _) =
        organise(club, &["veiled-duel", "--players", "2", "--rounds", "1", "-o", "cup"]);
    assert_eq!(list(&standings([organiser, enter(ann, &ticket), enter(ben, &ticket)])).len(), 2);
    assert_eq!(ben.json(&["event", "verify", "cup"])["valid"], true);
}

fn back_up(world: &World, ann: &Home) {
    fs::create_dir(world.path("safe")).unwrap();
    let backups = ann.json(&["recovery", "backups", "--folder", "safe"]);
    let mut restored = world.vacant("Restored");
    restored.environment = ann.environment.clone();
    assert_eq!(restored.json(&["restore", &text(&backups["files"][0])])["key"], ann.key);
    assert_eq!(ann.json(&["space", "clear", "--matches", "--older-than", "0"])["matches"], 2);
    assert_mentions(&ann.run(&["check"]), "All is well");
}

#[test]
fn a_clock_before_1970_stops_nothing() {
    everything_works_with_a_clock_ahead_by(-200, 0..YEAR);
}

#[test]
fn a_clock_past_9999_stops_nothing() {
    let year_10000 = 253_402_300_800;
    everything_works_with_a_clock_ahead_by(10_000, year_10000 - YEAR..year_10000);
}
