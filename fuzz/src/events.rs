//! Honest events, under keys that the targets hold, and the pen of an organiser who will sign anything.

use std::sync::LazyLock;

use freehold_club::event::{Entry, EventId, Head, Kit, Line, Log, Report, Signed, Statement, Withdrawal};
use freehold_engine::Ruleset;
use freehold_ledger::Key;
use freehold_table::verdict::SignedVerdict;
use serde::de::DeserializeOwned;

use crate::input::{encode, identity, sample, samples};

/// The frozen samples' organiser. Their players are numbered from 0.
pub(crate) const ORGANISER: u8 = 200;
const PLAYERS: u8 = 12;

pub(crate) static LOGS: LazyLock<[Log; 3]> = LazyLock::new(|| {
    ["swiss-draft", "round-robin", "sealed-knockout"].map(|name| {
        Log::from_bytes(&sample(&format!("crates/club/src/event/tests/frozen/{name}.event"))).unwrap()
    })
});

pub(crate) fn kit(who: u8) -> Kit {
    static DRAFT: LazyLock<Ruleset> = LazyLock::new(|| {
        let texts = samples("rules/draft").into_iter().map(|(name, bytes)| (name, bytes.try_into().unwrap()));
        Ruleset::from_files(texts.collect()).unwrap()
    });
    Kit { identity: identity(who), draft_rules: DRAFT.clone() }
}

/// As its player would sign it, if that is one of ours.
pub(crate) fn sign_again<T: Statement>(event: EventId, signed: Signed<T>) -> Signed<T> {
    static KEYS: LazyLock<Vec<Key>> =
        LazyLock::new(|| (0..PLAYERS).map(|who| (&identity(who)).into()).collect());
    match KEYS.iter().position(|key| *key == signed.player) {
        Some(who) => Signed::new(event, signed.says, &identity(who as u8)),
        None => signed,
    }
}

/// The line with this body, and with every signature inside it made good.
pub(crate) fn line_after(last: Option<&Head>, body: &[u8]) -> Line {
    let record = last.filter(|last| last.line > 0).and_then(|last| sign_record(last.event, body));
    Line::sign(last, record.unwrap_or_else(|| body.to_vec()), &identity(ORGANISER))
}

/// The kinds are numbered as in `docs/formats/event.md`.
fn sign_record(event: EventId, body: &[u8]) -> Option<Vec<u8>> {
    fn statement<T: Statement + DeserializeOwned>(event: EventId, bytes: &[u8]) -> Option<(Vec<u8>, &[u8])> {
        let (signed, rest) = postcard::take_from_bytes::<Signed<T>>(bytes).ok()?;
        Some((encode(&sign_again(event, signed)), rest))
    }
    let (&kind, fields) = body.split_first()?;
    let (signed, rest) = match kind {
        0 => statement::<Entry>(event, fields)?,
        1 => statement::<Withdrawal>(event, fields)?,
        7 => statement::<Report>(event, fields)?,
        4 | 6 => {
            let (verdict, rest) = postcard::take_from_bytes::<SignedVerdict>(fields).ok()?;
            (encode(&SignedVerdict::new(verdict.unchecked().clone()).sign(&identity(ORGANISER))), rest)
        }
        _ => return None,
    };
    Some([&[kind], &signed[..], rest].concat())
}

/// Whatever a log holds, all that is shown of it can be worked out, and its file gives the same.
pub(crate) fn assert_sound(log: &Log) {
    let copy = Log::from_bytes(&log.to_bytes()).unwrap();
    assert_eq!((copy.spreadsheet(), copy.bracket()), (log.spreadsheet(), log.bracket()));
    assert!(log.round() <= log.planned_rounds() && log.players().len() <= log.terms().plan.players.into());
    assert!(log.awards().iter().all(|award| log.player(&award.to).is_some()));
    assert!(log.spreadsheet().concat().iter().all(|cell| !cell.contains(char::is_control)));
    assert_eq!(log.advert().read().unwrap().id, log.id());
}
