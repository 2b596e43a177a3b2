//! A call that signs holds the player to what they saw, and to nothing else.

use serde_json::json;

use crate::error::WalletError;
use crate::home::ProfileChange;
use crate::tests::{TestHome, gift};
use crate::wallet::TradeStatus;
use crate::{Error, Remedy};

#[test]
fn consent_to_one_offer_signs_no_other() {
    let [issuer, alice, bob] = ["Ida", "Alice", "Bob"].map(TestHome::new);
    issuer.publish("Marsh", 3, "Wet.", "");
    let cards = alice.buy(&issuer, "Marsh");
    let seen = alice.wallet().offer_risks(&gift(&bob, cards[0])).unwrap().consent;
    for other in [gift(&bob, cards[1]), gift(&issuer, cards[0])] {
        assert!(matches!(alice.wallet().offer(&other, &seen), Err(Error::Wallet(WalletError::OfferChanged))));
    }
    assert!(alice.wallet().my_trades().unwrap().is_empty());

    let [first, second] = [0, 1].map(|card| alice.offer(&bob, cards[card]));
    bob.learn_from(&alice);
    let seen = bob.wallet().trade(&first).unwrap().risks.consent;
    assert!(matches!(bob.wallet().accept(&second, &seen), Err(Error::Wallet(WalletError::OfferChanged))));
}

#[test]
fn a_risk_that_arose_since_is_refused_and_a_change_of_name_is_not() {
    let [issuer, alice, bob] = ["Ida", "Alice", "Bob"].map(TestHome::new);
    issuer.publish("Marsh", 3, "Wet.", "");
    let cards = alice.buy(&issuer, "Marsh");
    let (twin, trade) = (alice.twin(), alice.offer(&bob, cards[0]));
    bob.learn_from(&alice);
    let seen = bob.wallet().trade(&trade).unwrap().risks.consent;

    twin.offer(&issuer, cards[1]);
    alice.offer(&bob, cards[1]);
    [&twin, &alice].iter().for_each(|cheat| bob.learn_from(cheat));
    let refusal = bob.wallet().accept(&trade, &seen).unwrap_err();
    assert_eq!(refusal.remedy(), Some(Remedy::Consent));
    assert_eq!(refusal.to_string(), "Alice has cheated before, and could undo this trade.");

    // The window gets its consent as JSON, and hands it back so.
    let seen = bob.call("trade", json!({ "trade": trade })).unwrap()["risks"]["consent"].take();
    issuer
        .home()
        .change_profile(&ProfileChange { name: Some("Ada".into()), ..ProfileChange::default() })
        .unwrap();
    bob.learn_from(&issuer);
    bob.call("accept", json!({ "trade": trade, "consent": seen })).unwrap();
    assert_eq!(bob.wallet().trade(&trade).unwrap().status, TradeStatus::Standing);
}
