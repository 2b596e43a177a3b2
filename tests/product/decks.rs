//! Deck lists and the collection as a spreadsheet.

use std::fs;

use serde_json::json;

use crate::harness::{World, assert_mentions, list};

#[test]
fn a_set_and_a_list_are_read_with_no_home() {
    let world = World::new();
    world.write_set("Marsh", "");
    let nobody = world.vacant("nobody");
    let fox =
        json!({ "name": "Ember Fox", "rarity": "common", "text": "Quick.", "values": { "strength": "3" } });
    assert_eq!(nobody.json(&["set", "check", "Marsh"])["cards"][0], fox);

    fs::write(
        world.path("list"),
        "4x ember fox\n2 River Oter\n#N/A\tEmber Fox\n\nSideboard\n1 Miller's Ox\n",
    )
    .unwrap();
    let read = nobody.json(&["deck", "read", "list", "--set", "Marsh"]);
    assert_eq!([&read["main"], &read["side"]], [&json!({ "Ember Fox": 4 }), &json!({ "Miller's Ox": 1 })]);
    assert_eq!([&read["skipped"][0]["line"], &read["skipped"][1]["line"]], [2, 3]);
    assert!(!nobody.folder.exists());
}

#[test]
fn an_imported_deck_says_what_it_lacks_and_survives_both_exports() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", ""), world.home("Alice"));
    fs::write(world.path("oxen.txt"), "1 Miller's Ox\nSideboard\n2 Miller's Ox\n").unwrap();
    assert_mentions(&alice.refused(&["deck", "import", "oxen.txt"]), "import its set");
    alice.open_booster(&issuer);

    assert_mentions(&alice.run(&["deck", "import", "oxen.txt"]), "You lack 2 × Miller's Ox");
    let saved = alice.json(&["deck", "export", "oxen"]);
    for file in ["again.txt", "again.cod"] {
        alice.run(&["deck", "export", "OXEN", "-o", file]);
        assert_eq!(alice.json(&["deck", "import", file, "--name", "oxen"]), saved);
    }
    assert!(fs::read_to_string(world.path("again.cod")).unwrap().contains("<cockatrice_deck"));
    alice.run(&["deck", "delete", "oxen"]);
    alice.refused(&["deck", "export", "oxen"]);
}

#[test]
fn a_starter_pack_is_a_complete_deck_at_once() {
    let alice = World::new().home("Alice");
    for _ in 0..2 {
        alice.run(&["booster", "open", "five-elements", "--starter", "wildfire"]);
    }
    let decks = alice.json(&["deck", "list"]);
    assert_eq!(list(&decks).len(), 1);
    assert_eq!([&decks[0]["name"], &decks[0]["lacking"]], [&json!("Wildfire"), &json!({})]);
}

#[test]
fn the_collection_never_runs_as_a_formula() {
    let world = World::new();
    let (issuer, alice) = (world.issuer("Marsh", ""), world.home("Alice"));
    issuer.home.run(&["profile", "--name", "=1+1"]);
    alice.open_booster(&issuer);
    alice.run(&["cards", "--csv", "cards.csv"]);

    let sheet = fs::read_to_string(world.path("cards.csv")).unwrap();
    assert_eq!(sheet.lines().filter(|row| row.contains("'=1+1")).count(), 5, "{sheet}");
}
