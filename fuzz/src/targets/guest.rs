//! A host's proposal, scripts and all, and its messages to a guest's table.
//! The first byte is 1 if that only watches, and 2 if its match is over. A proposal of one byte names a known one,
//! which is quicker, and leaves the fuzzer only the messages to change.

use freehold_dealer::Kind;
use freehold_table::verdict::{End, SignedVerdict, Verdict};
use freehold_table::wire::{Features, Greeting, Message, Proposal, Roster, Seated, Version};
use freehold_table::{Input, Role, TableId};

use crate::games::propose;
use crate::input::{decode_all, encode, join, parts};
use crate::tables::{Bench, LINK, PROPOSALS, TOKEN, entering, key_of};

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let seated =
        |seat| Seated { key: key_of(seat), name: format!("Seat {}", seat + 1), bot: false, connected: true };
    let roster = encode(&Message::NewRoster(Roster { players: vec![seated(0), seated(1)], spectators: 0 }));
    let greeting = |proposal: &Proposal| encode(&Greeting::proposing(proposal.clone(), Features::NONE));
    let playing = |proposal| {
        join([vec![0], greeting(proposal), roster.clone()].into_iter().chain(entering(0, proposal)))
    };

    let known = (0..).zip(&*PROPOSALS).map(|(number, proposal)| {
        join([vec![0], vec![number], roster.clone()].into_iter().chain(entering(0, proposal)))
    });

    let terms =
        Message::Terms(std::sync::Arc::new(propose("veiled-duel", Kind::Elgamal).1.to_bytes().into()));
    let watching = join([vec![1], greeting(&PROPOSALS[0]), roster.clone(), encode(&terms)]);
    let again = join([vec![2], encode(&Message::Rematch { asked: vec![0, 1], table: Some(TOKEN) })]);
    PROPOSALS
        .iter()
        .map(playing)
        .chain(known)
        .chain([watching, again, refereed([seated(2), seated(1)])])
        .collect()
}

fn refereed(players: [Seated; 2]) -> Vec<u8> {
    let mut proposal = PROPOSALS[0].clone();
    proposal.settings.clock_seconds = Some(60);
    let verdict = Verdict {
        table: TableId::of(&key_of(0), &TOKEN),
        game: "Veiled Duel".into(),
        players: players.iter().map(|player| (player.key, player.name.clone())).collect(),
        referee: Some(key_of(0)),
        fixture: None,
        log: None,
        end: End::Forfeited(vec![0]),
        winners: vec![1],
        games: Vec::new(),
    };
    let greeting = Greeting::proposing(proposal.clone(), Features::KNOWN);
    let roster = Message::NewRoster(Roster { players: players.into(), spectators: 0 });
    let ending = [Message::Clock(Some(20)), Message::Verdict(Box::new(SignedVerdict::new(verdict)))];
    let seating = [vec![0], encode(&greeting), encode(&roster)].into_iter().chain(entering(0, &proposal));
    join(seating.chain(ending.iter().map(encode)))
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    if let [&[2], ref rest @ ..] = parts(input)[..] {
        let (messages, [_, mut guest]) = (decode_all(rest)?, Bench::after_a_match());
        guest.hear(messages);
        return guest.agreed_to_a_rematch();
    }
    let [role, greeting, ref rest @ ..] = parts(input)[..] else { return None };
    let (messages, host) = (decode_all(rest)?, key_of(0));
    let role = if role == [1] { Role::Spectator { host } } else { Role::Guest { host } };
    let mut bench = if let &[number] = greeting {
        Bench::known(role, number)?
    } else {
        let (proposal, features) = postcard::from_bytes::<Greeting>(greeting).ok()?.into_proposal()?;
        Bench::proposed(role, proposal, features)?
    };
    bench.take(Input::Greeted { link: LINK, version: Version::Second, greeting: Greeting::WelcomeBack });
    bench.sit_down();
    bench.hear(messages);
    bench.took_the_entry()
}
