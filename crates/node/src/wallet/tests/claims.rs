//! What is said of a card's odds and of a seal is no more than is true.

use crate::tests::{TestHome, cards_of, gift};
use crate::wallet::TradeStatus;

#[test]
fn a_card_is_marked_only_by_a_revision_that_changes_its_odds_or_lowers_its_run() {
    let [issuer, owner] = ["Ida", "Owner"].map(TestHome::new);
    issuer.publish("Marsh", 1, "Wet.", "print_run = 5");
    let card = owner.buy(&issuer, "Marsh")[0].to_string();
    let after = |designs, issue| {
        issuer.publish("Marsh", designs, "Dry.", issue);
        owner.import_set(&issuer, "Marsh");
        owner.wallet().card_warnings(&card).unwrap().join(" ")
    };
    let warning =
        |drift| format!("This card came from revision 1 of Marsh, with {drift} than the set shows.");
    assert_eq!(after(1, "print_run = 5"), "");
    assert_eq!(after(1, "print_run = 9"), "");
    assert!(owner.wallet().set_warnings("Marsh").unwrap().is_empty());
    assert_eq!(after(1, "print_run = 4"), warning("a higher print run"));
    assert_eq!(after(2, "print_run = 9"), warning("other odds"));
    assert_eq!(
        owner.wallet().set_warnings("Marsh").unwrap(),
        ["Packs can also be drawn from revisions 1, 2, 3 and 4, with other odds than this shows."]
    );
}

#[test]
fn only_the_taker_of_such_a_card_is_asked_to_agree() {
    let [issuer, alice, bob] = ["Ida", "Alice", "Bob"].map(TestHome::new);
    issuer.publish("Marsh", 1, "Wet.", "");
    let card = alice.buy(&issuer, "Marsh")[0];
    let trade = alice.offer(&bob, card);
    bob.learn_from(&alice);
    bob.issuer().set_trust(&issuer.key().to_string(), true).unwrap();
    let seen = bob.wallet().trade(&trade).unwrap().risks.consent;

    issuer.publish("Marsh", 1, "Wet.", "print_run = 1");
    bob.import_set(&issuer, "Marsh");
    let refusal = bob.wallet().accept(&trade, &seen).unwrap_err().to_string();
    assert!(refusal.contains("came from revision 1 of Marsh, with a higher print run"), "{refusal}");
    bob.wallet().accept(&trade, &bob.wallet().trade(&trade).unwrap().risks.consent).unwrap();
    assert!(bob.wallet().offer_risks(&gift(&alice, card)).unwrap().warnings.is_empty());
}

#[test]
fn a_partner_who_runs_the_press_is_said_to_be_able_to_undo_a_final_trade_and_can() {
    let [alice, bob, carol] = ["Alice", "Bob", "Carol"].map(TestHome::new);
    let card = cards_of(&alice.issuer().open_pack("Five Elements", None).unwrap())[0];
    let (twin, trade) = (alice.twin(), alice.offer(&bob, card));
    bob.learn_from(&alice);
    let view = || bob.wallet().trade(&trade).unwrap();
    let says_so = |lines: &[String]| lines.iter().any(|line| line.starts_with("Alice is also the issuer"));
    assert!(says_so(&view().risks.warnings));
    bob.issuer().set_trust(&alice.home().issuer_key().to_string(), true).unwrap();
    assert!(view().risks.warnings.is_empty() && says_so(&view().risks.notes));

    bob.wallet().accept(&trade, &view().risks.consent).unwrap();
    alice.learn_from(&bob);
    bob.learn_from(&alice);
    assert_eq!(view().status, TradeStatus::Final);
    assert!(view().summary.contains("Alice could still undo it"), "{}", view().summary);
    assert!(bob.wallet().audit(&card.to_string()).unwrap().finality.unwrap().contains("Alice could still"));

    twin.give(&carol, card);
    bob.learn_from(&twin);
    assert_eq!(view().status, TradeStatus::RolledBack);
}

#[test]
fn an_issuer_who_trades_is_named_and_one_who_only_seals_is_not() {
    let [issuer, alice, bob] = ["Ida", "Alice", "Bob"].map(TestHome::new);
    issuer.publish("Marsh", 1, "Wet.", "");
    let hers = cards_of(&issuer.issuer().open_pack("Marsh", None).unwrap())[0];
    let trades = [issuer.give(&bob, hers), alice.give(&bob, alice.buy(&issuer, "Marsh")[0])];
    issuer.learn_from(&bob);
    bob.learn_from(&issuer);
    let [with_issuer, between_players] = trades.map(|trade| bob.wallet().trade(&trade).unwrap().summary);
    assert!(with_issuer.contains("Ida could still undo it"), "{with_issuer}");
    assert!(between_players.ends_with("Only an issuer that cheats could undo it."), "{between_players}");
}
