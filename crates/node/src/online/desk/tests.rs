//! Two nodes at a table, over loopback.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use freehold_ledger::Id;
use freehold_net::Stream;

use super::*;
use crate::online::tests::Player;
use crate::tests::eventually;
use crate::wallet::TradeStatus;
use crate::{Event, Remedy};

impl Player {
    fn table(&self, holds: impl Fn(&TradeTable) -> bool) -> TradeTable {
        eventually(|| self.node.peers().trading().trade_tables().unwrap().pop().filter(&holds))
    }

    fn confirm(&self, other: &Self) -> Result<TradeTable> {
        let seen = self.table(|_| true);
        self.node.peers().trading().confirm_table(&other.key, seen.revision, &seen.risks.consent)
    }

    fn put(&self, other: &Self, tray: Tray, card: &str) {
        self.node.peers().trading().edit_table_offer(&other.key, tray, card, true).unwrap();
    }

    fn owns(&self, card: &str) -> bool {
        self.node.wallet().collection(None).unwrap().copies().any(|(_, _, copy)| copy.id == card)
    }

    fn accept_invitation(&self) {
        let invitation = eventually(|| self.node.peers().talk().invitations().pop());
        self.node.peers().answer_invitation(invitation.id, true).unwrap();
    }
}

/// Sits both down, with their cards at `index` on the table.
fn lay_table(host: &Player, guest: &Player, index: usize) {
    host.node.peers().trading().open_trade_table(&guest.ticket).unwrap();
    guest.accept_invitation();
    host.table(|table| table.stage == Building);
    host.put(guest, Tray::Give, &host.cards[index]);
    host.put(guest, Tray::Want, &guest.cards[index]);
    guest.table(|table| table.give.len() == 1);
}

#[test]
fn a_change_clears_both_confirmations_and_two_confirmations_make_the_trade() {
    let (alice, bob) = (Player::new("Alice", 1), Player::new("Bob", 1));
    lay_table(&alice, &bob, 0);
    assert_eq!(
        alice.node.wallet().collection(Some(bob.key.clone())).unwrap().copies().count(),
        bob.cards.len()
    );
    let TradeTable { revision: seen, risks, .. } = alice.table(|_| true);
    assert_eq!(
        alice
            .node
            .peers()
            .trading()
            .confirm_table(&bob.key, seen, &risks.consent.without_risks())
            .unwrap_err()
            .remedy(),
        Some(Remedy::Consent)
    );
    alice.confirm(&bob).unwrap();
    bob.table(|table| table.they_confirmed);

    bob.put(&alice, Tray::Want, &alice.cards[1]);
    let changed = alice.table(|table| table.give.len() == 2);
    assert!(!changed.i_confirmed && !bob.table(|_| true).they_confirmed);
    assert!(
        alice
            .node
            .peers()
            .trading()
            .confirm_table(&bob.key, seen, &risks.consent)
            .unwrap_err()
            .to_string()
            .contains("just changed")
    );
    assert!(alice.node.wallet().my_trades().unwrap().is_empty());

    bob.confirm(&alice).unwrap();
    alice.confirm(&bob).unwrap();
    for player in [&alice, &bob] {
        assert!(!player.table(|table| table.stage == Done).trade.unwrap().unconfirmed);
    }
    assert!(alice.owns(&bob.cards[0]) && bob.owns(&alice.cards[0]) && bob.owns(&alice.cards[1]));
}

#[test]
fn a_card_that_is_opened_after_sitting_down_shows_and_stays() {
    let (alice, bob) = (Player::new("Alice", 1), Player::new("Bob", 1));
    lay_table(&alice, &bob, 0);
    let pack = alice.node.issuer().open_own_packs("Five Elements", None, 1).unwrap().remove(0);
    alice.put(&bob, Tray::Give, &pack.cards[0].card.id);
    bob.put(&alice, Tray::Give, &bob.cards[1]);
    for player in [&alice, &bob] {
        assert_eq!(player.table(|table| (table.give.len(), table.want.len()) == (2, 2)).risks.obstacle, None);
    }
}

#[test]
fn a_connection_lost_at_any_step_loses_nothing_and_forks_nobody() {
    let (alice, bob) = (Player::new("Alice", 8), Player::new("Bob", 8));
    let steps_left = Arc::new(AtomicI32::new(0));
    for (player, other) in [(&alice, &bob), (&bob, &alice)] {
        let (steps_left, endpoint, other) = (
            steps_left.clone(),
            player.node.peers().switchboard().endpoint(),
            other.node.peers().book.own_key(),
        );
        player.node.subscribe(move |event| {
            let is_step =
                matches!(event, Event::LedgerChanged | Event::Online(OnlineEvent::TableChanged { .. }));
            if is_step && steps_left.fetch_sub(1, Ordering::SeqCst) == 1 {
                endpoint.disconnect(other);
            }
        });
    }
    let mut outcomes = BTreeSet::new();
    for step in 0..alice.cards.len() {
        lay_table(&alice, &bob, step);
        bob.confirm(&alice).unwrap();
        alice.table(|table| table.they_confirmed);
        let known = alice.node.wallet().my_trades().unwrap().len();
        steps_left.store(step as i32 + 1, Ordering::SeqCst);
        alice.confirm(&bob).unwrap();
        let ends =
            [&alice, &bob].map(|player| player.table(|table| matches!(table.stage, Done | Closed)).stage);
        steps_left.store(0, Ordering::SeqCst);
        bob.node.peers().trading().leave_table(&alice.key).unwrap();

        eventually(|| alice.node.peers().syncs().connect(&bob.ticket).ok());
        let open = alice
            .node
            .wallet()
            .my_trades()
            .unwrap()
            .into_iter()
            .find(|trade| trade.status == TradeStatus::Open);
        if let Some(trade) = &open {
            bob.node
                .wallet()
                .accept(&trade.id, &bob.node.wallet().trade(&trade.id).unwrap().risks.consent)
                .unwrap();
            eventually(|| alice.owns(&bob.cards[step]).then_some(()));
        }
        let traded = alice.node.wallet().my_trades().unwrap().len() > known;
        assert_eq!([alice.owns(&bob.cards[step]), bob.owns(&alice.cards[step])], [traded; 2]);
        assert_eq!([alice.owns(&alice.cards[step]), bob.owns(&bob.cards[step])], [!traded; 2]);
        outcomes.insert((open.is_some(), ends == [Done; 2]));
        if ends == [Done; 2] {
            break;
        }
    }
    // Cut before the answer was signed, cut after it, and not cut in time.
    assert_eq!(outcomes, [(true, false), (false, false), (false, true)].into());
    for player in [&alice, &bob] {
        assert!(player.node.wallet().people().unwrap().iter().all(|person| !person.cheater));
        assert!(player.node.home().check().unwrap().problems.is_empty());
    }
}

fn send(stream: &mut Stream, message: &Message) {
    RUNTIME.block_on(stream.send(message)).unwrap();
}

/// Has a host that follows no rules agree with `bob` to swap their first cards.
fn agree_as_cheat(cheat: &Player, bob: &Player) -> (Stream, Bargain) {
    cheat.node.peers().syncs().connect(&bob.ticket).unwrap();
    let mut stream = cheat.open_stream(bob, Service::Trade).unwrap();
    bob.accept_invitation();

    let mut bargain = Bargain::new(Side::Host);
    let one = |player: &Player| [player.cards[0].parse().unwrap()].into();
    send(&mut stream, &Message::Step(bargain.change(Swap { give: one(cheat), want: one(bob) })));
    send(&mut stream, &Message::Step(bargain.confirm()));
    bob.table(|table| table.they_confirmed);
    bob.confirm(cheat).unwrap();
    (stream, bargain)
}

fn offer_as_cheat(cheat: &Player, bob: &Player, stream: &mut Stream, draft: &OfferDraft) -> TradeStatus {
    let consent = cheat.node.wallet().offer_risks(draft).unwrap().consent;
    let trade = cheat.node.wallet().offer(draft, &consent).unwrap().id;
    cheat.node.peers().syncs().connect(&bob.ticket).unwrap();
    send(stream, &Message::Offered(trade.parse().unwrap()));
    bob.table(|table| table.trade.is_some()).trade.unwrap().status
}

#[test]
fn a_host_who_signs_other_terms_than_were_confirmed_is_declined() {
    let (cheat, bob) = (Player::new("Cheat", 1), Player::new("Bob", 1));
    let (mut stream, bargain) = agree_as_cheat(&cheat, &bob);
    let greedy =
        OfferDraft { want: bob.cards.clone(), ..bargain.swap.draft(bob.node.peers().book.own_key()) };
    assert_eq!(offer_as_cheat(&cheat, &bob, &mut stream, &greedy), TradeStatus::Declined);
    assert!(bob.cards.iter().all(|card| bob.owns(card)));
}

#[test]
fn a_finished_table_shows_what_was_traded_and_not_a_later_change() {
    let (cheat, bob) = (Player::new("Cheat", 1), Player::new("Bob", 1));
    let (mut stream, mut bargain) = agree_as_cheat(&cheat, &bob);
    offer_as_cheat(&cheat, &bob, &mut stream, &bargain.swap.draft(bob.node.peers().book.own_key()));
    let give = cheat.cards.iter().map(|card| card.parse().unwrap()).collect();
    send(&mut stream, &Message::Step(bargain.change(Swap { give, want: [].into() })));
    send(&mut stream, &Message::Settled);
    let TradeTable { give, want, .. } = bob.table(|table| table.stage == Done);
    assert_eq!((give.len(), want.len(), &want[0].id), (1, 1, &cheat.cards[0]));
}

#[test]
fn a_refused_invitation_closes_the_table_and_leaves_nothing_behind() {
    let (alice, bob) = (Player::new("Alice", 0), Player::new("Bob", 0));
    alice.node.peers().trading().open_trade_table(&bob.ticket).unwrap();
    let invitation = eventually(|| bob.node.peers().talk().invitations().pop());
    assert_eq!(
        (invitation.name.as_str(), bob.node.peers().trading().trade_tables().unwrap().len()),
        ("Alice", 0)
    );
    bob.node.peers().answer_invitation(invitation.id, false).unwrap();
    assert_eq!(alice.table(|table| table.stage == Closed).note.unwrap(), "The other player left the table.");

    alice.node.peers().trading().open_trade_table(&bob.key).unwrap();
    eventually(|| bob.node.peers().talk().invitations().pop());
    alice.node.peers().go_offline().unwrap();
    eventually(|| {
        (bob.node.peers().directory().peers().unwrap().is_empty()
            && bob.node.peers().trading.desks.lock().by_peer.is_empty())
        .then_some(())
    });
    assert!(bob.node.peers().talk().invitations().is_empty());
}

#[test]
fn the_wire_format_is_frozen() {
    let change = Bargain::new(Side::Host).change(Swap { give: [CardId([7; 32])].into(), want: [].into() });
    let encoded = |message: Message| hex::encode(postcard::to_stdvec(&message).unwrap());
    assert_eq!(encoded(Message::Step(change)), format!("0100010120{}00", "07".repeat(32)));
    assert_eq!(encoded(Message::Step(Bargain::new(Side::Host).confirm())), "01010000");
    assert_eq!(encoded(Message::Offered(Id([7; 32]))), format!("0220{}", "07".repeat(32)));
    assert_eq!([Message::Sit, Message::Answered, Message::Settled].map(encoded), ["00", "03", "04"]);
}
