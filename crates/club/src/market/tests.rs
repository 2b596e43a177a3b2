use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use ed25519_dalek::SigningKey;
use freehold_ledger::{CardId, Id, Key};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::limits::*;
use super::*;
use crate::{Caller, decode, encode};

const HUB: Key = Key([9; 32]);
const NOW: u64 = 1_800_000_000;

/// A hub that is restarted before every call.
#[derive(Default)]
struct Hub(BTreeMap<(Shelf, Vec<u8>), Vec<u8>>);

impl Hub {
    fn ask(&mut self, member: u8, call: Call, now: u64) -> Answer {
        let labels = self.0.iter().filter(|((shelf, _), _)| *shelf == Shelf::Labels);
        let mut keeper = Keeper::resume(HUB, labels.map(|((_, key), value)| (key.clone(), value.clone())));
        let (caller, call) = (Caller { key: key(member), source: [0; 32] }, decode(&encode(&call)).unwrap());
        let (changes, answer) =
            keeper.answer(caller, call, now, |shelf, key| self.0.get(&(shelf, key.to_vec())).cloned());
        for Change { shelf, key, value } in changes {
            match value {
                Some(value) => self.0.insert((shelf, key), value),
                None => self.0.remove(&(shelf, key)),
            };
        }
        answer
    }

    fn refusal(&mut self, member: u8, call: Call) -> Option<Refusal> {
        if let Answer::Refused(why) = self.ask(member, call, NOW) { Some(why) } else { None }
    }

    fn listings(&mut self, now: u64) -> Vec<SignedListing> {
        let Answer::Listings(page) = self.ask(0, Call::Browse { after: None }, now) else { panic!() };
        page
    }

    fn fetch(&mut self, member: u8, read: Option<&Letter>) -> Option<Letter> {
        let Answer::Letter(letter) = self.ask(member, Call::Fetch { read: read.map(Letter::stamp) }, NOW)
        else {
            panic!()
        };
        letter
    }
}

fn identity(member: u8) -> SigningKey {
    SigningKey::from_bytes(&[member; 32])
}

fn key(member: u8) -> Key {
    (&identity(member)).into()
}

/// Each spare is the one card of its design.
fn listing(wants: &[u8], spares: &[u8]) -> Listing {
    let likeness = |design: &u8| Likeness([*design; 32]);
    let spares = spares.iter().map(|design| (CardId([*design; 32]), likeness(design))).collect();
    Listing {
        name: "A member".into(),
        expires: NOW + LIFE,
        wants: wants.iter().map(likeness).collect(),
        spares,
    }
}

fn list(signed: SignedListing) -> Call {
    Call::List { listing: Box::new(signed), histories: vec![1, 2, 3].into() }
}

fn letter(peer: u8, trade: u8, bundle: u8) -> Letter {
    Letter { peer: key(peer), trade: Id([trade; 32]), bundle: vec![bundle].into() }
}

#[test]
fn a_listing_is_replaced_withdrawn_or_expires_and_leaves_nothing_behind() {
    let (mut hub, newer) = (Hub::default(), listing(&[2], &[]).sign(&HUB, &identity(1)));
    for signed in [listing(&[1], &[]).sign(&HUB, &identity(1)), newer.clone()] {
        assert_eq!(hub.refusal(1, list(signed)), None);
    }
    assert_eq!(hub.refusal(2, list(listing(&[], &[3]).sign(&HUB, &identity(2)))), None);
    assert_eq!(hub.refusal(2, Call::Unlist), None);
    assert_eq!(hub.listings(NOW + LIFE - 1), [newer]);
    assert!(hub.listings(NOW + LIFE).is_empty() && hub.0.is_empty());
}

#[test]
fn neither_hub_nor_member_takes_a_listing_that_is_forged_moved_stale_or_everlasting() {
    let honest = listing(&[], &[1]);
    let mut altered = honest.clone().sign(&HUB, &identity(1));
    altered.listing.name.push('!');
    let lasting = |expires| Listing { expires, ..honest.clone() }.sign(&HUB, &identity(1));
    let false_ones = [altered, honest.clone().sign(&key(5), &identity(1)), lasting(NOW), lasting(u64::MAX)];
    for signed in &false_ones {
        assert_eq!(Hub::default().refusal(1, list(signed.clone())), Some(Refusal::FalseListing));
    }
    assert_eq!(matches(&key(0), &listing(&[1], &[]), &false_ones, &HUB, NOW), []);
    assert_eq!(Hub::default().refusal(2, list(honest.sign(&HUB, &identity(1)))), Some(Refusal::FalseListing));
}

#[test]
fn matches_agree_with_a_plain_search_and_swaps_come_first() {
    let mut rng = ChaCha20Rng::seed_from_u64(1);
    let mut some = || Vec::from_iter((0..20).filter(|_| rng.random_bool(0.15)));
    let marks = Vec::from_iter((0..40).map(|_| (some(), some())));
    let all =
        Vec::from_iter((0..).zip(&marks).map(|(at, it)| listing(&it.0, &it.1).sign(&HUB, &identity(at))));
    let twice = [all.clone(), all.clone()].concat();
    for (me, (my_wants, my_spares)) in marks.iter().enumerate().take(5) {
        let found = matches(&all[me].author, &all[me].listing, &twice, &HUB, NOW);
        for (other, (wants, spares)) in marks.iter().enumerate().filter(|(other, _)| *other != me) {
            let shared = |spares: &[u8], wants: &[u8]| {
                Vec::from_iter(spares.iter().filter(|it| wants.contains(it)).map(|it| CardId([*it; 32])))
            };
            let expected =
                Match { with: &all[other], has: shared(spares, my_wants), wants: shared(my_spares, wants) };
            let times = usize::from(expected.has.len() + expected.wants.len() > 0);
            assert_eq!(found.iter().filter(|it| **it == expected).count(), times);
        }
        assert!(found.is_sorted_by_key(|it| it.has.is_empty() || it.wants.is_empty()));
    }
}

#[test]
fn a_letter_waits_for_its_member_alone_until_that_very_letter_has_been_read() {
    let mut hub = Hub::default();
    assert_eq!(hub.refusal(1, Call::Send(letter(2, 7, 0))), None);
    let first = hub.fetch(2, None).unwrap();
    assert_eq!(first, letter(1, 7, 0));
    assert_eq!(hub.fetch(3, Some(&first)), None);
    assert_eq!(hub.refusal(1, Call::Send(letter(2, 7, 1))), None);
    let second = hub.fetch(2, Some(&first)).unwrap();
    assert_eq!(second, letter(1, 7, 1));
    assert!(hub.fetch(2, Some(&second)).is_none() && hub.0.is_empty());
}

#[test]
fn whatever_is_lost_or_repeated_the_last_letter_about_each_trade_is_read() {
    for seed in 0..20 {
        let (mut rng, mut hub) = (ChaCha20Rng::seed_from_u64(seed), Hub::default());
        let (mut sent, mut read, mut last) = (BTreeMap::new(), BTreeMap::new(), None);
        for turn in 0..200 {
            if turn < 150 && rng.random_bool(0.5) {
                let (from, trade) = (rng.random_range(2..4), rng.random_range(0..4));
                assert_eq!(hub.refusal(from, Call::Send(letter(1, trade, turn))), None);
                sent.insert((key(from), Id([trade; 32])), vec![turn]);
            } else if let Some(letter) = hub.fetch(1, last.as_ref()).filter(|_| rng.random_bool(0.7)) {
                read.insert((letter.peer, letter.trade), letter.bundle.to_vec());
                last = Some(letter).filter(|_| rng.random_bool(0.9));
            }
        }
        assert_eq!(read, sent, "seed {seed}");
    }
}

#[test]
fn a_mailbox_a_bundle_and_an_address_have_their_quotas() {
    let mut hub = Hub::default();
    let taken = (0..99).filter(|&trade| hub.refusal(1, Call::Send(letter(2, trade, 0))).is_none()).count();
    assert_eq!(taken, LETTERS_BETWEEN_TWO);
    assert_eq!(hub.refusal(1, Call::Send(letter(2, 0, 1))), None, "a replacement takes no more room");
    let large = Letter { bundle: vec![0; BUNDLE_BYTES + 1].into(), ..letter(3, 0, 0) };
    assert_eq!(hub.refusal(1, Call::Send(large)), Some(Refusal::TooLarge));

    let mut keeper = Keeper::resume(HUB, []);
    let mut is_taken = |number: u32, source: u8| {
        let letter = Letter {
            peer: Key(Id::of(&number.to_be_bytes()).0),
            trade: Id([0; 32]),
            bundle: Vec::new().into(),
        };
        let caller = Caller { key: HUB, source: [source; 32] };
        matches!(keeper.answer(caller, Call::Send(letter), NOW, |_, _| None).1, Answer::Done)
    };
    assert_eq!((0..1100).filter(|&number| is_taken(number, 1)).count(), FROM_ONE_SOURCE.0);
    assert!(is_taken(2000, 2));
}

/// A letter of so many bytes from a key that has written none before, to the key numbered `to`.
fn post(keeper: &mut Keeper, source: u8, to: u32, bytes: usize, now: u64) -> Option<Refusal> {
    static SENDERS: AtomicU32 = AtomicU32::new(0);
    let numbered = |number: u32| Key(Id::of(&number.to_be_bytes()).0);
    let caller = Caller { key: numbered(SENDERS.fetch_add(1, Ordering::Relaxed)), source: [source; 32] };
    let letter = Letter { peer: numbered(to), trade: Id([0; 32]), bundle: vec![0; bytes].into() };
    let (_, answer) = keeper.answer(caller, Call::Send(letter), now, |_, _| None);
    if let Answer::Refused(why) = answer { Some(why) } else { None }
}

#[test]
fn many_senders_together_fill_one_mailbox_and_no_other_until_their_letters_expire() {
    let mut keeper = Keeper::resume(HUB, []);
    assert!((0..LETTERS_TO_ONE).all(|sender| post(&mut keeper, sender as u8, 1, 1, NOW).is_none()));
    assert_eq!(post(&mut keeper, 0, 1, 1, NOW + LIFE - 1), Some(Refusal::FullMailbox));
    assert_eq!(post(&mut keeper, 0, 2, 1, NOW + LIFE - 1), None);
    assert_eq!(post(&mut keeper, 0, 1, 1, NOW + LIFE), None);
}

/// A keeper that holds `count` letters of so many bytes each, from the address numbered 0.
fn holding(count: usize, bytes: usize) -> Keeper {
    let label = encode(&(1_u8, [0_u8; 32], bytes, NOW + LIFE, Some(Id([0; 32]))));
    let place = |number: usize| encode(&(1_u8, HUB, HUB, Id::of(&number.to_be_bytes())));
    Keeper::resume(HUB, (0..count).map(|number| (place(number), label.clone())))
}

#[test]
fn letters_fill_an_address_s_bytes_and_the_hub_s_to_the_last() {
    for (source, (_, bytes)) in [(0, FROM_ONE_SOURCE), (1, IN_ALL)] {
        let mut keeper = holding(1, bytes - BUNDLE_BYTES);
        assert_eq!(post(&mut keeper, source, 1, BUNDLE_BYTES, NOW), None);
        assert_eq!(post(&mut keeper, source, 1, 1, NOW), Some(Refusal::Full));
        assert_eq!(post(&mut keeper, 2, 1, 1, NOW).is_none(), bytes < IN_ALL.1);
    }
    let mut keeper = holding(IN_ALL.0 - 1, 1);
    assert_eq!([1, 2].map(|source| post(&mut keeper, source, 1, 1, NOW)), [None, Some(Refusal::Full)]);
}

#[test]
fn what_a_hub_has_saved_keeps_its_form() {
    let mut hub = Hub::default();
    hub.ask(1, list(listing(&[1], &[2]).sign(&HUB, &identity(1))), NOW);
    hub.ask(1, Call::Send(letter(2, 7, 0)), NOW);
    let rows = hub
        .0
        .iter()
        .map(|((shelf, key), value)| format!("{shelf:?} {} {}\n", hex::encode(key), hex::encode(value)));
    assert_eq!(String::from_iter(rows), include_str!("frozen.txt"));
}
