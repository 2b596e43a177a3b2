//! The largest matches that `docs/script-api.md` and `docs/dealers.md` allow, between processes that may take only so
//! much memory and processor time.

use std::fs;
use std::time::Duration;

use serde_json::Value;

use crate::harness::{Home, World, assert_mentions, failure, success, text};
use crate::online_harness::Running;

/// A game of one deck of 512 faces, which is dealt round. Each move does `each_move`.
fn write_game(world: &World, seats: u8, cards: u16, each_move: &str) {
    let manifest = format!(
        "name = 'Vast'\nseats = [{seats}, {seats}]\nneeds = ['shuffle', 'show', 'shuffle_hidden']\nzones = [
            {{ name = 'hand', each_seat = true, sees = 'owner', shape = 'fan' }},
            {{ name = 'deck', sees = 'nobody', shape = 'stack' }},
            {{ name = 'pile', sees = 'all', shape = 'stack' }},
        ]"
    );
    let script = format!(
        r#"fn faces() {{ let all = []; for n in 0..512 {{ all.push(#{{ name: `${{n}}` }}); }} all }}
        fn setup() {{
            let cards = [];
            for n in 0..{cards} {{ cards.push(face(`${{511 - n % 512}}`)); }}
            create(zone("deck"), cards);
            deal(zone("deck"), zones("hand"), 1);
            game.moves = 0;
            start_turn(0);
        }}
        fn actions(seat) {{ [action("Go").then(step), action("Go on").then(step)] }}
        fn step(seat) {{ game.moves += 1; {each_move}; end_turn(); }}"#
    );
    fs::create_dir_all(world.path("game")).unwrap();
    fs::write(world.path("game/rules.toml"), manifest).unwrap();
    fs::write(world.path("game/game.rhai"), script).unwrap();
}

const SHOW_ALL_AND_END: &str = r#"move(zone("deck"), zone("pile")); finish(seat)"#;

/// Plays the game between so many homes, and checks its replay, all under the caps. Gives the outcome.
fn play(world: &World, seats: u8, dealer: &str, megabytes: u32, cpu_seconds: u32) -> Value {
    let homes = Vec::from_iter((0..seats).map(|seat| world.home(&format!("Seat {seat}"))));
    let start = |home: &Home, arguments: &[&str]| {
        let arguments = [&["match"], arguments, &["--bot", "--think", "0", "--json"]].concat();
        Running::start(home.capped_command(megabytes << 10, cpu_seconds, &arguments))
    };
    let host = start(&homes[0], &["host", "game", "--listen", "127.0.0.1:0", "--dealer", dealer]);
    let ticket = host.ticket();
    let guests = Vec::from_iter(homes[1..].iter().map(|home| start(home, &["join", &ticket, "--yes"])));
    let result =
        host.line_within(4 * Duration::from_secs(cpu_seconds.into()), |line| line["winners"].is_array());
    host.show_usage("the host");
    for guest in guests {
        assert_eq!(guest.line(|line| line["winners"].is_array())["outcome"], result["outcome"]);
        guest.finish();
    }
    host.finish();

    let capped = |arguments: &[&str]| success(homes[1].capped(megabytes << 10, cpu_seconds, arguments));
    capped(&["replay", "save", &text(&result["match"]), "-o", "replay"]);
    println!("the replay: {} kB", world.path("replay").metadata().unwrap().len() >> 10);
    let checked: Value = serde_json::from_str(&capped(&["replay", "verify", "replay", "--json"])).unwrap();
    assert_eq!(checked["outcome"], result["outcome"]);
    result["outcome"].clone()
}

#[test]
fn four_seats_deal_and_show_the_most_cards_and_faces() {
    let world = World::new();
    write_game(&world, 4, 1024, SHOW_ALL_AND_END);
    assert_eq!(play(&world, 4, "elgamal", 512, 60)["kind"], "finished");
}

#[test]
#[ignore = "it takes a minute"]
fn the_most_seats_deal_and_show_the_most_cards_and_faces() {
    let world = World::new();
    write_game(&world, 8, 1024, SHOW_ALL_AND_END);
    assert_eq!(play(&world, 8, "elgamal", 512, 60)["kind"], "finished");
}

/// 361 cards of 9 bits are as near as a deck comes to the 3,251 of one shuffle.
#[test]
#[ignore = "it takes minutes"]
fn the_longest_messages_fill_a_match_to_its_last_byte() {
    let world = World::new();
    write_game(&world, 2, 361, r#"shuffle(zone("deck"))"#);
    let outcome = play(&world, 2, "gm", 8192, 600);
    assert_eq!(outcome["kind"], "script-error", "{outcome}");
}

#[test]
fn one_seat_or_card_more_is_refused_before_any_shuffle() {
    let world = World::new();
    let ann = world.home("Ann");
    let practise = |seats, cards, dealer| {
        write_game(&world, seats, cards, SHOW_ALL_AND_END);
        ann.capped(512 << 10, 20, &["match", "practice", "game", "--dealer", dealer, "--bot"])
    };
    assert_mentions(&failure(practise(9, 52, "elgamal")), "from 1 to 8");
    assert_mentions(&failure(practise(2, 362, "gm")), "more than the gm dealer can shuffle");
    assert_mentions(&success(practise(2, 1025, "elgamal")), "a table holds at most 1024 cards");
}

#[test]
fn a_match_may_take_the_most_moves_and_no_more() {
    let world = World::new();
    let simulate = |moves: u32| {
        write_game(&world, 2, 2, &format!("if game.moves == {moves} {{ finish(seat); }}"));
        world.vacant("nobody").capped(512 << 10, 60, &["simulate", "game", "--quick", "--json"])
    };
    let report: Value = serde_json::from_str(&success(simulate(20_000))).unwrap();
    assert_eq!(report["games"][0]["moves"], 20_000);
    assert_mentions(&failure(simulate(20_001)), "within 20000 moves");
}
