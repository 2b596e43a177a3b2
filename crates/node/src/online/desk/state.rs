//! The desks that are open, and what has been said at each.

use std::collections::BTreeMap;
use std::sync::Arc;

use freehold_ledger::Id;
use freehold_net::PeerKey;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::mpsc;

use super::bargain::{Bargain, Side};
use super::conversation::Message;
use crate::Result;
use crate::error::DeskError;
use crate::online::TradeTableStage::{self, Building, Closed, Done, Invited, Signing};
use crate::wallet::Consent;

/// At most one desk for each peer. Clones share them.
#[derive(Clone, Default)]
pub(in crate::online) struct Desks(Arc<Mutex<OpenDesks>>);

#[derive(Default)]
pub(super) struct OpenDesks {
    pub(super) by_peer: BTreeMap<PeerKey, Desk>,
    opened: u64,
}

impl Desks {
    pub(in crate::online) fn is_busy_with(&self, peer: PeerKey) -> bool {
        self.lock().by_peer.get(&peer).is_some_and(|desk| matches!(desk.stage, Building | Signing))
    }

    pub(super) fn with<T>(&self, peer: PeerKey, action: impl FnOnce(&mut Desk) -> Result<T>) -> Result<T> {
        action(self.lock().by_peer.get_mut(&peer).ok_or(DeskError::NotThere)?)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, OpenDesks> {
        self.0.lock()
    }
}

impl OpenDesks {
    /// Gives the new desk's serial, and the messages that are to be sent from it.
    pub(super) fn open(&mut self, peer: PeerKey, side: Side) -> (u64, mpsc::UnboundedReceiver<Message>) {
        self.opened += 1;
        let (outbox, unsent) = mpsc::unbounded_channel();
        let (serial, bargain, consent) = (self.opened, Bargain::new(side), Consent::default());
        let desk = Desk { serial, stage: Invited, bargain, consent, trade: None, note: None, outbox };
        self.by_peer.insert(peer, desk);
        (serial, unsent)
    }
}

pub(super) struct Desk {
    /// Tells this desk from an earlier one with the same peer, whose task may still be winding down.
    pub(super) serial: u64,
    pub(super) stage: TradeTableStage,
    pub(super) bargain: Bargain,
    /// What the player had seen when confirming.
    pub(super) consent: Consent,
    pub(super) trade: Option<Id>,
    pub(super) note: Option<String>,
    /// Dropping it ends the conversation.
    pub(super) outbox: mpsc::UnboundedSender<Message>,
}

impl Desk {
    pub(super) fn send(&self, message: Message) {
        // If the conversation has ended, its task closes the desk.
        let _ = self.outbox.send(message);
    }

    pub(super) fn is_only_an_invitation(&self) -> bool {
        self.stage == Invited && self.bargain.side == Side::Guest
    }

    pub(super) fn must_be_building(&self) -> Result<()> {
        match self.stage {
            Building => Ok(()),
            Invited => Err(DeskError::NotSeated.into()),
            Signing => Err(DeskError::Signing.into()),
            Done | Closed => Err(DeskError::Closed.into()),
        }
    }

    pub(super) fn sit(&mut self) -> Result<()> {
        if self.is_only_an_invitation() {
            self.stage = Building;
            self.send(Message::Sit);
        }
        self.must_be_building()
    }

    pub(super) fn follow_bargain(&mut self) {
        self.stage = if self.bargain.is_agreed() || self.trade.is_some() { Signing } else { Building };
    }

    /// Goes back to building the same terms, with nothing confirmed.
    pub(super) fn reopen(&mut self, why: &str) {
        let step = self.bargain.change(self.bargain.swap.clone());
        self.send(Message::Step(step));
        (self.stage, self.trade, self.note) = (Building, None, Some(why.to_owned()));
    }

    pub(super) fn is_due_to_offer(&self) -> bool {
        self.bargain.side == Side::Host && self.stage == Signing && self.trade.is_none()
    }
}
