use freehold_ledger::*;
use freehold_store::{Error, Selection};

use crate::support::{Home, bundle, profile};

#[test]
fn a_request_travels_with_its_code_and_always_gets_the_same_pack() {
    let [issuer, ada] = ["issuer", "ada"].map(Home::new);
    let request = ada.request(issuer.publish(|_| {}), "booster");
    let extra = vec![Entry::Request { record: request.bytes().to_vec(), code: Some("ELM".into()) }];
    let mut file = Vec::new();
    ada.ask(|view| view.export(&Selection { extra, ..Selection::default() }, &mut file));
    let arrived = issuer.change(|tx| tx.import(&file[..], |_| {})).requests.remove(0);
    assert_eq!(arrived.code.as_deref(), Some("ELM"));
    let [first, again] = [(); 2].map(|()| issuer.export(issuer.change(|tx| tx.mint(&arrived.record))));
    assert_eq!(first, again);
    assert_eq!(ada.import(&first).unwrap().gained.len(), 3);
    assert!(matches!(ada.write(|tx| tx.mint(&request)), Err(Error::NotIssuer)));
}

#[test]
fn serials_count_up_across_revisions_until_the_run_is_sold_out() {
    let [issuer, ada] = ["issuer", "ada"].map(Home::new);
    let limited = |revision| {
        issuer.publish(|set| {
            (set.revision, set.designs[0].print_run, set.packs[0].print_run) = (revision, Some(5), Some(1))
        })
    };
    let open = |set, pack| {
        let pack = issuer.write(|tx| tx.mint(&ada.request(set, pack)))?;
        Ok(issuer
            .ask(|view| view.pack(&pack))
            .unwrap()
            .cards
            .iter()
            .map(|card| card.serial)
            .collect::<Vec<_>>())
    };
    assert_eq!(open(limited(1), "2").unwrap(), [1, 2]);
    assert_eq!(open(limited(2), "1").unwrap(), [3]);
    assert!(matches!(open(limited(3), "1"), Err(Error::PackSoldOut(_))));
    assert!(matches!(open(limited(3), "3"), Err(Error::DesignSoldOut)));
    assert_eq!(open(limited(3), "2").unwrap(), [4, 5]);
    assert_eq!(issuer.cheaters(), []);
}

#[test]
fn an_erratum_spreads_with_its_image_and_changes_no_old_pack() {
    let [issuer, ada, bob] = ["issuer", "ada", "bob"].map(Home::new);
    let cards = ada.open_booster(&issuer);
    ada.trade(&bob, &cards[..1], &[]);
    let before = bob.ask(|view| view.card(&cards[0])).unwrap();
    let image = issuer.change(|tx| tx.add_image(b"new art"));
    let erratum = issuer.publish(|set| {
        set.revision = 2;
        set.designs.reverse();
        set.designs[0].image = Some(image);
    });
    issuer.send(erratum, &ada);
    bob.sync(&ada);
    assert_eq!(bob.ask(|view| view.newest_set(&before.set)).unwrap().id, erratum);
    assert_eq!(bob.ask(|view| view.sets()).len(), 1);
    assert_eq!(bob.ask(|view| view.image(&image)).unwrap(), b"new art");
    assert_eq!(bob.ask(|view| view.audit(&cards[0])).card, before);
}

#[test]
fn equal_revisions_resolve_the_same_in_either_order() {
    let ada = Home::new("ada");
    let mut profiles =
        [profile("Old", 1), profile("Ada", 2), profile("Adah", 2)].map(|profile| ada.sign(profile));
    let shown = [(); 2].map(|()| {
        let reader = Home::new("reader");
        reader.import(&bundle(&profiles)).unwrap();
        profiles.reverse();
        let shown = reader.ask(|view| view.profile(&ada.key())).unwrap();
        assert_eq!(reader.ask(|view| view.profiles()), [(ada.key(), shown.clone())]);
        shown
    });
    assert_eq!((&shown[0], shown[0].revision), (&shown[1], 2));
}

#[test]
fn a_copied_issuer_is_exposed_alike_everywhere_and_the_proof_travels() {
    let [issuer, copy, ada, bob] = ["issuer", "issuer", "ada", "bob"].map(Home::new);
    let [set, _] = [&issuer, &copy].map(|home| home.publish(|_| {}));
    let [first, second] = [(); 2].map(|()| ada.request(set, "1"));
    issuer.change(|tx| tx.mint(&first).and_then(|_| tx.mint(&second)));
    copy.change(|tx| tx.mint(&second));
    for (reader, sources) in [(&ada, [&issuer, &copy]), (&bob, [&copy, &issuer])] {
        sources.iter().for_each(|source| drop(reader.import(&source.export_all()).unwrap()));
        assert_eq!(reader.cheaters(), [issuer.key(); 2], "a double mint and a double serial");
        reader.assert_sound();
    }
    let card = CardId::in_pack(&second.id(), 0);
    assert_eq!(ada.ask(|view| view.audit(&card)).card, bob.ask(|view| view.audit(&card)).card);
    let stranger = Home::new("stranger");
    assert_eq!(ada.send(first.id(), &stranger).cheats.len(), 1);
}

#[test]
fn an_image_made_of_a_sets_body_does_not_hide_the_set() {
    let [issuer, ada, bob] = ["issuer", "ada", "bob"].map(Home::new);
    let set = issuer.publish(|_| {});
    let record = issuer.ask(|view| view.record(&set)).unwrap();
    assert_eq!(ada.change(|tx| tx.add_image(&record.bytes()[..record.bytes().len() - 64])), set);
    issuer.send(set, &ada);
    ada.send(set, &bob);
    for home in [ada, bob] {
        assert_eq!(home.ask(|view| view.newest_set(&set)).unwrap().id, set);
    }
}

#[test]
fn a_mint_that_is_already_held_is_passed_over_without_reading_its_set() {
    let issuer = Home::new("issuer");
    let card = issuer.open_booster(&issuer)[0];
    let mint = issuer.ask(|view| view.record(&view.card(&card)?.unwrap().pack)).unwrap().verify().unwrap();
    issuer.sql().execute("UPDATE records SET bytes = x'00' WHERE kind = 'set'", []).unwrap();
    assert!(!issuer.change(|tx| tx.add(&mint)));
}

#[test]
fn naming_an_old_revision_does_not_get_round_a_print_run() {
    let [issuer, ada] = ["issuer", "ada"].map(Home::new);
    let unlimited = issuer.publish(|_| {});
    issuer.publish(|set| (set.revision, set.designs[0].print_run) = (2, Some(2)));
    let open = |pack| issuer.write(|tx| tx.mint(&ada.request(unlimited, pack)));
    open("2").unwrap();
    assert!(matches!(open("1"), Err(Error::DesignSoldOut)));
}
