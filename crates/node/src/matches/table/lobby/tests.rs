//! Guests and hosts whose programs have been changed to cheat, on loopback.

use serde_bytes::ByteBuf;
use tempfile::TempDir;

use super::*;
use crate::Node;
use crate::matches::table::{Stage, Table};
use crate::matches::tests::until;
use crate::matches::wire::{Greeting, Hello};
use crate::matches::{GameOrigin, MatchView, SeatPlan, TablePlan};
use crate::runtime::RUNTIME;

const BOT: SeatPlan = SeatPlan { deck: None, bot: Some(BotStyle { think_ms: 0, pace_ms: 0 }) };

struct Party {
    node: Node,
    table: String,
    _folder: TempDir,
}

impl Party {
    fn new(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let node = Node::create(folder.path(), name, "a test's passphrase").unwrap();
        Self { node, table: String::new(), _folder: folder }
    }

    fn with_a_starter(self) -> Self {
        let set =
            self.node.issuer().sets().unwrap().into_iter().find(|set| set.name == "Five Elements").unwrap();
        self.node.issuer().open_pack(&set.id, Some("Wildfire".into())).unwrap();
        self
    }

    fn hosting(self, game: &str, sealed: bool, seat: SeatPlan) -> Self {
        self.node.peers().presence().listen(([127, 0, 0, 1], 0).into()).unwrap();
        let dealer = Some("elgamal".into());
        let plan = TablePlan { game: game.into(), sealed, dealer, bots: Some(0), ..TablePlan::default() };
        Self { table: self.node.tables().open_table(&plan, seat).unwrap().id, ..self }
    }

    fn visiting(self, host: &Self, watch: bool) -> Self {
        let ticket = host.until(|_| true).ticket.unwrap();
        Self { table: self.node.tables().join_table(&ticket, watch).unwrap().id, ..self }
    }

    fn tamper(&self, change: impl FnOnce(&mut Table) + Send + 'static) {
        let request = |table: &mut Table| {
            change(table);
            Ok(())
        };
        self.node.tables().matches.table(&self.table).unwrap().request(request).unwrap();
    }

    fn sit_with(&self, deck: Deck) {
        self.tamper(|Table { room, stage, .. }| {
            let Stage::Lobby(lobby) = stage else { panic!("the lobby is over") };
            let player = LocalPlayer { key: room.tables.home.signing_key().clone(), bot: None };
            lobby.sit(room, player, "Cheat".into(), deck).unwrap();
        });
    }

    fn send(&self, message: Message) {
        self.tamper(move |table| table.room.links.tell_everyone(None, &message));
    }

    #[track_caller]
    fn until(&self, holds: impl Fn(&MatchView) -> bool) -> MatchView {
        until(&self.node, &self.table, holds)
    }

    #[track_caller]
    fn reason_for_closing(&self) -> String {
        match self.until(|view| matches!(view.stage, MatchStage::Closed { .. })).stage {
            MatchStage::Closed { reason } => reason,
            _ => unreachable!(),
        }
    }
}

#[test]
fn a_guest_cannot_borrow_a_deck_or_play_one_card_ten_times() {
    let (mut host, mut cheat) = (Party::new("Host").with_a_starter(), Party::new("Cheat").with_a_starter());
    let card = cheat.node.wallet().my_cards().unwrap()[0].card;
    let provenance =
        ByteBuf::from(cheat.node.wallet().provenance(&[card], crate::wallet::Pictures::None).unwrap());
    for (deck, reason) in [
        (Deck::FromSet((0..10).collect()), "Cheat's deck holds cards that are not theirs"),
        (Deck::None, "Cheat's deck holds cards that are not theirs"),
        (
            Deck::Owned { cards: vec![card; 10], provenance: provenance.clone() },
            "Cheat's deck holds too many cards, or one",
        ),
        (
            Deck::Owned { cards: vec![card], provenance: ByteBuf::from(b"forged") },
            "Cheat's cards cannot be checked",
        ),
        (Deck::Owned { cards: vec![card], provenance }, "Cheat's deck is not legal"),
    ] {
        host = host.hosting("five-elements", false, BOT);
        cheat = cheat.visiting(&host, false);
        cheat.sit_with(deck);
        let told = host.reason_for_closing();
        assert!(told.starts_with(reason), "{told}");
    }
}

#[test]
fn a_sealed_deck_must_come_from_the_seats_own_packs() {
    let host = Party::new("Host").hosting("five-elements", true, BOT);
    let cheat = Party::new("Cheat").visiting(&host, false);
    cheat.sit_with(Deck::None);
    cheat.until(|view| matches!(view.stage, MatchStage::Building { .. }));
    assert!(cheat.node.tables().submit_deck(&cheat.table, vec![0; 10]).is_err());
    cheat.tamper(|table| {
        let Stage::Lobby(lobby) = &mut table.stage else { panic!("the lobby is over") };
        let pool = &lobby.pools.as_ref().unwrap()[1];
        let lacking = (0..).find(|card| !pool.contains(card)).unwrap();
        lobby.entrants[0].entry = Some(new_entry(Deck::FromSet([&pool[..9], &[lacking]].concat())));
    });
    assert!(host.reason_for_closing().starts_with("Cheat's deck holds cards that are not theirs"));
}

#[test]
fn a_host_who_changes_the_terms_cannot_start_the_match() {
    let host = Party::new("Host").hosting("veiled-duel", false, BOT);
    let guest = Party::new("Guest").visiting(&host, false);
    host.tamper(|table| drop(table.room.settings.options.insert("cards".into(), "3".into())));
    guest.node.tables().sit_down(&guest.table, BOT).unwrap();
    assert!(guest.reason_for_closing().contains("disagree"));
    assert!(guest.node.tables().kept_matches().unwrap().is_empty());
}

#[test]
fn changed_rules_under_a_known_name_are_shown_as_unknown() {
    let folder = TempDir::new().unwrap();
    let duel = crate::builtin::folders().find(|folder| folder.name == "veiled-duel").unwrap();
    for (path, bytes) in duel.files.iter().filter(|(path, _)| !path.contains('/')) {
        std::fs::write(folder.path().join(path), bytes).unwrap();
    }
    let game = folder.path().to_str().unwrap();
    let host = Party::new("Host").hosting(game, false, BOT);
    let guest = Party::new("Guest").visiting(&host, false);
    assert_eq!(guest.until(|_| true).game.origin, GameOrigin::BuiltIn);

    std::fs::write(folder.path().join("peek.rhai"), "fn peek() {}").unwrap();
    let host = host.hosting(game, false, BOT);
    assert_eq!(guest.visiting(&host, false).until(|_| true).game.origin, GameOrigin::Unknown);
}

#[test]
fn a_spectator_can_neither_speak_for_a_seat_nor_end_the_match() {
    let host = Party::new("Host").hosting("veiled-duel", false, SeatPlan::default());
    let (guest, meddler) =
        (Party::new("Guest").visiting(&host, false), Party::new("Meddler").visiting(&host, true));
    guest.node.tables().sit_down(&guest.table, BOT).unwrap();
    let seen = meddler.until(|view| view.play.as_ref().is_some_and(|play| play.table.seats[0].choosing));
    let hands = seen.play.unwrap().table.zones.into_iter().filter(|zone| zone.name == "hand");
    assert_eq!(hands.map(|hand| hand.cards.len()).collect::<Vec<_>>(), [5, 5]);

    meddler.send(Message::Abandoned);
    meddler.send(Message::Talk { seat: 1, text: "I give up".into() });
    meddler.send(Message::Play(Arc::new(ByteBuf::from([0xff; 100]))));
    meddler.send(Message::Leaving("bye".into()));
    meddler.node.tables().leave_match(&meddler.table).unwrap();
    host.until(|view| view.spectators == 0);
    guest.node.tables().say_at_table(&guest.table, "Your move".into()).unwrap();
    let view = host.until(|view| !view.chat.is_empty());
    assert!(matches!(view.stage, MatchStage::Playing));
    assert_eq!(view.chat.iter().map(|talk| &*talk.text).collect::<Vec<_>>(), ["Your move"]);
    assert!(host.node.tables().abandon(&host.table).is_err());

    guest.node.tables().leave_match(&guest.table).unwrap();
    host.until(|view| !view.players[1].connected);
    assert!(host.node.tables().abandon(&host.table).is_err(), "a dropped connection is no way out");
}

#[test]
fn a_seat_that_gives_up_cannot_put_the_blame_on_another() {
    let host = Party::new("Host").hosting("veiled-duel", false, SeatPlan::default());
    let guest = Party::new("Guest").visiting(&host, false);
    guest.node.tables().sit_down(&guest.table, BOT).unwrap();
    host.until(|view| view.play.as_ref().is_some_and(|play| !play.table.actions.is_empty()));
    guest.send(Message::Abandoned);
    host.until(|view| matches!(view.stage, MatchStage::Over { .. }));
    let outcome = host.node.tables().kept_matches().unwrap().remove(0).outcome;
    assert_eq!(outcome, Some(freehold_engine::Outcome::Abandoned { awaited: Vec::new() }));
}

#[test]
fn a_match_that_fails_to_resume_is_kept() {
    let host = Party::new("Host").hosting("veiled-duel", false, SeatPlan::default());
    host.node.tables().add_bot(&host.table, BotStyle::default()).unwrap();
    host.until(|view| view.play.as_ref().is_some_and(|play| !play.table.actions.is_empty()));
    host.node.tables().leave_match(&host.table).unwrap();
    host.node.home().store().matches().open(&host.table).unwrap().append(&[[0xff, 0xff, 0]]).unwrap();
    assert!(host.node.tables().resume_match(&host.table, None, None).is_err());
    assert_eq!(host.node.tables().kept_matches().unwrap().len(), 1);
}

#[test]
fn a_guest_with_a_later_version_is_told_so() {
    let (host, guest) = (Party::new("Host").hosting("veiled-duel", false, BOT), Party::new("Guest"));
    let ticket = host.until(|_| true).ticket.unwrap().parse().unwrap();
    let endpoint = guest.node.peers().switchboard().endpoint();
    let greeting = RUNTIME.block_on(async {
        let mut stream = endpoint.connect(&ticket).await?.open(freehold_net::Service::Match).await?;
        stream.ask(&Hello { version: 2, ..Hello::new(None, false) }).await
    });
    assert!(matches!(greeting, Ok(Greeting::Refused(why)) if why.contains("older Freehold")));
}

#[test]
fn a_guest_who_goes_offline_calls_the_host_only_once_back_online() {
    let host = Party::new("Host").hosting("veiled-duel", false, SeatPlan::default());
    let guest = Party::new("Guest").visiting(&host, false);
    guest.node.tables().sit_down(&guest.table, BOT).unwrap();
    for party in [&host, &guest] {
        party.until(|view| view.play.as_ref().is_some_and(|play| play.table.seats[0].choosing));
    }
    guest.node.peers().go_offline().unwrap();
    guest.until(|view| !view.connected);
    host.until(|view| !view.players[1].connected);
    assert!(guest.node.peers().switchboard().running_endpoint().is_none());

    guest.node.peers().presence().listen(([127, 0, 0, 1], 0).into()).unwrap();
    host.until(|view| view.players[1].connected);
}
