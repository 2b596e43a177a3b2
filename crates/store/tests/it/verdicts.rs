use freehold_ledger::*;
use freehold_store::{Error, Selection};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::story::{Signed, Story, cases, key, random_histories};
use crate::support::{Home, bundle};

fn assert_verdicts(story: &Story, signed: &Signed, home: &Home) {
    home.ask(|view| {
        story.assert_verdicts(signed, view, |card| view.card(card).unwrap().unwrap().owner, home.cheaters());
        Ok(())
    });
}

/// Offers the records in a random order, each in a transaction of its own, until all have been taken.
fn one_at_a_time(signed: &Signed, rng: &mut ChaCha8Rng) -> Home {
    let (home, mut left) = (Home::new("reader"), signed.records.clone());
    while !left.is_empty() {
        left.shuffle(rng);
        left.retain(|record| match home.write(|tx| tx.add(record)) {
            Err(Error::Refused(Refusal::Missing(_) | Refusal::StillOpen(_))) => true,
            added => added.map(|_| false).unwrap(),
        });
    }
    home
}

#[test]
fn every_case_comes_out_in_any_order() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for story in cases() {
        let mut signed = story.sign();
        for _ in 0..3 {
            assert_verdicts(&story, &signed, &one_at_a_time(&signed, &mut rng));
            signed.records.shuffle(&mut rng);
            let home = Home::new("reader");
            home.import(&bundle(&signed.records)).unwrap();
            assert_verdicts(&story, &signed, &home);
        }
    }
}

#[test]
fn stored_verdicts_agree_with_the_model_and_with_fresh_ones() {
    let (mut rng, stories) = (ChaCha8Rng::seed_from_u64(2), random_histories());
    for story in stories.iter().step_by(4) {
        let signed = story.sign();
        let home = one_at_a_time(&signed, &mut rng);
        assert_verdicts(story, &signed, &home);
        home.assert_sound();
        let audit = home.ask(|view| view.audit(&signed.cards["a"]));
        for (trade, fall) in audit.history.iter().zip(&audit.falls) {
            assert_eq!(fall.is_some(), trade.status == Status::RolledBack);
        }
    }
}

#[test]
fn an_export_of_one_card_convinces_a_stranger() {
    for story in cases() {
        let (signed, home, stranger) = (story.sign(), Home::new("holder"), Home::new("stranger"));
        home.import(&bundle(&signed.records)).unwrap();
        let (card, mut file) = (signed.cards["a"], Vec::new());
        home.ask(|view| view.export(&Selection { cards: vec![card], ..Selection::default() }, &mut file));
        stranger.import(&file).unwrap();
        assert_eq!(
            stranger.ask(|view| view.card(&card)),
            home.ask(|view| view.card(&card)),
            "{}",
            story.name
        );
    }
}

/// Each side hears a different part of every story, as in a partition, and then they meet.
#[test]
fn two_halves_of_a_story_merge_into_the_whole() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for story in random_histories().iter().skip(1).step_by(5) {
        let (signed, homes) = (story.sign(), [Home::new("left"), Home::new("right")]);
        for record in &signed.records {
            let mut order = [&homes[0], &homes[1]];
            order.shuffle(&mut rng);
            if order.iter().all(|home| home.write(|tx| tx.add(record)).is_err()) {
                order[0].import(&order[1].export_all()).unwrap();
                order[0].change(|tx| tx.add(record));
            }
        }
        homes.iter().for_each(|home| ["S", "T"].into_iter().for_each(|issuer| home.trust(key(issuer))));
        homes[0].sync(&homes[1]);
        homes.iter().for_each(|home| assert_verdicts(story, &signed, home));
        assert_eq!(homes[1].sync(&homes[0]).round_trips, 1);
    }
}

#[test]
fn check_and_audit_notice_tampering() {
    let signed = cases()[0].sign();
    for tampering in [
        "UPDATE cards SET owner = zeroblob(32)",
        "UPDATE cards SET design = 'yew'",
        "DELETE FROM endorsements WHERE offer = (SELECT min(offer) FROM endorsements)",
        "UPDATE endorsements SET bytes = unhex(substr(hex(bytes), 1, length(bytes) * 2 - 16) || '0000000000000000')",
        "UPDATE nodes SET node = x'00'",
        "UPDATE sync_buckets SET count = count + 1",
    ] {
        let home = Home::new("reader");
        home.import(&bundle(&signed.records)).unwrap();
        home.sql().execute_batch(tampering).unwrap();
        assert!(matches!(home.check(|_, _| {}), Err(Error::Damaged(_))), "{tampering}");
        let audit = home.read(|view| view.audit(&signed.cards["a"]));
        assert!(tampering.contains("sync") || matches!(audit, Err(Error::Damaged(_))), "{tampering}");
    }
}
