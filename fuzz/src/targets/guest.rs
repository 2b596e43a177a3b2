//! A host's proposal, scripts and all, and its messages to a home that joins. The first byte is 1 if it only watches.

use std::sync::{LazyLock, Mutex};
use std::thread;

use freehold_dealer::Kind;
use freehold_ledger::Key;

use super::host::{BOT, HELLO, TABLES, clear_away, entering, greet, open_table, took_the_entry};
use crate::games::propose;
use crate::input::{encode, join, parts};
use crate::loopback::table::{ROSTER, TERMS};
use crate::loopback::{Home, Stranger, converse, hear, say, with_commitments};

static HOME: LazyLock<Home> = LazyLock::new(Home::new);
static HOST: LazyLock<Mutex<Stranger>> = LazyLock::new(|| Mutex::new(Stranger::new()));

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let host = Key::from(&Stranger::secret());
    let roster = |guest: Key| {
        encode(&(ROSTER, vec![(host, "Host", false, true), (guest, "Guest", false, true)], 0_u32))
    };
    let seated = roster(Key(HOME.ticket.key().0));
    let playing =
        TABLES.map(|table| join([vec![0], proposal(table), seated.clone()].into_iter().chain(entering(0))));

    let (_, mut terms) = propose(TABLES[0].0, Kind::Elgamal);
    terms.signers[0].key = host.0;
    let watching = join([
        vec![1],
        proposal(TABLES[0]),
        roster(Key(terms.signers[1].key)),
        encode(&(TERMS, terms.to_bytes())),
    ]);
    playing.into_iter().chain([watching]).collect()
}

/// What an honest host says to a newcomer.
fn proposal(table: (&str, bool)) -> Vec<u8> {
    let table = open_table(&HOME, table);
    let (_, greeting) = greet(&HOME, &HOST.lock().unwrap(), HELLO).unwrap();
    clear_away(&HOME, &table);
    greeting
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let [role, greeting, ref messages @ ..] = parts(input)[..] else { return None };
    let (node, mut stranger, watches) = (&HOME.node, HOST.lock().unwrap(), role == [1]);
    let ticket = stranger.endpoint.ticket().to_string();
    let joining = thread::spawn(move || node.tables().join_table(&ticket, watches));
    // The home may still be trying to return to the last input's table.
    let mut stream = loop {
        let mut stream = stranger.await_call();
        if hear(&mut stream).is_some_and(|hello| hello.starts_with(&HELLO[..2])) {
            break stream;
        }
    };
    say(&mut stream, greeting).unwrap();
    let table = joining.join().unwrap().ok()?.id;

    let is_ready = watches || node.tables().sit_down(&table, BOT).is_ok();
    let heard = is_ready.then(|| converse(stream, with_commitments(greeting, messages)));
    clear_away(&HOME, &table);
    took_the_entry(&heard?)
}
