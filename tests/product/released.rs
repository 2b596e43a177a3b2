//! What each release stored, and what its command said of it. Every later release must open it and say the same.
//!
//! To freeze a release, run the ignored test here. A folder in `released/` is never written again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::events::{enter, organise, standings};
use crate::harness::{Home, World, list, repository, success, text};
use crate::market::market;

/// For each command, with its words joined by spaces, the JSON that it printed.
type Answers = BTreeMap<String, Value>;

fn releases() -> PathBuf {
    repository("tests/product/released").into()
}

/// Copies a release's files, since opening a home may migrate it.
fn thawed(release: &Path) -> (World, Answers) {
    let world = World::new();
    success(Command::new("cp").arg("-R").args([release.join("."), world.path("")]).output().unwrap());
    (world, serde_json::from_slice(&fs::read(release.join("answers.json")).unwrap()).unwrap())
}

fn each_release(test: impl Fn(&World, &Answers)) {
    let releases: Vec<_> = fs::read_dir(releases()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases.iter().map(|release| thawed(release)).for_each(|(world, answers)| test(&world, &answers));
}

fn ask(home: &Home, question: &str) -> Value {
    home.json(&Vec::from_iter(question.split(' ')))
}

/// A later answer may have more keys and more rows, and may word its sentences afresh.
fn still_holds(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then
            .iter()
            .all(|(key, then)| now.get(key).is_some_and(|now| key == "text" || still_holds(then, now))),
        (Value::Array(then), Value::Array(now)) => {
            then.iter().all(|then| now.iter().any(|now| still_holds(then, now)))
        }
        _ => then == now,
    }
}

#[track_caller]
fn assert_answers(home: &Home, answers: &Answers, wanted: impl Fn(&str) -> bool) {
    for (question, then) in answers.iter().filter(|(question, _)| wanted(question)) {
        let now = ask(home, question);
        assert!(still_holds(then, &now), "{question}\nwas {then}\nnow {now}");
    }
}

#[test]
fn a_released_home_and_its_replay_give_the_same_answers_and_it_can_still_trade() {
    each_release(|world, answers| {
        let (ann, newcomer) = (world.vacant("Ann"), world.home("Newcomer"));
        assert_answers(&ann, answers, |_| true);
        let free = list(&answers["cards"]).iter().find(|card| card["locked_by"].is_null()).unwrap();
        let gift = ann.trade(&newcomer, &[&text(&free["id"])], &[]);
        assert_eq!(newcomer.status(&gift), "standing");
        ann.run(&["check"]);
    });
}

#[test]
fn a_released_backup_restores_whole() {
    each_release(|world, answers| {
        let restored = world.vacant("Restored");
        restored.run(&["restore", "backup"]);
        assert_answers(&restored, answers, |_| true);
    });
}

#[test]
fn a_released_bundle_gives_a_stranger_the_same_verdicts() {
    each_release(|world, answers| {
        let stranger = world.home("Stranger");
        stranger.run(&["import", "export.freehold"]);
        assert_answers(&stranger, answers, |question| question == "trades" || question.starts_with("audit"));
    });
}

/// Ann collects, issues a set of her own, is cheated, keeps a deck and contacts, and plays a match.
fn live_a_little(world: &World) -> (Home, Vec<String>) {
    let issuer = world.issuer("Marsh", "");
    let [ann, ben, mallory] = ["Ann", "Ben", "Mallory"].map(|name| world.home(name));
    let [hers, his, bait] = [&ann, &ben, &mallory].map(|home| home.open_booster(&issuer));
    let sealed = ann.trade(&ben, &[&hers[0]], &[&his[0]]);
    issuer.home.learn_from(&ann);
    ann.learn_from(&issuer.home);
    let twin = mallory.copy("twin");
    mallory.trade(&ann, &[&bait[0]], &[&hers[1]]);
    twin.trade(&ben, &[&bait[0]], &[]);
    ann.learn_from(&ben);
    let open = ann.offer(&ben, &[&hers[2]], &[]);

    fs::write(world.path("foxes.txt"), "9 Ember Fox\nSideboard\n1 Miller's Ox").unwrap();
    ann.run(&["deck", "import", "foxes.txt"]);
    world.write_set("Fen", "[issue]\nredeem_codes = true\n");
    for command in [
        "issuer publish Fen -o fen".to_owned(),
        "issuer codes Fen --count 3".to_owned(),
        format!("contacts add {} --name Benny", ben.key),
        format!("contacts block {}", mallory.key),
    ] {
        ask(&ann, &command);
    }
    ann.run(&["match", "practice", "veiled-duel", "--dealer", "elgamal", "--bot"]);
    let mut questions = vec![format!("audit {}", his[0]), format!("audit {}", bait[0])];
    questions.extend([sealed, open].map(|trade| format!("trade show {trade}")));
    (ann, questions)
}

/// Ann drafts, plays a series at an event, lists a want, grants a pack, and makes a recovery sheet.
fn join_a_club(world: &World, ann: &Home) -> Vec<String> {
    ann.run(&["draft", "practice", "five-elements", "--seats", "2", "--bot"]);
    let pool = text(&ann.json(&["pool", "list"])[0]["id"]);
    ann.run(&["pool", "build", &pool, "--auto"]);

    let [club, rival] = ["Club", "Rival"].map(|name| world.home(name));
    let plan = ["veiled-duel", "--players", "2", "--best-of", "3", "-o", "cup.freehold-event"];
    let (organiser, ticket, event) = organise(&club, &plan);
    standings([organiser, enter(ann, &ticket), enter(&rival, &ticket)]);

    let (_server, hub) = club.serve(&["--hub"]);
    market(ann, &hub, &["list", "--want", "River Otter"]);
    ask(ann, &format!("issuer grant Fen --to {}", rival.key));
    ann.run(&["recovery", "sheet", "-o", "sheet.txt"]);
    let questions =
        ["pool list", "record", "issuer gifts", "event verify cup.freehold-event"].map(str::to_owned);
    [format!("pool show {pool}"), format!("event show {event}")].into_iter().chain(questions).collect()
}

#[test]
#[ignore = "writes the samples of this version"]
fn freeze_this_release() {
    const QUESTIONS: &str = "whoami,cards,trades,notices,people,contacts,deck list,set show Marsh,issuer status,\
        issuer list,match list,replay verify match.freehold-replay";
    let (world, release) = (World::new(), releases().join(env!("CARGO_PKG_VERSION")));
    fs::create_dir_all(releases()).and_then(|()| fs::create_dir(&release)).unwrap();
    let (ann, mut questions) = live_a_little(&world);
    let played = text(&ann.json(&["match", "list"])[0]["id"]);
    ann.run(&["replay", "save", &played, "-o", "match.freehold-replay"]);
    questions.extend(join_a_club(&world, &ann));
    questions.extend(QUESTIONS.split(',').map(str::to_owned));
    let answers: Answers =
        questions.into_iter().map(|question| (question.clone(), ask(&ann, &question))).collect();
    fs::write(release.join("answers.json"), serde_json::to_string_pretty(&answers).unwrap() + "\n").unwrap();
    ann.run(&["export", "-o", "export.freehold"]);
    ann.run(&["backup", "-o", "backup"]);
    drop(ann);
    let files = ["Ann.home", "export.freehold", "backup", "match.freehold-replay", "cup.freehold-event"]
        .map(|name| world.path(name));
    success(Command::new("cp").arg("-R").args(files).arg(release).output().unwrap());
}
