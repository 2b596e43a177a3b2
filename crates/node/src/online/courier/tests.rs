//! Connected homes pass news on, with nobody asking for a sync.

use freehold_ledger::CardId;

use crate::tests::{TestHome, cards_of, eventually};
use crate::wallet::{NoticeKind, TradeStatus};

/// Connects without a sync.
fn greet(caller: &TestHome, other: &TestHome) {
    caller.peers().talk().say(Some(other.ticket()), "Hello").unwrap();
}

fn await_status(home: &TestHome, trade: &str, status: TradeStatus) {
    eventually(|| home.wallet().trade(trade).ok().filter(|trade| trade.status == status));
}

/// An issuer, a player with one of its cards, and two others.
fn market() -> ([TestHome; 4], CardId) {
    let homes = ["Ida", "Alice", "Bob", "Carol"].map(TestHome::new);
    homes[0].publish("Marsh", 1, "Wet.", "");
    let card = homes[1].buy(&homes[0], "Marsh")[0];
    (homes, card)
}

#[test]
fn a_trade_becomes_final_for_both_parties_when_one_is_connected_to_the_issuer() {
    let ([issuer, alice, bob, _], card) = market();
    greet(&alice, &issuer);
    greet(&alice, &bob);
    let trade = alice.offer(&bob, card);
    await_status(&bob, &trade, TradeStatus::Open);
    bob.wallet().accept(&trade, &bob.wallet().trade(&trade).unwrap().risks.consent).unwrap();
    [&alice, &bob].iter().for_each(|party| await_status(party, &trade, TradeStatus::Final));
}

#[test]
fn a_trade_made_earlier_is_sealed_on_meeting_the_player_whose_press_it_awaits() {
    let [owner, alice, bob] = ["Owner", "Alice", "Bob"].map(TestHome::new);
    let card = cards_of(&owner.issuer().open_pack("Five Elements", None).unwrap())[0];
    owner.give(&alice, card);
    let trade = alice.give(&bob, card);
    assert_eq!(bob.wallet().trade(&trade).unwrap().status, TradeStatus::Standing);
    greet(&owner, &bob);
    await_status(&bob, &trade, TradeStatus::Final);
}

#[test]
fn an_issuer_sends_the_seal_that_a_file_earned_to_the_parties_alone() {
    let ([issuer, alice, bob, carol], card) = market();
    let trade = alice.offer(&bob, card);
    bob.learn_from(&alice);
    greet(&alice, &issuer);
    let before = issuer.generation();
    bob.wallet().accept(&trade, &bob.wallet().trade(&trade).unwrap().risks.consent).unwrap();
    issuer.learn_from(&bob);
    await_status(&alice, &trade, TradeStatus::Final);

    let has_news = |home: &TestHome, since| {
        issuer.home().store().read(|view| view.has_news_for(&home.key(), since)).unwrap()
    };
    assert_eq!([&alice, &bob, &carol].map(|home| has_news(home, before)), [true, true, false]);

    // Once both have every record, a sync is no news, and so calls for no other.
    alice.peers().syncs().connect(&issuer.key().to_string()).unwrap();
    let settled = issuer.generation();
    alice.peers().syncs().connect(&issuer.key().to_string()).unwrap();
    assert!(!has_news(&alice, settled));
}

#[test]
fn an_erratum_reaches_a_follower_and_goes_on_to_a_holder_beyond() {
    let ([issuer, alice, bob, _], _) = market();
    bob.learn_from(&alice);
    bob.peers().syncs().connect(&issuer.ticket()).unwrap();
    greet(&bob, &alice);
    issuer.publish("Marsh", 1, "Dry.", "");
    let notice = eventually(|| alice.wallet().notices().unwrap().pop());
    assert_eq!(notice.kind, NoticeKind::Erratum);
}
