//! The test vectors of `docs/formats/table.md`, which are the frozen samples of its messages.

use std::sync::Arc;

use freehold_dealer::Kind;
use freehold_ledger::{CardId, Key};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;
use serde_json::json;

use super::exchange::{Exchange, commitment, first_evidence};
use crate::games::Game;
use crate::matches::wire::{
    Deck, Entry, Greeting, Hello, Message, Proposal, Roster, Seated, Settings, Token,
};

const PAGE: &str = include_str!("../../../../../docs/formats/table.md");
const TOKEN: Token = [7; 16];

/// The page lists the value's encoding under this name, and that can be read again.
#[track_caller]
fn assert_listed<T: Serialize + DeserializeOwned>(name: &str, value: &T) {
    let bytes = postcard::to_stdvec(value).unwrap();
    let hex = hex::encode(&bytes);
    assert!(PAGE.contains(&format!("| {name} | `{hex}` |")), "{name} is {hex}");
    assert_eq!(postcard::to_stdvec(&postcard::from_bytes::<T>(&bytes).unwrap()).unwrap(), bytes);
}

fn proposal() -> Proposal {
    let design = |id| json!({ "id": id, "name": id, "rarity": "r", "text": "", "values": {} });
    let pack = json!({ "name": "P", "contents": { "Booster": [{ "count": 2, "weights": { "r": 1 } }] } });
    let game = json!({
        "files": {
            "g.rhai": "fn setup() {} fn actions(s) {}",
            "rules.toml": "name='G'\nseats=[2,2]\nzones=[]\ndeck={min=2,max=2}",
        },
        "set": { "name": "S", "look": "", "designs": [design("a"), design("b"), design("c")], "packs": [pack] },
    });
    let options = [("k".into(), "v".into())].into();
    let settings =
        Settings { seats: 2, dealer: Kind::Elgamal, options, sealed: true, clock_seconds: Some(600) };
    Proposal { token: TOKEN, game: serde_json::from_value(game).unwrap(), settings }
}

fn roster() -> Roster {
    let seated =
        |byte, name: &str, bot| Seated { key: Key([byte; 32]), name: name.into(), bot, connected: true };
    Roster { players: vec![seated(1, "A", false), seated(2, "B", true)], spectators: 3 }
}

fn entry(seat: u8, deck: Deck) -> Arc<Entry> {
    Arc::new(Entry { nonce: [seat + 3; 32], deck })
}

#[test]
fn every_message_is_encoded_as_the_manual_says() {
    assert_listed("`Hello`, to watch", &Hello::new(None, true));
    assert_listed("`Hello`, returning", &Hello::new(Some(TOKEN), false));
    assert_listed("`Refused`", &Greeting::Refused("no".into()));
    assert_listed("`Proposal`", &Greeting::Proposal(Box::new(proposal())));
    assert_listed("`WelcomeBack`", &Greeting::WelcomeBack);
    let bytes = || ByteBuf::from([0xab, 0xcd]);
    let open = |deck| Message::Open { seat: 1, entry: entry(1, deck) };
    for (name, message) in [
        ("`Sit`", Message::Sit { name: "B".into() }),
        ("`Roster`", Message::Roster(roster())),
        ("`Commit`", Message::Commit { seat: 1, hash: commitment(&TOKEN, 1, &entry(1, Deck::None)) }),
        ("`Open`, with no deck", open(Deck::None)),
        ("`Open`, owned", open(Deck::Owned { cards: vec![CardId([9; 32])], provenance: bytes() })),
        ("`Open`, from the set", open(Deck::FromSet(vec![2, 300]))),
        ("`Terms`", Message::Terms(bytes().into())),
        ("`Since`", Message::Since(300)),
        ("`Play`", Message::Play(bytes().into())),
        ("`Talk`", Message::Talk { seat: 1, text: "hi".into() }),
        ("`Done`", Message::Done),
        ("`Abandoned`", Message::Abandoned),
        ("`Leaving`", Message::Leaving("no".into())),
    ] {
        assert_listed(name, &message);
    }
}

#[test]
fn the_evidence_and_the_sealed_packs_are_those_of_the_manual() {
    let mut exchange = Exchange::new(2);
    let entries = || (0..2).map(|seat| (seat, entry(seat, Deck::None)));
    assert!(entries().all(|(seat, entry)| exchange.commit(seat, commitment(&TOKEN, seat, &entry))));
    assert!(entries().all(|(seat, entry)| exchange.open(&TOKEN, seat, entry)));
    let (_, evidence) = exchange.result(|| first_evidence(&proposal(), &roster())).unwrap();
    assert_listed("The evidence after step 1", &evidence);
    assert_listed(
        "Seat 1's pool, as a list of places",
        &Game::unpack(proposal().game).unwrap().sealed_pool(&evidence, 1),
    );
}
