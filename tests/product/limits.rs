//! Hostile games and replays, given to a process that may take only so much memory and processor time.

use std::fs;

use crate::harness::{World, assert_mentions, failure};

const MANIFEST: &str = "name = 'Hostile'\nseats = [2, 2]\nzones = []\n";
const TOO_LONG: &str = "ran for too long";
const TOO_LARGE: &str = "too large";
const MEMORY: &str = "too much memory";

/// Why the command refused. Past a cap it dies by a signal instead, which fails the test.
#[track_caller]
fn refused_under_caps(world: &World, arguments: &[&str]) -> String {
    failure(world.vacant("nobody").capped(524_288, 120, arguments))
}

fn write_game(world: &World, setup: &str, functions: &str) {
    let actions = r#"fn actions(seat) { [action("Go").then(|seat| finish(seat))] }"#;
    let script = format!("fn setup() {{ {setup}; give_turn(0); }}\n{actions}\n{functions}");
    fs::create_dir_all(world.path("game")).unwrap();
    fs::write(world.path("game/rules.toml"), MANIFEST).unwrap();
    fs::write(world.path("game/game.rhai"), script).unwrap();
}

#[track_caller]
fn stops(setup: &str, functions: &str, reason: &str) {
    let world = World::new();
    write_game(&world, setup, functions);
    assert_mentions(&refused_under_caps(&world, &["rules", "check", "game"]), reason);
}

fn numbered(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// A function `hoard` that keeps the value in all its variables, at every depth of calls.
fn hoard(value: &str) -> String {
    format!("fn hoard(a) {{ {} hoard(a) }}", numbered(120, |n| format!("let v{n} = {value};")))
}

#[test]
fn a_script_cannot_run_for_ever() {
    stops(
        "spin()",
        "fn spin() {\nlet n = 0;\nloop { n += 1; }\n}",
        &format!("game.rhai:5: the script {TOO_LONG}"),
    );
    stops("deeper()", "fn deeper() { deeper() }", "too deep");
    stops(&format!("loop {{ \"{}\"{}; }}", "é".repeat(250), ".to_upper().to_lower()".repeat(10)), "", MEMORY);
    let long_keys =
        r#"let k = "x"; for n in 0..13 { k += k; } let m = #{}; for n in 0..99 { m[k + n] = 0; }"#;
    stops(&format!("{long_keys} let a = []; a.pad(1000, #{{}}); loop {{ a.contains(m); }}"), "", MEMORY);
}

#[test]
fn one_value_cannot_grow_without_end() {
    stops(r#"let s = "x"; loop { s += s; }"#, "", TOO_LARGE);
    stops("let a = [1]; loop { a += a; }", "", TOO_LARGE);
    stops("let m = #{}; let n = 0; loop { m[`${n}`] = n; n += 1; }", "", MEMORY);
    stops("let a = []; loop { a = [a]; }", "", "nested too deeply");
    stops("let f = || 0; loop { let g = f; f = || g; }", "", TOO_LONG);
}

#[test]
fn many_values_cannot_fill_the_memory() {
    stops("let a = []; a.pad(2000, #{ k: 0 }); hoard(a)", &hoard("a"), MEMORY);
    stops(
        "let a = []; a.pad(2000, 0); let f = || 0; loop { let g = f; let b = a; f = || [g, b]; }",
        "",
        MEMORY,
    );
    stops("hoard(0)", &hoard(&format!("\"{}\".split(\"\")", "x".repeat(500))), "too deep");
    let wide = numbered(1900, |n| format!("k{n:0>119}: 0,"));
    stops("hoard(0)", &format!("fn wide() {{ #{{ {wide} }} }} {}", hoard("wide()")), TOO_LONG);
    stops(r#"let a = []; a.pad(2000, "x".chars())"#, "", "no function is called `chars`");
}

#[test]
fn a_huge_or_deep_source_is_refused() {
    stops(&"1;".repeat(600_000), "", "1 MB");
    stops(&"\n".repeat(50_000), "", "40000 lines");
    stops(&"x;".repeat(30_000), "", "too many names");
    for deep in ["(", "{", "!", "|| ", "`${"] {
        stops(&deep.repeat(200_000), "", "complexity");
    }
}

pub(crate) fn varint(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number > 127 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    [bytes, vec![number as u8]].concat()
}

pub(crate) fn sized(bytes: &[u8]) -> Vec<u8> {
    [&varint(bytes.len()), bytes].concat()
}

#[test]
fn a_replay_cannot_fill_the_memory() {
    let world = World::new();
    let refused = |file| refused_under_caps(&world, &["replay", "verify", file]);
    let start = b"freehold replay\n\x01";
    fs::write(world.path("long"), start).unwrap();
    fs::File::options().write(true).open(world.path("long")).unwrap().set_len(2 << 30).unwrap();
    assert_mentions(&refused("long"), "larger than 1 GB");
    assert_mentions(&refused("/dev/zero"), "not a Freehold replay");

    // One seat with half a million designs, each of eight bytes that would take 700 to hold.
    let files = ["game.rhai", "fn setup() {} fn actions(seat) {}", "rules.toml", MANIFEST];
    let files = [vec![2], files.map(|text| sized(text.as_bytes())).concat()].concat();
    let deck = [varint(500_000), [0, 0, 0, 0, 1, 0, 0, 0].repeat(500_000)].concat();
    let heading = [&files[..], &[0; 33], &[1, 0], &deck, &[0; 35]].concat();
    fs::write(world.path("wide"), [&start[..], &sized(&heading), &[0]].concat()).unwrap();
    assert_mentions(&refused("wide"), "damaged");
}
