//! A desk's messages, and turning an agreement into a signed trade.
//!
//! The host signs an ordinary offer and the guest an ordinary answer. Both are on disk before anything is sent,
//! and both travel by sync. So wherever the connection breaks, what is left is no trade, an open offer, or an
//! accepted one that the next sync delivers.

use std::collections::BTreeSet;
use std::sync::Arc;

use freehold_ledger::{CardId, Id, Key, Status};
use freehold_net::Error::{Busy, Ended, Malformed};
use freehold_net::{Connection, PeerKey, Stream};
use freehold_store::Trade;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;

use super::bargain::{Side, Step, Swap};
use super::{Desk, Trading};
use crate::cards::Reader;
use crate::error::DeskError;
use crate::online::OnlineEvent;
use crate::online::TradeTableStage::{Building, Closed, Done, Invited, Signing};
use crate::online::switchboard::work_for;
use crate::wallet::Consent;
use crate::{Error, Result};

/// Opening the stream is the invitation, and ending it is leaving.
#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Sit,
    Step(Step),
    /// The host has signed this offer and synced.
    Offered(Id),
    /// The guest has signed its answer.
    Answered,
    /// The host has synced again, so both hold the answer and its confirmation.
    Settled,
}

impl Trading {
    pub(in crate::online) async fn serve(self: &Arc<Self>, stream: Stream) -> Result<()> {
        let peer = stream.peer();
        let (serial, unsent, crossed) = {
            let mut desks = self.desks.lock();
            let mine = desks.by_peer.get(&peer).filter(|desk| desk.bargain.side == Side::Host);
            let crossed = mine.is_some_and(|desk| desk.stage == Invited);
            // When two invitations cross, both sit at the table of the lower key.
            if mine.is_some_and(|desk| !matches!(desk.stage, Done | Closed))
                && PeerKey(self.home.key().0) < peer
            {
                return Ok(stream.refuse(Busy)?);
            }
            let (serial, unsent) = desks.open(peer, Side::Guest);
            (serial, unsent, crossed)
        };
        let on = stream.connection().clone();
        let greet = move |trading: &Trading| match crossed {
            true => trading.desks.with(peer, Desk::sit),
            false => trading.talk.note_invitation(&on, None),
        };
        if let Err(error) = work_for(self, stream.connection(), greet).await {
            Sitting { trading: self.clone(), connection: stream.connection().clone(), serial }.close(&error);
            return Ok(stream.refuse(Busy)?);
        }
        self.clone().converse(stream, serial, unsent).await;
        Ok(())
    }

    pub(super) async fn converse(
        self: Arc<Self>,
        stream: Stream,
        serial: u64,
        unsent: UnboundedReceiver<Message>,
    ) {
        let sitting = Sitting { trading: self, connection: stream.connection().clone(), serial };
        let Err(cause) = sitting.run(stream, unsent).await;
        sitting.close(&cause);
    }

    fn signed(&self, trade: &Id) -> Result<Trade> {
        Reader::with(&self.home, |reader| reader.known_trade(trade))
    }

    fn my_side_of(&self, trade: &Trade) -> Swap {
        let me = self.home.key();
        let cards = |is_mine| {
            trade.moves.iter().filter(move |moved| (moved.sender == me) == is_mine).map(|moved| moved.card)
        };
        Swap { give: cards(true).collect(), want: cards(false).collect() }
    }
}

/// One desk, as its task sees it.
struct Sitting {
    trading: Arc<Trading>,
    connection: Connection,
    serial: u64,
}

impl Sitting {
    async fn run(
        &self,
        mut stream: Stream,
        mut unsent: UnboundedReceiver<Message>,
    ) -> Result<std::convert::Infallible> {
        loop {
            self.trading.events.tell(OnlineEvent::TableChanged { peer: self.peer().to_string() });
            tokio::select! {
                message = unsent.recv() => stream.send(&message.ok_or(Ended)?).await.map_err(in_words)?,
                message = stream.listen() => self.hear(message.map_err(in_words)?).await?,
            }
            if self.desk(|desk| desk.is_due_to_offer())? {
                self.offer().await?;
            }
        }
    }

    async fn hear(&self, message: Message) -> Result<()> {
        let (side, stage, trade) = self.desk(|desk| (desk.bargain.side, desk.stage, desk.trade))?;
        match (message, side, stage, trade) {
            (Message::Sit, Side::Host, Invited, _) => self.desk(|desk| desk.stage = Building),
            (Message::Step(step), _, Building | Signing, _) if is_within_limits(&step) => {
                self.follow(step).await
            }
            (Message::Offered(trade), Side::Guest, Building | Signing, None) => self.answer(trade).await,
            (Message::Answered, Side::Host, Signing, Some(trade)) => {
                self.trading.syncs.sync_over(&self.connection).await?;
                self.desk(|desk| desk.send(Message::Settled))?;
                self.settle(trade).await
            }
            (Message::Settled, Side::Guest, Signing, Some(trade)) => self.settle(trade).await,
            // It crossed with the end of the trade.
            (Message::Step(_), _, Done, _) => Ok(()),
            _ => Err(Malformed.into()),
        }
    }

    /// Takes a step of theirs. If it brings a card that is unknown here, they opened it after sitting down.
    async fn follow(&self, step: Step) -> Result<()> {
        let brought: Vec<CardId> = self.desk(|desk| {
            let before: BTreeSet<_> = desk.bargain.swap.cards().copied().collect();
            if let Some(redone) = desk.bargain.hear(step) {
                desk.send(Message::Step(redone));
            }
            desk.follow_bargain();
            desk.bargain.swap.cards().filter(|card| !before.contains(card)).copied().collect()
        })?;
        let knows_all = move |trading: &Trading| {
            Reader::with(&trading.home, |reader| {
                Ok(brought.iter().all(|card| reader.known_card(card).is_ok()))
            })
        };
        if !work_for(&self.trading, &self.connection, knows_all).await? {
            self.trading.events.tell(OnlineEvent::TableChanged { peer: self.peer().to_string() });
            // If this fails, the card stays an obstacle to confirming, and can be taken out.
            let _ = self.trading.syncs.sync_over(&self.connection).await;
        }
        Ok(())
    }

    async fn offer(&self) -> Result<()> {
        let (draft, consent) =
            self.desk(|desk| (desk.bargain.swap.draft(self.peer()), desk.consent.clone()))?;
        let sign = move |trading: &Trading| trading.wallet.offer(&draft, &consent);
        let trade: Id = match work_for(&self.trading, &self.connection, sign).await {
            Ok(trade) => trade.id.parse()?,
            Err(why @ (Error::Obstacle(_) | Error::Wallet(_))) => {
                return self.desk(|desk| desk.reopen(&why.to_string()));
            }
            Err(failure) => return Err(failure),
        };
        self.desk(|desk| desk.trade = Some(trade))?;
        self.trading.syncs.sync_over(&self.connection).await?;
        self.desk(|desk| desk.send(Message::Offered(trade)))
    }

    /// Accepts only the very terms that the player confirmed, with no risk that they had not seen.
    async fn answer(&self, trade: Id) -> Result<()> {
        let (agreed, consent) = self.desk(|desk| {
            desk.stage = Signing;
            (desk.bargain.is_agreed().then(|| desk.bargain.swap.clone()), desk.consent.clone())
        })?;
        let host = Key(self.peer().0);
        let sign = move |trading: &Trading| {
            let (offer, wallet, id) = (trading.signed(&trade)?, &trading.wallet, trade.to_string());
            if (offer.proposer, offer.partner, offer.status) != (host, trading.home.key(), Status::Open) {
                return Err(Malformed.into());
            }
            if agreed != Some(trading.my_side_of(&offer)) {
                return wallet.decline(&id);
            }
            match wallet.accept(&id, &Consent { terms: Some(trade), ..consent }) {
                Err(Error::Obstacle(_) | Error::Wallet(_)) => wallet.decline(&id),
                answered => answered,
            }
        };
        work_for(&self.trading, &self.connection, sign).await?;
        self.desk(|desk| {
            desk.trade = Some(trade);
            desk.send(Message::Answered);
        })
    }

    async fn settle(&self, id: Id) -> Result<()> {
        let read = move |trading: &Trading| {
            Ok((trading.signed(&id)?, trading.wallet.trade(&id.to_string())?.summary))
        };
        let (trade, summary) = work_for(&self.trading, &self.connection, read).await?;
        match trade.status {
            // The other side may have changed the terms since the signing, and those are not what was traded.
            Status::Standing | Status::Final => {
                self.desk(|desk| (desk.stage, desk.bargain.swap) = (Done, self.trading.my_side_of(&trade)))
            }
            Status::Declined => {
                self.desk(|desk| desk.reopen("The offer or its risks changed; confirm again."))
            }
            _ => Err(DeskError::Fell { summary }.into()),
        }
    }

    fn close(&self, cause: &Error) {
        let unanswered = self.desk(|desk| {
            let unanswered = desk.is_only_an_invitation();
            if desk.stage != Done {
                tracing::info!(peer = %self.peer(), cause = cause.to_string(), "a live trade ended early");
                let sequel =
                    desk.trade.map(|_| " What was signed is among your trades; connect again to finish it.");
                (desk.stage, desk.note) = (Closed, Some(format!("{cause}{}", sequel.unwrap_or_default())));
            }
            unanswered
        });
        if matches!(unanswered, Ok(true)) {
            self.trading.desks.lock().by_peer.remove(&self.peer());
            self.trading.talk.forget_invitation_to_trade(self.peer());
        }
        self.trading.events.tell(OnlineEvent::TableChanged { peer: self.peer().to_string() });
    }

    fn peer(&self) -> PeerKey {
        self.connection.peer()
    }

    fn desk<T>(&self, action: impl FnOnce(&mut Desk) -> T) -> Result<T> {
        self.trading
            .desks
            .with(self.peer(), |it| if it.serial == self.serial { Ok(action(it)) } else { Err(Ended.into()) })
    }
}

fn in_words(error: freehold_net::Error) -> Error {
    if error == Ended { DeskError::Left.into() } else { error.into() }
}

fn is_within_limits(step: &Step) -> bool {
    !matches!(step, Step::Change { swap, .. } if swap.is_too_large())
}
