use freehold_ledger::sync::SyncError;
use freehold_ledger::*;
use freehold_store::{Error, SyncSession};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::story::{cases, key, sign};
use crate::support::{Home, bundle, profile};
use crate::trading::table;

/// A first message that claims agreement and yet pushes `entries`, as a rude peer would.
fn push(entries: Vec<Entry>) -> Vec<u8> {
    message(&[0], entries)
}

fn message(answers: &[u8], entries: Vec<Entry>) -> Vec<u8> {
    postcard::to_stdvec(&(1u8, [(); 0].as_slice(), answers, entries, true)).unwrap()
}

fn entries_of(home: &Home) -> Vec<Entry> {
    BundleReader::new(&home.export_all()[..]).unwrap().map(Result::unwrap).collect()
}

#[test]
fn one_sync_with_the_issuer_makes_a_trade_final_whoever_starts_it() {
    let ([issuer, ada, bob], hers, his) = table();
    let first = ada.trade(&bob, &hers[..1], &his[..1]);
    ada.sync(&issuer);
    assert_eq!(ada.status(first), Some(Status::Final));
    let second = ada.trade(&bob, &hers[1..2], &hers[..1]);
    issuer.sync(&bob);
    assert_eq!(bob.status(second), Some(Status::Final));
}

#[test]
fn a_whole_trade_can_go_by_sync_alone() {
    let [issuer, ada, bob] = ["issuer", "ada", "bob"].map(Home::new);
    let cards = ada.open_booster(&issuer);
    let offer = ada.change(|tx| tx.offer(&bob.key(), &cards[..1], &[], 1));
    ada.sync(&bob);
    bob.change(|tx| tx.answer(&offer, Reply::Accept));
    bob.sync(&ada);
    assert_eq!(bob.ask(|view| view.trade(&offer)).unwrap().replies, [Reply::Accept, Reply::Confirm]);
}

#[test]
fn records_of_no_concern_are_neither_sent_nor_kept() {
    let ([issuer, ada, bob], hers, his) = table();
    ada.trade(&bob, &hers[..1], &his[..1]);
    ada.change(|tx| tx.add_image(b"junk"));
    let bystander = Home::new("bystander");
    assert_eq!(ada.sync(&bystander).sent, 0);
    let mut session = SyncSession::accept(&bystander.store, ada.key(), &[]).unwrap();
    session.step(&bystander.store, &push(entries_of(&ada))).unwrap();
    assert_eq!(entries_of(&bystander), []);

    let mut session = SyncSession::accept(&bystander.store, ada.key(), &[issuer.key()]).unwrap();
    session.step(&bystander.store, &push(entries_of(&ada))).unwrap();
    assert_eq!(session.report().received, 6, "all but the image");
}

#[test]
fn foreign_ancestry_and_its_later_forks_are_kept() {
    let [ours, foreign, ada, copy, bob, cat, watcher] =
        ["ours", "foreign", "ada", "ada", "bob", "cat", "watcher"].map(Home::new);
    watcher.trust(ours.key());
    let (hers, his) = (ada.open_booster(&foreign), cat.open_booster(&ours));
    copy.import(&ada.export_all()).unwrap();
    let (gift, unrelated) = (ada.trade(&bob, &hers[..1], &[]), ada.trade(&bob, &hers[1..2], &[]));
    bob.import(&cat.export_all()).unwrap();
    let mixed = bob.trade(&cat, &hers[..1], &his[..1]);
    watcher.sync(&bob);
    assert_eq!((watcher.status(mixed), watcher.status(unrelated)), (Some(Status::Standing), None));

    copy.trade(&Home::new("dan"), &hers[..1], &[]);
    copy.sync(&watcher);
    assert_eq!([gift, mixed].map(|trade| watcher.status(trade)), [Some(Status::RolledBack); 2]);
    bob.send(gift, &foreign);
    watcher.sync(&foreign);
    assert_eq!(watcher.status(mixed), Some(Status::Standing));
    watcher.assert_sound();
}

#[test]
fn scattered_differences_are_found_in_few_round_trips() {
    let [author, left, right] = ["author", "left", "right"].map(Home::new);
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let records: Vec<_> = (0..5000)
        .map(|n| author.sign(Profile { time: rng.random_range(0..300), ..profile("A", n) }))
        .collect();
    for (home, skip) in [(&left, 997), (&right, 1201)] {
        home.trust(author.key());
        home.import(&bundle(
            records.iter().enumerate().filter(|(n, _)| n % skip != 1).map(|(_, record)| record),
        ))
        .unwrap();
    }
    let report = left.sync(&right);
    assert_eq!((report.received, report.sent), (5, 4));
    assert!(report.round_trips <= 4 && report.bytes < 20_000, "{report:?}");
    let report = right.sync(&left);
    assert!(report.round_trips == 1 && report.bytes < 1500, "{report:?}");
    left.assert_sound();
}

fn publish_images(issuer: &Home, count: u8, size: usize) -> Vec<Id> {
    let images: Vec<_> = (0..count).map(|n| issuer.change(|tx| tx.add_image(&vec![n; size]))).collect();
    let design = |image: &Id| Design {
        id: image.to_string(),
        name: "Art".into(),
        image: Some(*image),
        ..Design::default()
    };
    issuer.publish(|set| set.designs.extend(images.iter().map(design)));
    images
}

#[test]
fn an_interrupted_sync_keeps_what_was_whole_and_resumes() {
    let [issuer, ada] = ["issuer", "ada"].map(Home::new);
    let set = issuer.publish(|_| {});
    for n in 0..4 {
        let files = [("rules.rhai".into(), "x".repeat(1 << 20))].into();
        issuer.keep(Ruleset { time: 1, uuid: uuid::Uuid::nil(), revision: n, name: "Big".into(), files });
        issuer.change(|tx| tx.mint(&ada.request(set, "1")));
    }
    publish_images(&issuer, 3, 1 << 20);
    ada.trust(issuer.key());
    let first = ada.sync_for(&issuer, 6).unwrap();
    assert_eq!(ada.ask(|view| view.cards_of(&ada.key())).len(), 2);
    ada.assert_sound();
    assert_eq!(first.received + ada.sync(&issuer).received, 13);
    assert_eq!(ada.export_all().len(), issuer.export_all().len());
}

#[test]
fn a_peer_is_cut_off_at_its_quota_until_it_is_trusted() {
    let [issuer, peer, ada] = ["issuer", "peer", "ada"].map(Home::new);
    issuer.publish(|_| {});
    let images = publish_images(&issuer, 4, 100_000);
    peer.import(&issuer.export_all()).unwrap();
    ada.trust(issuer.key());
    let nearly_all = (64 << 20) - 150_000;
    ada.sql()
        .execute("INSERT INTO quotas VALUES (?, unixepoch() / 86400, 1, ?)", (peer.key().0, nearly_all))
        .unwrap();
    let kept = || images.iter().filter(|image| ada.ask(|view| view.image(image)).is_some()).count();
    for _ in 0..2 {
        assert!(matches!(ada.sync_for(&peer, usize::MAX), Err(Error::Quota)));
        assert_eq!(kept(), 2);
    }
    ada.trust(peer.key());
    ada.sync(&peer);
    assert_eq!(kept(), 4);
}

#[test]
fn nonsense_and_forgeries_end_a_sync_and_change_nothing() {
    let (home, signed) = (Home::new("ada"), cases()[0].sign());
    home.trust(key("S"));
    let hear =
        |message: &[u8]| SyncSession::accept(&home.store, key("A"), &[]).unwrap().step(&home.store, message);
    assert!(matches!(hear(b""), Err(Error::Sync(SyncError::Garbled))));
    assert!(matches!(hear(b"\x02future"), Err(Error::Sync(SyncError::Newer))));
    for answers in [&[][..], &[0, 0]] {
        assert!(matches!(hear(&message(answers, vec![])), Err(Error::Sync(SyncError::Garbled))));
    }
    let mut entries: Vec<_> = signed.records.iter().map(Entry::from).collect();
    let Some(Entry::Record(last)) = entries.last_mut() else { panic!() };
    last[80] ^= 1;
    assert!(matches!(hear(&push(entries)), Err(Error::Refused(Refusal::Forged(_)))));
    assert_eq!(entries_of(&home), []);

    let peer = Home::new("peer");
    peer.import(&bundle(&Vec::from_iter((0..100).map(|n| peer.sign(profile("P", n)))))).unwrap();
    let (_, honest) = SyncSession::start(&peer.store, home.key(), &[]).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for _ in 0..300 {
        let mut mangled = honest.clone();
        mangled[rng.random_range(0..honest.len())] = rng.random();
        assert!(matches!(hear(&mangled), Ok(_) | Err(Error::Sync(_))));
    }
}

#[test]
fn a_peer_that_stalls_or_floods_is_cut_off() {
    let home = Home::new("ada");
    for (entries, patience) in [(vec![], 1100), (vec![Entry::Image(vec![0; 8 << 20])], 9)] {
        let mut session = SyncSession::accept(&home.store, key("A"), &[]).unwrap();
        session.step(&home.store, &push(vec![])).unwrap();
        let message = message(&[], entries);
        let error = (0..patience).find_map(|_| session.step(&home.store, &message).err());
        assert!(matches!(error, Some(Error::Sync(SyncError::Endless))), "{error:?}");
    }
}

#[test]
fn strangers_profiles_travel_only_as_a_few_current_ones() {
    let [issuer, ada, spammer] = ["issuer", "ada", "spammer"].map(Home::new);
    let icon = Some(issuer.change(|tx| tx.add_image(b"as large as it likes")));
    let revisions = (0..50).map(|revision| spammer.sign(Profile { icon, ..profile("Spam", revision) }));
    issuer.import(&bundle(&Vec::from_iter(revisions))).unwrap();
    assert_eq!(issuer.sync(&ada).sent, 1);

    let crowd = (0..300).map(|n| sign(&n.to_string(), profile("Spam", 1)));
    issuer.import(&bundle(&Vec::from_iter(crowd))).unwrap();
    assert_eq!(issuer.sync(&ada).sent, 256);
    assert_eq!(entries_of(&ada), []);
}

#[test]
fn a_profile_and_then_its_icon_catch_up_with_trades_that_are_already_held() {
    let ([issuer, ada, bob], ..) = table();
    let icon = bob.change(|tx| tx.add_image(b"portrait"));
    bob.keep(Profile { icon: Some(icon), ..profile("Bob", 1) });
    bob.sync(&issuer);
    ada.sync(&issuer);
    assert_eq!(ada.ask(|view| view.profile(&bob.key())).unwrap().name, "Bob");
    ada.sync(&issuer);
    assert_eq!(ada.ask(|view| view.image(&icon)).unwrap(), b"portrait");
}

#[test]
fn a_long_foreign_history_is_taken_from_a_trusted_peer_only() {
    let [issuer, foreign, ada, bob, relay, watcher] =
        ["issuer", "foreign", "ada", "bob", "relay", "watcher"].map(Home::new);
    let mut cards = ada.open_booster(&issuer);
    for n in 0..3 {
        let bulk = (0..90).map(|id| Design {
            id: id.to_string(),
            name: "Long".into(),
            script: Some("x".repeat(limits::SCRIPT_BYTES)),
            ..Design::default()
        });
        let set = foreign.publish(|set| {
            set.uuid = uuid::Uuid::from_u128(n);
            set.designs.extend(bulk);
        });
        let pack = foreign.change(|tx| tx.mint(&ada.request(set, "1")));
        cards.push(CardId::in_pack(&pack, 0));
    }
    ada.import(&foreign.export_all()).unwrap();
    let mixed = ada.change(|tx| tx.offer(&bob.key(), &cards, &[], 1));
    for home in [&issuer, &relay] {
        ada.send(mixed, home);
    }
    watcher.trust(issuer.key());
    assert!(watcher.sync(&relay).is_partial);

    let newcomer = Home::new("newcomer");
    newcomer.trust(issuer.key());
    assert!(!newcomer.sync(&issuer).is_partial);
    assert_eq!([&watcher, &newcomer].map(|home| home.status(mixed)), [None, Some(Status::Open)]);
}

#[test]
fn an_issuer_still_seals_for_its_players_when_strangers_have_spent_their_share() {
    let ([issuer, ada, _], hers, _) = table();
    let cat = Home::new("cat");
    let spend = |bytes: u32| {
        let sql = "REPLACE INTO quotas VALUES (?, unixepoch() / 86400, 1, ?)";
        issuer.sql().execute(sql, (key("throwaways").0, bytes)).unwrap();
    };
    let gift = ada.trade(&cat, &hers[..1], &[]);
    spend(1 << 30);
    assert!(matches!(ada.sync_for(&issuer, usize::MAX), Err(Error::Quota)));
    spend(512 << 20);
    assert!(matches!(cat.sync_for(&issuer, usize::MAX), Err(Error::Quota)));
    ada.sync(&issuer);
    assert_eq!(ada.status(gift), Some(Status::Final));
}
