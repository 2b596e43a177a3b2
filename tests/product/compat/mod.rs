//! Release 0.1.0 and today's program, together. `scripts/compat` runs these tests.
//!
//! Everything goes through the command, since a node of today's would upgrade the old release's home.

mod cards;
mod matches;

use std::fs;

use crate::harness::{Home, World, list, repository, text};

#[derive(Clone, Copy, Debug)]
enum Release {
    Old,
    New,
}

impl Release {
    fn home(self, world: &World, name: &str) -> Home {
        let mut home = world.vacant(name);
        if matches!(self, Self::Old) {
            home.program = std::env::var_os("FREEHOLD_OLD").expect("run this with scripts/compat").into();
        }
        home.key = text(&home.json(&["init", "--name", name])["key"]);
        home
    }
}

/// Makes two tests of each flow: one in which the old release has the first role, and one in which it has the second.
macro_rules! both_ways {
    ($($flow:ident),+ $(,)?) => {$(
        mod $flow {
            use crate::compat::Release::{New, Old};
            use crate::harness::World;

            #[test]
            #[ignore = "it needs release 0.1.0"]
            fn old_then_new() {
                super::$flow(&World::new(), Old, New);
            }

            #[test]
            #[ignore = "it needs release 0.1.0"]
            fn new_then_old() {
                super::$flow(&World::new(), New, Old);
            }
        }
    )+};
}
use both_ways;

fn cards_of(home: &Home) -> Vec<String> {
    list(&home.json(&["cards"])).iter().map(|card| text(&card["id"])).collect()
}

/// A set that a home has published, with one picture that no other set has.
struct Gallery {
    set: String,
    file: String,
    picture: Vec<u8>,
}

impl Gallery {
    /// Five Elements under another name.
    fn publish(world: &World, home: &Home, name: &str) -> Self {
        let source =
            |file: &str| fs::read_to_string(repository(&format!("rules/five-elements/{file}"))).unwrap();
        let (folder, file) = (world.path(name), format!("{name}.set"));
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("set.toml"), source("set.toml").replacen("Five Elements", name, 1)).unwrap();
        let cards = source("cards.csv");
        let (heading, rows) = cards.split_once('\n').unwrap();
        let rows: String = rows.lines().map(|row| format!("{row},picture.png\n")).collect();
        fs::write(folder.join("cards.csv"), format!("{heading},image\n{rows}")).unwrap();
        let picture = [fs::read(repository("src-tauri/icons/icon.png")).unwrap(), name.into()].concat();
        fs::write(folder.join("picture.png"), &picture).unwrap();
        Self { set: text(&home.json(&["issuer", "publish", name, "-o", &file])["set"]), file, picture }
    }

    fn is_held_by(&self, world: &World, home: &Home) -> bool {
        home.run(&["export", "-o", "everything"]);
        fs::read(world.path("everything"))
            .unwrap()
            .windows(self.picture.len())
            .any(|bytes| bytes == self.picture)
    }
}
