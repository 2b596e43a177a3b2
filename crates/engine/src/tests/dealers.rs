//! The default dealer, worked out from the game.

use freehold_dealer::Kind;

use super::Folder;
use crate::Ruleset;

#[test]
fn gm_is_the_default_of_the_built_in_games_that_it_sets_up_lightly() {
    let default = |name| Folder::named(name).rules.dealers(2)[0];
    assert_eq!(["five-elements", "veiled-duel"].map(default), [Kind::Gm; 2]);
    assert_eq!(["hearsay", "mau-mau"].map(default), [Kind::Elgamal; 2]);
    assert_eq!(Folder::named("hearsay").rules.dealers(2), [Kind::Elgamal, Kind::Gm]);
}

fn default_with_decks(cards: u16, setup: &str) -> Kind {
    let manifest = format!(
        r#"name = "Test"
        seats = [2, 2]
        needs = ["shuffle", "shuffle_hidden"]
        zones = [{{ name = "deck", each_seat = true, sees = "nobody", shape = "stack" }}]
        deck = {{ min = {cards}, max = {cards} }}"#
    );
    let script = format!(
        r#"fn setup() {{
            for seat in seats() {{ let pile = zone("deck", seat); create(pile, deck(seat)); {setup} }}
            give_turn(0);
        }}
        fn actions(seat) {{ [action("Win").then(|seat| finish(seat))] }}"#
    );
    let files = [("rules.toml".into(), manifest), ("game.rhai".into(), script)];
    Ruleset::from_files(files.into()).unwrap().dealers(2)[0]
}

#[test]
fn the_default_follows_what_the_script_shuffles() {
    assert_eq!(default_with_decks(8, "shuffle(pile);"), Kind::Gm);
    assert_eq!(default_with_decks(8, "shuffle(pile); shuffle(pile); shuffle(pile);"), Kind::Elgamal);
    assert_eq!(default_with_decks(40, "shuffle(pile);"), Kind::Elgamal);
    assert_eq!(default_with_decks(40, ""), Kind::Gm);
}

#[test]
fn a_script_that_needs_real_cards_is_taken_to_shuffle_each_deck() {
    let setup = "game.cost = deck(seat)[0].cost * 2; shuffle(pile);";
    assert_eq!([8, 40].map(|cards| default_with_decks(cards, setup)), [Kind::Gm, Kind::Elgamal]);
}
