//! The market and gifts, between real processes that are never online together.

use serde_json::{Value, json};

use crate::harness::{Home, World, assert_mentions, list, text};
use crate::online_harness::eventually;

pub(crate) fn market(member: &Home, hub: &str, arguments: &[&str]) -> Value {
    member.json(&[&["market"], arguments, &["--via", hub]].concat())
}

#[test]
fn members_find_each_other_and_trade_cards_of_their_own_presses_through_a_hub_that_restarts() {
    let world = World::new();
    let [club, ann, ben, cat] = ["Club", "Ann", "Ben", "Cat"].map(|name| world.home(name));
    let first_card = |home: &Home, set: &str| {
        let card = home.node().issuer().open_pack(set, None).unwrap().cards.remove(0).card;
        (card.id, card.face.name)
    };
    let ((anns, anns_name), (bens, bens_name)) =
        (first_card(&ann, "five-elements"), first_card(&ben, "hearsay"));
    let (server, hub) = club.serve(&["--hub"]);
    let listed = market(&ann, &hub, &["list", "--want", &bens_name.to_uppercase(), "--spare", &anns]);
    assert_eq!(listed, json!({ "wants": [bens_name], "spares": [anns] }));
    market(&ben, &hub, &["list", "--want", &anns_name, "--spare", &bens]);
    assert_mentions(&cat.refused(&["market", "list", "--want", "Nonesuch", "--via", &hub]), "Nonesuch");
    assert_eq!(market(&cat, &hub, &["matches"]), json!([]));
    let found = json!([{ "key": ben.key, "name": "Ben", "has": [bens], "wants": [anns] }]);
    assert_eq!(market(&ann, &hub, &["matches"]), found);
    let trade =
        text(&market(&ann, &hub, &["offer", "--to", &ben.key, "--give", &anns, "--want", &bens])["trade"]);

    drop(server);
    let (_server, hub) = club.serve(&["--hub"]);
    assert_eq!(market(&cat, &hub, &["visit"]), json!([]));
    assert_eq!(market(&ben, &hub, &["visit"])[0]["id"], trade);
    ben.run(&["trade", "accept", &trade, "--no-file", "--yes"]);
    let heard = [&ben, &ann, &ben, &ann, &ben].map(|member| list(&market(member, &hub, &["visit"])).len());
    assert_eq!((heard[0], heard[1], heard[4]), (0, 1, 0));
    assert_eq!([&ann, &ben].map(|member| member.status(&trade)), ["final"; 2]);
    assert!(ann.cards().contains(&bens) && ben.cards().contains(&anns));
    assert_eq!(market(&ann, &hub, &["matches"]), json!([]));
    assert_eq!(club.status(&trade), "unknown", "a hub only holds the letters");
}

#[test]
fn gifts_reach_their_players_by_themselves_once_and_a_code_can_be_worth_several_packs() {
    let world = World::new();
    let club = world.issuer("Marsh", "[issue]\nredeem_codes = true\n").home;
    let [ann, ben, cat] = ["Ann", "Ben", "Cat"].map(|name| world.home(name));
    let (_server, hub) = club.serve(&["--hub"]);
    let (_anns, _) = ann.serve(&["--via", &hub]);
    let granted = club.json(&["issuer", "grant", "Marsh", "--count", "2", "--to", &ann.key, &ben.key]);
    assert_eq!((list(&granted).len(), &granted[0]["what"]), (2, &json!("2 boosters of Marsh")));
    eventually(|| ann.cards().len() == 10);
    for _ in 0..2 {
        ben.run(&["sync", &hub]);
        assert_eq!(ben.cards().len(), 10);
    }
    assert_eq!(list(&ben.json(&["gifts"])["cards"]).len(), 10);
    assert_eq!(cat.json(&["gifts", "--from", &hub])["cards"], json!([]));

    let code = text(&club.json(&["issuer", "codes", "Marsh", "--packs", "3"])["codes"][0]);
    let redeem = ["booster", "open", "Marsh", "--from", &hub, "--code", &code];
    assert_eq!(list(&cat.json(&redeem)["cards"]).len(), 15);
    for home in [&cat, &ben] {
        assert_mentions(&home.refused(&redeem), "has been used");
    }

    club.run(&["issuer", "grant", "T", "--card", "River Otter", "--to", &cat.key]);
    assert_eq!(club.json(&["set", "show", "T"])["name"], "Marsh", "its prizes share the edition");
}
