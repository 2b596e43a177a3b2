//! A designer's own cards at a table: their pictures, their scripts and their revisions.

use std::fs;

use freehold_ledger::Id;

use super::*;
use crate::designer::{Template, new_game};
use crate::matches::{GameOrigin, ScriptedCard};
use crate::tests::picture;

/// The template's game, with a picture for each card and one script that the tests revise.
struct Designer(TestHome);

impl Designer {
    fn new() -> Self {
        let designer = Self(TestHome::new("Designer"));
        new_game(&designer.0.path("game"), Template::Simple).unwrap();
        let manifest = "name = 'Climbers'\nedition = 'C'\n[[booster.slots]]\ncount = 1\nweights = { common = 1 }\n\
                        [[starters]]\nname = 'Low'\ncards = { C0 = 2, C1 = 2, C2 = 2 }\n\
                        [[starters]]\nname = 'High'\ncards = { C3 = 2, C4 = 2, C5 = 2 }";
        fs::write(designer.0.path("game/set.toml"), manifest).unwrap();
        designer.publish("");
        designer
    }

    fn publish(&self, script: &str) {
        let mut sheet = "name,rarity,home,might,image,script\n".to_owned();
        for card in 0..6 {
            fs::write(self.0.path(&format!("game/{card}.png")), picture(card)).unwrap();
            sheet += &format!(
                "C{card},common,wood,{card},{card}.png,\"{}\"\n",
                if card == 5 { script } else { "" }
            );
        }
        fs::write(self.0.path("game/cards.csv"), sheet).unwrap();
        self.0.issuer().publish(&self.0.path("game")).unwrap();
    }

    fn customer(&self, name: &str, starter: &str) -> Party {
        let party = Party::new(name);
        party.node.import_set(&self.0, "Climbers");
        let request = party.node.wallet().pack_request("Climbers", Some(starter), None).unwrap();
        party
            .node
            .wallet()
            .import_bytes(&self.0.issuer().answer_peer(party.node.key(), &request).unwrap())
            .unwrap();
        party
    }
}

const SCRIPT: &str = "fn bonus(card, rival) { 1 }";
const WILLING: SeatPlan = SeatPlan { accepts_rules: true, ..PERSON };

fn game_of(party: &Party) -> String {
    party.node.games().list().unwrap().pop().unwrap().id
}

fn hosting_its_game(party: Party) -> Party {
    let game = game_of(&party);
    party.hosting(&game, PERSON)
}

fn question(party: &Party) -> (String, Vec<ScriptedCard>) {
    match party.until(|view| matches!(view.stage, MatchStage::Reviewing { .. })).stage {
        MatchStage::Reviewing { question, scripts, .. } => (question, scripts),
        _ => unreachable!(),
    }
}

#[test]
fn pictures_come_after_the_match_has_begun_and_only_those_of_its_cards() {
    let (first, second) = (Designer::new(), Designer::new());
    for card in 0..6 {
        fs::write(second.0.path(&format!("game/{card}.png")), picture(100 + card)).unwrap();
    }
    second.0.issuer().publish(&second.0.path("game")).unwrap();
    let host = hosting_its_game(first.customer("Host", "Low"));
    let guest = second.customer("Guest", "High").seated(&host, WILLING);
    for party in [&host, &guest] {
        party.tables().consent(&party.table, &question(party).0).unwrap();
    }
    for party in [&host, &guest] {
        let view = party.until(|view| view.play.as_ref().is_some_and(|play| play.pictures_awaited == 0));
        assert!(view.play.unwrap().faces.iter().all(|face| face.image.is_some()));
    }
    let holds = |number| host.node.wallet().picture(&Id::of(&picture(number))).unwrap().is_some();
    assert_eq!([100, 102, 103, 105].map(holds), [false, false, true, true]);
}

#[test]
fn a_revision_that_an_opponent_brings_runs_no_script_unasked_and_is_not_kept_if_refused() {
    let designer = Designer::new();
    let host = hosting_its_game(designer.customer("Host", "Low"));
    let guest = designer.customer("Guest", "High");
    designer.publish(SCRIPT);
    guest.node.import_set(&designer.0, "Climbers");
    let before = host.node.generation();
    let guest = guest.seated(&host, WILLING);
    let (_, scripts) = question(&host);
    assert_eq!(
        Vec::from_iter(scripts.iter().map(|card| (&*card.name, &*card.issuer.name))),
        [("C5", "Designer")]
    );
    host.tables().leave_match(&host.table).unwrap();
    guest.until(|view| matches!(view.stage, MatchStage::Closed { .. }));
    assert_eq!(host.node.generation(), before);

    let host = hosting_its_game(host);
    let guest = guest.seated(&host, PERSON);
    for party in [&host, &guest] {
        party.tables().consent(&party.table, &question(party).0).unwrap();
    }
    guest.until(|view| view.play.is_some());
    wait_for(|| (host.node.generation() > before).then_some(()).ok_or_else(String::new));

    let host = hosting_its_game(host);
    let _guest = guest.seated(&host, WILLING);
    host.until(|view| {
        view.play.is_some() || matches!(view.stage, MatchStage::Preparing { ref awaited } if awaited == &[1])
    });
}

#[test]
fn a_published_game_needs_consent_once_unless_its_publisher_is_trusted() {
    let designer = Designer::new();
    let host = hosting_its_game(designer.customer("Host", "Low"));
    let guest = designer.customer("Guest", "High").visiting(&host);
    assert!(guest.tables().sit_down(&guest.table, PERSON).is_err());
    guest.tables().sit_down(&guest.table, WILLING).unwrap();
    let needs_consent = |party: &Party| party.node.games().list().unwrap().pop().unwrap().needs_consent;
    assert!(needs_consent(&host) && !needs_consent(&guest));
    host.node.issuer().set_trust(&designer.0.key().to_string(), true).unwrap();
    assert!(!needs_consent(&host));
}

#[test]
fn a_guest_is_told_whether_the_hosts_revision_is_older_or_newer() {
    let designer = Designer::new();
    let (old, both) = (hosting_its_game(designer.customer("Old", "Low")), designer.customer("Both", "Low"));
    designer.publish(SCRIPT);
    both.node.import_set(&designer.0, "Climbers");
    let both = both.visiting(&old);
    let origin = both.until(|_| true).game.origin;
    assert!(
        matches!(&origin, GameOrigin::Superseded { revision: 1, newest_revision: 2, newest, .. } if *newest == game_of(&both)),
        "{origin:?}"
    );
    let origin = old.visiting(&hosting_its_game(both)).until(|_| true).game.origin;
    assert!(matches!(origin, GameOrigin::Published { revision: 2, is_new: true, .. }), "{origin:?}");
}

#[test]
fn a_card_that_was_sold_since_a_backup_is_caught_by_asking_its_issuer() {
    let designer = Designer::new();
    let (host, seller) = (designer.customer("Host", "Low"), designer.customer("Seller", "High"));
    let restored = Party { node: seller.node.twin(), table: String::new() };
    let buyer = TestHome::new("Buyer");
    seller.node.give(&buyer, seller.node.wallet().my_cards().unwrap()[0].card);
    designer.0.learn_from(&seller.node);
    host.node.peers().directory().save_contact(&designer.0.ticket(), Some("Designer".into())).unwrap();

    let host = hosting_its_game(host);
    let _restored = restored.seated(&host, WILLING);
    host.until(|view| matches!(&view.stage, MatchStage::Closed { reason } if reason.starts_with("Seller does not own")));
}
