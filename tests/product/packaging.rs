//! What the packages rely on: portable names, manual pages, completions, and a goodbye when the terminal closes.

use std::fs;
use std::process::Command;

use crate::harness::{World, assert_mentions, inherit, repository, success};
use crate::online_harness::Running;

#[test]
fn names_that_windows_or_macos_would_confuse_are_refused() {
    let check = |names: [&str; 2]| {
        let world = World::new();
        names.iter().for_each(|name| fs::write(world.path(name), "").unwrap());
        Command::new(repository("scripts/check-names")).arg(world.path("")).output().unwrap().status.success()
    };
    assert!(check(["Toast.svelte", "toasts.svelte.ts"]));
    assert!(!check(["Toast.svelte", "toast.svelte.ts"]));
    assert!(!check(["Cards.csv", "cards.csv"]));
    assert!(!check(["aux.rs", "main.rs"]));
}

#[test]
fn manual_pages_and_completions_need_no_home() {
    let world = World::new();
    let nobody = world.vacant("Nobody");
    nobody.run(&["man-pages", "man"]);
    assert_mentions(&fs::read_to_string(world.path("man/freehold-serve.1")).unwrap(), r"\-\-hub");
    assert_mentions(&nobody.refused(&["man-pages", "man/freehold.1"]), "cannot be written");

    fs::write(world.path("completions"), nobody.run(&["completions", "bash"])).unwrap();
    let press_tab = r#". "$0"; COMP_WORDS=(freehold trade of); COMP_CWORD=2; _freehold freehold of trade; echo "${COMPREPLY[@]}""#;
    let offered = Command::new("bash").args(["-c", press_tab]).arg(world.path("completions")).output();
    assert_eq!(success(offered.unwrap()), "offer\n");
}

#[test]
fn a_hangup_ends_a_server_in_good_order_unless_it_is_under_nohup() {
    let world = World::new();
    let (club, ann) = (world.home("Club"), world.home("Ann"));
    let hung_up = |prefix: &str| {
        let line = format!(r#"echo $$; exec {prefix} "$PROGRAM" serve --listen 127.0.0.1:0 --json"#);
        let (plain, mut terminal) = (club.command(&[]), Command::new("script"));
        terminal.args(["--quiet", "--return", "--command", &line, "/dev/null"]).env("SHELL", "/bin/sh");
        inherit(&mut terminal, &plain);
        terminal.env("PROGRAM", plain.get_program());
        let server = Running::start(terminal);
        let (process, ticket) = (server.line(|line| line.is_u64()).to_string(), server.ticket());
        signal("HUP", &process);
        (server, process, ticket)
    };
    hung_up("").0.finish();

    // `nohup` would take the ticket away with the rest of the output.
    let (server, process, ticket) = hung_up(r#"sh -c 'trap "" HUP; exec "$0" "$@" 2>/dev/null'"#);
    ann.run(&["sync", &ticket]);
    signal("TERM", &process);
    server.finish();
}

fn signal(name: &str, process: &str) {
    success(Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, process]).output().unwrap());
}
