//! A guest's messages to a table that hosts a match. The first byte picks the table, or one whose match is over.

use freehold_table::wire::{Call, Hello, Message, Version, Wish};
use freehold_table::{Input, Role};

use crate::input::{decode_all, encode, join, parts};
use crate::tables::{Bench, LINK, PROPOSALS, entering, key_of};

const OVER: u8 = u8::MAX;

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let visit = |table: u8| {
        let (hello, wish) = Call::new(Version::Second, None, false, false).words();
        let sit = Message::Sit { name: "Guest".into() };
        let entry = entering(1, &PROPOSALS[usize::from(table)]);
        join([vec![table], encode(&(hello, wish.unwrap())), encode(&sit)].into_iter().chain(entry))
    };
    (0..PROPOSALS.len() as u8).map(visit).chain([join([vec![OVER], encode(&Message::AskRematch)])]).collect()
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    if let [&[OVER], ref rest @ ..] = parts(input)[..] {
        let (messages, [mut host, _]) = (decode_all(rest)?, Bench::after_a_match());
        host.hear(messages);
        return host.agreed_to_a_rematch();
    }
    let [&[table], first_words, ref rest @ ..] = parts(input)[..] else { return None };
    let (hello, wish): (Hello, Wish) = postcard::from_bytes(first_words).ok()?;
    let call = Call::heard(Version::numbered(hello.version)?, hello, wish);
    let (messages, mut bench) = (decode_all(rest)?, Bench::known(Role::Host, table)?);
    bench.sit_down();
    bench.take(Input::Called { link: LINK, peer: key_of(1), call });
    bench.hear(messages);
    bench.took_the_entry()
}
