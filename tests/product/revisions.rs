//! An issuer that shows one revision and mints from another.

use freehold_ledger::{Contents, Record, Request};
use freehold_store::Store;
use serde_json::{Value, json};

use crate::harness::{Issuer, PASSPHRASE, World, assert_mentions, list, text};

/// Signs a second revision 1 that has no print run and only rares, and that sorts below the first, so that it is
/// never shown. Then opens two packs of it.
fn mint_from_a_hidden_revision(issuer: &Issuer) {
    let store = Store::open(&issuer.home.folder, PASSPHRASE).unwrap();
    let key = store.secrets().identity();
    let shown = store.read(|view| view.sets()).unwrap().remove(0);
    let mut set = shown.content;
    let Contents::Booster(slots) = &mut set.packs[0].contents else { panic!("no booster") };
    slots.iter_mut().for_each(|slot| slot.weights = [("rare".to_owned(), 1)].into());
    set.packs[0].print_run = None;
    let signed_at = |time| Record::sign(key, freehold_ledger::Set { time, ..set.clone() }).unwrap();
    let hidden = (0..).map(signed_at).find(|record| record.id() < shown.id).unwrap();
    store.write(|tx| tx.add(&hidden)).unwrap();
    for nonce in [[1; 16], [2; 16]] {
        let request = Request { time: 0, set: hidden.id(), pack: "booster".to_owned(), nonce };
        store.write(|tx| tx.mint(&Record::sign(key, request).unwrap())).unwrap();
    }
}

fn warnings(answer: &Value) -> String {
    Vec::from_iter(list(&answer["warnings"]).iter().map(text)).join("\n")
}

#[test]
fn cards_from_a_hidden_revision_come_with_warnings_and_name_no_cheater() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", "[issue]\nprint_run = 2\n"), world.home("Alice"));
    alice.open_booster(&issuer);
    let honest = alice.open_booster(&issuer).remove(0);
    assert_eq!(alice.json(&["set", "show", "Marsh"])["warnings"], json!([]));

    mint_from_a_hidden_revision(&issuer);
    let audit = |card: &String| issuer.home.node().wallet().audit(card).unwrap();
    let cards = issuer.home.cards();
    let rigged = cards.iter().find(|card| audit(card).history[0].text.contains("#4")).unwrap();
    let trade = issuer.home.offer(&alice, &[rigged], &[]);
    let drawn = "came from revision 1 of Marsh, with other odds and a higher print run than the set shows. \
        Its pack is number 4 of 2.";
    assert_mentions(&alice.run(&["import", "offer"]), drawn);
    assert_mentions(&warnings(&alice.json(&["trade", "show", &trade])), drawn);

    let shown = alice.run(&["set", "show", "Marsh"]);
    for words in ["more than one version of Marsh as revision 1", "other odds", "Booster #4 exists"] {
        assert_mentions(&shown, words);
    }
    let audit = alice.json(&["audit", rigged]);
    assert_mentions(&warnings(&audit), drawn);
    assert_eq!(audit["cheaters"], json!([]));
    assert_mentions(&alice.run(&["audit", rigged]), drawn);
    assert!(!warnings(&alice.json(&["audit", &honest])).contains("other odds"));

    // Neither this nor a trusted issuer's being the partner is among the warnings that need `--yes`.
    let accepted = alice.command(&["trade", "accept", &trade, "--no-file"]).output().unwrap();
    assert!(accepted.status.success());
    assert_mentions(&String::from_utf8_lossy(&accepted.stderr), drawn);
}
