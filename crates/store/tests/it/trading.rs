use freehold_ledger::*;
use freehold_store::{Error, StatusChange};

use crate::support::{Home, bundle, profile};

/// An issuer, and two players with a booster each, who know of each other's cards.
pub(crate) fn table() -> ([Home; 3], Vec<CardId>, Vec<CardId>) {
    let [issuer, ada, bob] = ["issuer", "ada", "bob"].map(Home::new);
    let (hers, his) = (ada.open_booster(&issuer), bob.open_booster(&issuer));
    ada.import(&bob.export_all()).unwrap();
    bob.import(&ada.export_all()).unwrap();
    ([issuer, ada, bob], hers, his)
}

#[test]
fn a_trade_by_file_stands_and_a_seal_makes_it_final() {
    let ([issuer, ada, bob], hers, his) = table();
    ada.keep(profile("Ada", 1));
    let trade = ada.trade(&bob, &hers[..1], &his[..2]);
    assert_eq!(bob.ask(|view| view.profile(&ada.key())).unwrap().name, "Ada");
    assert_eq!(bob.ask(|view| view.my_trades())[0].replies, [Reply::Accept, Reply::Confirm]);
    assert_eq!(ada.ask(|view| view.cards_of(&ada.key())).len(), 4);
    assert_eq!(bob.ask(|view| view.exposure_of(&trade)).awaited, [issuer.key()].into());
    assert!(!bob.ask(|view| view.card(&hers[0])).unwrap().is_final);

    bob.send(trade, &issuer);
    let changes = issuer.send(trade, &bob);
    assert_eq!(
        changes.trades,
        [StatusChange { id: trade, before: Some(Status::Standing), after: Status::Final }]
    );
    assert!(bob.ask(|view| view.card(&hers[0])).unwrap().is_final);
    assert_eq!(bob.ask(|view| view.exposure_of(&trade)), Exposure::default());
}

#[test]
fn an_offer_locks_its_cards_until_it_is_answered() {
    let ([_, ada, bob], hers, _) = table();
    let offer = || ada.write(|tx| tx.offer(&bob.key(), &hers[..1], &[], 1));
    let first = offer().unwrap();
    assert_eq!(ada.ask(|view| view.card(&hers[0])).unwrap().locked_by, Some(first));
    assert!(matches!(offer(), Err(Error::Locked { offer, .. }) if offer == first));
    ada.change(|tx| tx.answer(&first, Reply::Withdraw));
    let second = offer().unwrap();
    ada.send(second, &bob);
    bob.change(|tx| tx.answer(&second, Reply::Decline));
    bob.send(second, &ada);
    ada.trade(&bob, &hers[..1], &[]);
    assert_eq!((bob.owner(hers[0]), bob.cheaters()), (Some(bob.key()), vec![]));
}

#[test]
fn the_store_signs_nothing_that_would_fork_or_fall() {
    let ([issuer, ada, bob], hers, his) = table();
    assert!(matches!(ada.write(|tx| tx.offer(&bob.key(), &his[..1], &[], 1)), Err(Error::NotYourCard(_))));
    assert!(matches!(
        ada.write(|tx| tx.offer(&issuer.key(), &[], &his[..1], 1)),
        Err(Error::NotTheirCard(_))
    ));

    let [first, second, third] =
        [0, 1, 2].map(|card| ada.change(|tx| tx.offer(&bob.key(), &hers[card..=card], &his[..1], 1)));
    ada.change(|tx| tx.answer(&third, Reply::Withdraw));
    bob.import(&ada.export_all()).unwrap();
    let answer = |home: &Home, offer, reply| home.write(|tx| tx.answer(&offer, reply));
    assert!(matches!(answer(&bob, third, Reply::Accept), Err(Error::Answered("withdrawn"))));
    assert!(matches!(answer(&ada, first, Reply::Accept), Err(Error::NotYourAnswer(_))));
    assert!(matches!(answer(&ada, first, Reply::Confirm), Err(Error::NotAccepted)));
    answer(&bob, first, Reply::Accept).unwrap();
    answer(&bob, first, Reply::Accept).unwrap();
    assert!(matches!(answer(&bob, first, Reply::Decline), Err(Error::Answered("accepted"))));
    assert!(
        matches!(answer(&bob, second, Reply::Accept), Err(Error::SlotTaken { offer, .. }) if offer == first)
    );
    bob.send(first, &ada);
    assert!(matches!(answer(&ada, first, Reply::Withdraw), Err(Error::Answered("accepted"))));

    let spent = Transfer { card: hers[0], sender: ada.key(), follows: first };
    let stale = ada.keep(Offer { time: 2, partner: bob.key(), transfers: vec![spent] });
    ada.send(stale, &bob);
    assert!(matches!(answer(&bob, stale, Reply::Accept), Err(Error::WouldFall(_))));
    assert_eq!(bob.cheaters(), []);
}

#[test]
fn a_withdrawal_that_crosses_an_acceptance_is_never_confirmed() {
    let ([_, ada, bob], hers, _) = table();
    let offer = ada.change(|tx| tx.offer(&bob.key(), &hers[..1], &[], 1));
    ada.send(offer, &bob);
    bob.change(|tx| tx.answer(&offer, Reply::Accept));
    ada.change(|tx| tx.answer(&offer, Reply::Withdraw));
    assert_eq!(bob.send(offer, &ada).lost, [hers[0]]);
    assert_eq!(ada.ask(|view| view.trade(&offer)).unwrap().replies, [Reply::Accept, Reply::Withdraw]);
    assert_eq!(ada.cheaters(), []);
}

#[test]
fn a_double_spend_is_reported_to_its_victim_and_a_late_seal_revives_the_trade() {
    let ([issuer, ada, bob], hers, his) = table();
    let [copy, cat] = ["ada", "cat"].map(Home::new);
    copy.import(&ada.export_all()).unwrap();
    let honest = ada.trade(&bob, &hers[..1], &his[..1]);
    bob.send(honest, &issuer);
    let second = copy.trade(&cat, &hers[..1], &[]);

    let changes = cat.send(second, &bob);
    assert_eq!(
        changes.trades,
        [StatusChange { id: honest, before: Some(Status::Standing), after: Status::RolledBack }]
    );
    assert_eq!((changes.lost, changes.gained), (vec![hers[0]], vec![his[0]]));
    let cheat =
        Cheat { who: ada.key(), offence: Offence::DoubleSpend { card: hers[0], offers: [honest, second] } };
    assert_eq!(changes.cheats, [cheat]);
    assert_eq!(bob.ask(|view| view.why_fallen(&honest)).unwrap().cause, Cause::Fork(cheat));
    assert_eq!(bob.owner(hers[0]), None);

    let changes = issuer.send(honest, &bob);
    assert_eq!((changes.gained, changes.lost, changes.cheats), (vec![hers[0]], vec![his[0]], vec![]));
    cat.send(second, &issuer);
    assert_eq!(
        (issuer.status(honest), issuer.status(second)),
        (Some(Status::Final), Some(Status::RolledBack))
    );
    assert_eq!(issuer.cheaters(), [ada.key()]);
}

#[test]
fn a_bad_bundle_changes_nothing_even_if_its_error_is_ignored() {
    let ([_, ada, bob], hers, his) = table();
    ada.trade(&bob, &hers[..1], &his[..1]);
    let file = ada.export_all();
    let entries: Vec<_> = BundleReader::new(&file[..]).unwrap().map(Result::unwrap).collect();
    let mut forged = entries.clone();
    let Some(Entry::Record(last)) = forged.last_mut() else { panic!() };
    last[80] ^= 1;

    let reader = Home::new("reader");
    let refusal = |file: &[u8]| match reader.import(file) {
        Err(Error::Refused(refusal)) => refusal,
        other => panic!("{other:?}"),
    };
    assert_eq!(refusal(&file[..file.len() - 1]), Refusal::Damaged);
    assert!(matches!(refusal(&bundle(forged)), Refusal::Forged(_)));
    assert!(matches!(refusal(&bundle(entries.into_iter().skip(1))), Refusal::Missing(_)));
    let careless = reader.write(|tx| Ok(tx.import(&file[..file.len() - 1], |_| {}).is_ok()));
    assert!(matches!(careless, Err(Error::Abandoned)));
    assert_eq!(reader.export_all(), bundle(Vec::<Entry>::new()));

    assert_eq!(reader.change(|tx| tx.import(&file[..], |_| {})).added, 6);
    assert_eq!(reader.change(|tx| tx.import(&file[..], |_| {})).added, 0);
}

#[test]
fn cards_and_trades_are_found_by_prefix() {
    let ([_, ada, bob], hers, _) = table();
    let trade = ada.trade(&bob, &hers[..1], &[]);
    for digits in [5, 16, 17, 64] {
        let (card, offer) = (&hers[0].to_string()[..digits], &trade.to_string().to_uppercase()[..digits]);
        assert_eq!(ada.ask(|view| view.cards_with_prefix(card))[0].id, hers[0]);
        assert_eq!(ada.ask(|view| view.trades_with_prefix(offer))[0].id, trade);
    }
    for junk in ["", "Yew", "%", "é", &"a".repeat(65)] {
        assert_eq!(
            ada.ask(|view| Ok((view.cards_with_prefix(junk)?, view.trades_with_prefix(junk)?))),
            (vec![], vec![])
        );
    }
}

#[test]
fn an_icon_that_names_an_offer_does_not_spoil_exports_or_audits() {
    let ([_, ada, bob], hers, his) = table();
    let unrelated = bob.trade(&ada, &his[..1], &[]);
    ada.keep(Profile { icon: Some(unrelated), ..profile("Ada", 1) });
    let gift = ada.trade(&bob, &hers[..1], &[]);
    let cat = Home::new("cat");
    bob.send(gift, &cat);
    assert_eq!((cat.status(gift), cat.status(unrelated)), (Some(Status::Standing), None));
    assert_eq!(bob.ask(|view| view.audit(&hers[0])).card.owner, Some(bob.key()));
}
