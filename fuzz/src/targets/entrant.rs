//! What an organiser sends to a player of its event: a listing, or updates whose lines are signed here.

use std::time::Duration;

use freehold_club::event::entrant::{Effect, Input, Request};
use freehold_club::event::{Entrant, Listing, Log, Score, ToFollower, Update};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::events::{LOGS, ORGANISER, assert_sound, kit, line_after};
use crate::input::{assert_printable, decode_all, encode, identity, join, parts};

const LINES_IN_AN_UPDATE: usize = 4;

/// The first part says which event is followed. With no other, the rest of it is a listing.
pub(super) fn seeds() -> Vec<Vec<u8>> {
    let updates = |(nth, log): (u8, &Log)| {
        let batches = (0_u32..).step_by(LINES_IN_AN_UPDATE).zip(log.lines_from(0).chunks(LINES_IN_AN_UPDATE));
        let updates = batches.map(|(from, lines)| Update {
            after: from.checked_sub(1).and_then(|line| log.head(line)).copied(),
            lines: lines.to_vec(),
            total: from + lines.len() as u32,
            seconds_left: Some(30),
            ready: vec![true, false],
            has_granted: true,
            refusal: None,
        });
        join([vec![nth]].into_iter().chain(updates.map(|it| encode(&ToFollower::Update(Box::new(it))))))
    };
    let listing = encode(&(0_u8, Listing::new(LOGS.iter().map(Log::advert))));
    (0..).zip(&*LOGS).map(updates).chain([listing]).collect()
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let (parts, organiser) = (parts(input), (&identity(ORGANISER)).into());
    let (nth, listing) = parts[0].split_first()?;
    if parts.len() == 1 {
        let events = postcard::from_bytes::<Listing>(listing).ok()?.events(&organiser);
        assert!(events.iter().all(|event| LOGS.iter().any(|log| *log.terms() == event.terms)));
        return (!events.is_empty()).then_some(());
    }
    let messages = decode_all(&parts[1..])?;
    let mut entrant = Entrant::new(kit(0), organiser, LOGS[usize::from(*nth) % LOGS.len()].id());
    let (mut rng, mut disk, mut link) = (ChaCha20Rng::seed_from_u64(0), Vec::new(), 0);
    for (minute, message) in (0..).zip(messages) {
        let round = entrant.log().map_or(0, Log::round);
        let enter = Request::Enter { name: "Ann".into(), deck: None };
        let wishes = [enter, Request::Ready, Request::Report { round, score: Score::win(0, 3) }];
        let mut tell = |input: Input, link: &mut _| {
            let Ok(effects) = entrant.handle(input, Duration::from_secs(60 * minute), &mut rng) else {
                return;
            };
            disk.extend(effects.save.map(|save| save.bytes));
            for effect in effects.then {
                match effect {
                    Effect::Call { link: new, .. } => *link = new,
                    Effect::Attend { sitting, .. } => assert!(sitting.seats.contains(&(&identity(0)).into())),
                    _ => {}
                }
            }
        };
        wishes.map(Input::Request).into_iter().chain([Input::Tick]).for_each(|input| tell(input, &mut link));
        tell(Input::Heard { link, message: signed(message) }, &mut link);
    }
    entrant.trouble().into_iter().for_each(assert_printable);
    let log = entrant.log()?;
    assert_sound(log);
    assert_eq!(Entrant::resume(kit(0), &disk).unwrap().log()?.lines_from(0), log.lines_from(0));
    entrant.trouble().is_none().then_some(())
}

fn signed(mut message: ToFollower) -> ToFollower {
    if let ToFollower::Update(update) = &mut message {
        let mut last = update.after;
        for line in &mut update.lines {
            *line = line_after(last.as_ref(), &line.body);
            last = Some(line.head(last.as_ref()));
        }
    }
    message
}
