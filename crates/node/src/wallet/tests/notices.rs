//! Notices are written with their causes.

use freehold_ledger::{Id, Status};

use crate::home;
use crate::tests::TestHome;
use crate::wallet::NoticeKind;

fn kinds(home: &TestHome) -> Vec<NoticeKind> {
    home.wallet().notices().unwrap().iter().map(|notice| notice.kind).collect()
}

/// A victim who holds a gift, its trade, and a home that knows of a second gift of the same card.
fn double_spend() -> (TestHome, String, TestHome) {
    let [issuer, cheat, victim, witness] = ["Ida", "Cheat", "Victim", "Witness"].map(TestHome::new);
    issuer.publish("Marsh", 3, "Wet.", "");
    let card = cheat.buy(&issuer, "Marsh")[0];
    cheat.twin().give(&witness, card);
    let trade = cheat.give(&victim, card);
    (victim, trade, witness)
}

#[test]
fn a_sync_writes_the_notice_of_a_rollback_and_reading_it_writes_nothing() {
    let (victim, trade, witness) = double_spend();
    victim.peers().syncs().connect(&witness.ticket()).unwrap();
    // With the write lock taken, a reader that wrote would wait for ever.
    let notices = victim.home().store().rehearse(|_| victim.wallet().notices()).unwrap();
    assert_eq!((notices.len(), notices[0].kind, notices[0].left.len()), (1, NoticeKind::RolledBack, 1));
    assert_eq!(notices[0].trade, Some(trade));

    victim.wallet().mark_notices_read().unwrap();
    victim.learn_from(&witness);
    assert!(victim.wallet().notices().unwrap()[0].read);
}

#[test]
fn a_notice_that_the_first_version_still_owed_is_written_once() {
    let (victim, trade, witness) = double_spend();
    let trade: Id = trade.parse().unwrap();
    let killed_after_merging = victim.home().store().write(|tx| {
        tx.import(witness.everything().as_slice(), |_| ())?;
        home::keep(tx, "reported-trades", &trade.0, &Status::Standing)
    });
    killed_after_merging.unwrap();
    let victim = victim.unlocked_again();
    assert_eq!(victim.wallet().notices().unwrap()[0].left.len(), 1);
    victim.wallet().mark_notices_read().unwrap();
    assert!(victim.unlocked_again().wallet().notices().unwrap()[0].read);
}

#[test]
fn a_card_that_my_twin_and_i_both_offered_is_reported_burnt() {
    let [issuer, me, friend, other] = ["Ida", "Me", "Friend", "Other"].map(TestHome::new);
    issuer.publish("Marsh", 3, "Wet.", "");
    let cards = me.buy(&issuer, "Marsh");
    let twin = me.twin();
    me.give(&friend, cards[1]);
    assert_eq!(kinds(&me), [], "a card that I gave away is no news");

    me.offer(&friend, cards[0]);
    twin.offer(&other, cards[0]);
    me.learn_from(&twin);
    let [notice] = &me.wallet().notices().unwrap()[..] else { panic!("not one notice") };
    assert_eq!((notice.kind, &notice.left[0].id), (NoticeKind::Burnt, &cards[0].to_string()));
    assert_eq!((notice.trade.as_ref(), notice.proofs.len()), (None, 1));
}

#[test]
fn an_erratum_is_reported_once_and_only_to_owners_of_what_it_changed() {
    let [issuer, owner, onlooker] = ["Ida", "Owner", "Onlooker"].map(TestHome::new);
    issuer.publish("Marsh", 1, "Wet.", "");
    owner.buy(&issuer, "Marsh");
    onlooker.import_set(&issuer, "Marsh");
    issuer.publish("Marsh", 2, "Wet.", "");
    let earlier = issuer.issuer().set_bundle("Marsh").unwrap();
    owner.import_set(&issuer, "Marsh");
    assert_eq!(kinds(&owner), [], "a new design changes none of their cards");

    issuer.publish("Marsh", 2, "Dry.", "");
    [&owner, &onlooker].iter().for_each(|home| home.import_set(&issuer, "Marsh"));
    onlooker.buy(&issuer, "Marsh");
    onlooker.wallet().import_bytes(&earlier).unwrap();
    assert_eq!((kinds(&owner), kinds(&onlooker)), (vec![NoticeKind::Erratum], vec![]));
    let notice = owner.wallet().notices().unwrap().remove(0);
    assert_eq!(Vec::from_iter(notice.revised.iter().map(|card| &card.face.text)), ["Dry."]);
    assert!(notice.text.starts_with("Ida has changed Card 0 in revision 3 of Marsh."), "{}", notice.text);
}
