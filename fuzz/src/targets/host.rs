//! A guest's messages to a home that hosts a match. The first byte picks the table.

use std::sync::LazyLock;

use freehold_net::{Service, Stream};
use freehold_node::matches::{BotStyle, SeatPlan, TablePlan};

use crate::input::{encode, join, parts};
use crate::loopback::table::{COMMIT, OPEN, SINCE, SIT, TALK};
use crate::loopback::{Home, Stranger, converse, hear, say, with_commitments};

static HOME: LazyLock<Home> = LazyLock::new(Home::new);

/// Each game, and whether it is played sealed.
pub(super) const TABLES: [(&str, bool); 3] =
    [("veiled-duel", false), ("mau-mau", false), ("five-elements", true)];
pub(super) const BOT: SeatPlan = SeatPlan { deck: None, bot: Some(BotStyle { think_ms: 0, pace_ms: 0 }) };
pub(super) const HELLO: &[u8] = &[1, 0, 0];

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let visit =
        |table| join([vec![table], HELLO.to_vec(), encode(&(SIT, "Guest"))].into_iter().chain(entering(1)));
    (0..TABLES.len() as u8).map(visit).collect()
}

/// What a seat that brings no deck says at a full table.
pub(super) fn entering(seat: u8) -> [Vec<u8>; 3] {
    [encode(&(TALK, seat, "Good luck")), encode(&(OPEN, seat, [7_u8; 32], 0_u8)), vec![SINCE, 0]]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let [&[table], hello, ref messages @ ..] = parts(input)[..] else { return None };
    let (stranger, table) = (Stranger::new(), open_table(&HOME, *TABLES.get(usize::from(table))?));
    let greeted = greet(&HOME, &stranger, hello);
    let heard = greeted.map(|(stream, greeting)| converse(stream, with_commitments(&greeting, messages)));
    clear_away(&HOME, &table);
    took_the_entry(&heard?)
}

pub(super) fn open_table(home: &Home, (game, sealed): (&str, bool)) -> String {
    let dealer = Some("elgamal".into());
    let plan = TablePlan { game: game.into(), sealed, dealer, bots: Some(0), ..TablePlan::default() };
    home.node.tables().open_table(&plan, BOT).unwrap().id
}

pub(super) fn greet(home: &Home, stranger: &Stranger, hello: &[u8]) -> Option<(Stream, Vec<u8>)> {
    let mut stream = stranger.call(&home.ticket, Service::Match);
    say(&mut stream, hello)?;
    hear(&mut stream).map(|greeting| (stream, greeting))
}

/// The table's thread has survived, and the home can still list its matches.
pub(super) fn clear_away(home: &Home, table: &str) {
    home.node.tables().match_view(table).and_then(|_| home.node.tables().leave_match(table)).unwrap();
    for kept in home.node.tables().kept_matches().unwrap() {
        home.node.tables().delete_match(&kept.id).unwrap();
    }
}

/// Whether the home went on to play or, at a sealed table, to commit to its deck.
pub(super) fn took_the_entry(heard: &[Vec<u8>]) -> Option<()> {
    let count = |variant| heard.iter().filter(|message| message.first() == Some(&variant)).count();
    (count(SINCE) == 1 || count(COMMIT) == 2).then_some(())
}
