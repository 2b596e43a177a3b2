//! The live trade table: two connected players build one offer, and both confirm it.

mod bargain;
mod conversation;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::limits::CARDS_PER_OFFER;
use freehold_ledger::{CardId, Id};
use freehold_net::{PeerKey, Service};
use tokio::sync::mpsc;

use self::bargain::{Bargain, Side, Terms};
use self::conversation::Message;
use super::TradeTableStage::{Building, Closed, Done, Invited, Signing};
use super::{OnlineEvent, TradeTable, TradeTableStage};
use crate::wallet::OfferDraft;
use crate::{Error, Node, RUNTIME, Result, refuse};

#[derive(Default)]
pub(super) struct Tables {
    by_peer: BTreeMap<PeerKey, Table>,
    opened: u64,
}

struct Table {
    /// Tells this table from an earlier one with the same peer, whose task may still be winding down.
    serial: u64,
    stage: TradeTableStage,
    bargain: Bargain,
    /// The warnings that the player had seen when confirming.
    accepted_warnings: Vec<String>,
    trade: Option<Id>,
    note: Option<String>,
    /// Dropping it ends the conversation.
    outbox: mpsc::UnboundedSender<Message>,
}

impl Tables {
    fn open(&mut self, peer: PeerKey, side: Side) -> (u64, mpsc::UnboundedReceiver<Message>) {
        self.opened += 1;
        let (outbox, unsent) = mpsc::unbounded_channel();
        let (serial, bargain, accepted_warnings) = (self.opened, Bargain::new(side), Vec::new());
        let table =
            Table { serial, stage: Invited, bargain, accepted_warnings, trade: None, note: None, outbox };
        self.by_peer.insert(peer, table);
        (serial, unsent)
    }

    pub(super) fn is_busy_with(&self, peer: PeerKey) -> bool {
        self.by_peer.get(&peer).is_some_and(|table| matches!(table.stage, Building | Signing))
    }
}

impl Table {
    fn send(&self, message: Message) {
        // If the conversation has ended, its task closes the table.
        let _ = self.outbox.send(message);
    }

    fn is_only_an_invitation(&self) -> bool {
        self.stage == Invited && self.bargain.side == Side::Guest
    }

    fn must_be_building(&self) -> Result<()> {
        match self.stage {
            Building => Ok(()),
            Invited => refuse!("The other player has not sat down yet; wait for them."),
            Signing => refuse!("Both of you have confirmed, and the trade is being signed."),
            Done | Closed => refuse!("This table is closed; open a new one."),
        }
    }
}

impl Node {
    /// The tables that the player sits at, and those that have ended and not been left.
    pub fn trade_tables(&self) -> Result<Vec<TradeTable>> {
        let tables = self.online.tables.lock();
        let seated = tables.by_peer.iter().filter(|(_, table)| !table.is_only_an_invitation());
        let peers: Vec<PeerKey> = seated.map(|(peer, _)| *peer).collect();
        drop(tables);
        peers.into_iter().map(|peer| self.table_view(peer)).collect()
    }

    /// Fetches a peer's cards and invites them to trade, or takes up their invitation.
    pub fn open_trade_table(&self, peer: &str) -> Result<TradeTable> {
        let connection = self.meet(peer)?;
        let peer = connection.peer();
        match self.with_table(peer, |table| Ok((table.stage, table.bargain.side))) {
            Ok((Invited, Side::Guest)) => self.sit_at_table(peer)?,
            Ok((Invited | Building | Signing, _)) => {}
            Ok((Done | Closed, _)) | Err(_) => {
                RUNTIME.block_on(self.sync_over(&connection))?;
                let stream = RUNTIME.block_on(connection.open(Service::Trade))?;
                let (serial, unsent) = self.online.tables.lock().open(peer, Side::Host);
                RUNTIME.spawn(self.clone().converse(stream, serial, unsent));
            }
        }
        self.changed_table(peer)
    }

    pub(super) fn sit_at_table(&self, peer: PeerKey) -> Result<()> {
        let connection = self.endpoint().connection(peer).ok_or(freehold_net::Error::Lost)?;
        RUNTIME.block_on(self.sync_over(&connection))?;
        self.with_table(peer, Table::sit)?;
        self.forget_invitation_to_trade(peer);
        self.changed_table(peer).map(drop)
    }

    /// Replaces the offer with these cards, by id. Any change clears both confirmations.
    pub fn set_table_offer(&self, peer: &str, give: Vec<String>, want: Vec<String>) -> Result<TradeTable> {
        let peer = self.find_peer(peer)?.key();
        let ids = |cards: Vec<String>| cards.iter().map(|card| card.parse()).collect::<Result<_, _>>();
        let terms = Terms { give: ids(give)?, want: ids(want)? };
        if terms.give.len() + terms.want.len() > CARDS_PER_OFFER {
            refuse!("A trade holds at most {CARDS_PER_OFFER} cards; split this one.");
        }
        self.with_table(peer, |table| {
            table.must_be_building()?;
            if terms != table.bargain.terms {
                let step = table.bargain.change(terms);
                table.send(Message::Step(step));
                table.note = None;
            }
            Ok(())
        })?;
        self.changed_table(peer)
    }

    /// Agrees to the offer as it stood at `revision`. Once both have agreed, it is signed with no more asking.
    pub fn confirm_table(&self, peer: &str, revision: u32, despite_warnings: bool) -> Result<TradeTable> {
        let peer = self.find_peer(peer)?.key();
        let TradeTable { risks, revision: judged, .. } = self.table_view(peer)?;
        self.with_table(peer, |table| {
            table.must_be_building()?;
            if [judged, table.bargain.revision] != [revision; 2] {
                refuse!("The offer has just changed; look at it again before you confirm.");
            }
            if let Some(obstacle) = risks.obstacle {
                return Err(Error::new(obstacle));
            }
            if !despite_warnings && !risks.warnings.is_empty() {
                return Err(Error::needs_consent(risks.warnings.join(" ")));
            }
            table.accepted_warnings = risks.warnings;
            let step = table.bargain.confirm();
            table.send(Message::Step(step));
            table.follow_bargain();
            Ok(())
        })?;
        self.changed_table(peer)
    }

    /// An offer that is already signed stays among the player's trades.
    pub fn leave_table(&self, peer: &str) -> Result<()> {
        let peer = self.find_peer(peer)?.key();
        self.online.tables.lock().by_peer.remove(&peer);
        self.forget_invitation_to_trade(peer);
        self.tell(OnlineEvent::TableChanged { peer: peer.to_string() });
        Ok(())
    }

    fn with_table<T>(&self, peer: PeerKey, action: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
        match self.online.tables.lock().by_peer.get_mut(&peer) {
            Some(table) => action(table),
            None => refuse!("You are not at a table with that player; invite them to trade first."),
        }
    }

    fn changed_table(&self, peer: PeerKey) -> Result<TradeTable> {
        self.tell(OnlineEvent::TableChanged { peer: peer.to_string() });
        self.table_view(peer)
    }

    fn table_view(&self, key: PeerKey) -> Result<TradeTable> {
        let peer = self.peer(key)?;
        let (mut view, terms, trade) = self.with_table(key, |table| {
            let Bargain { revision, i_confirmed, they_confirmed, .. } = table.bargain;
            let (give, want, risks, trade) = Default::default();
            let (stage, note) = (table.stage, table.note.clone());
            let view = TradeTable {
                peer,
                stage,
                revision,
                give,
                want,
                i_confirmed,
                they_confirmed,
                risks,
                trade,
                note,
            };
            Ok((view, table.bargain.terms.clone(), table.trade))
        })?;
        // A card that is unknown here cannot be shown, and is an obstacle to confirming.
        let known = |cards: &BTreeSet<CardId>| {
            self.read(|reader| reader.card_views(cards.iter().filter(|id| reader.known_card(id).is_ok())))
        };
        (view.give, view.want) = (known(&terms.give)?, known(&terms.want)?);
        view.trade = trade.map(|trade| self.trade(&trade.to_string())).transpose()?;
        if view.stage == Building {
            view.risks = self.offer_risks(&terms.draft(key))?;
        }
        Ok(view)
    }
}

impl Terms {
    fn draft(&self, partner: PeerKey) -> OfferDraft {
        let ids = |cards: &BTreeSet<CardId>| cards.iter().map(CardId::to_string).collect();
        OfferDraft { to: partner.to_string(), give: ids(&self.give), want: ids(&self.want) }
    }
}
