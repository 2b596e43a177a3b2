//! A table's messages, and turning an agreement into a signed trade.
//!
//! The host signs an ordinary offer and the guest an ordinary answer. Both are on disk before anything is sent,
//! and both travel by sync. So wherever the connection breaks, what is left is no trade, an open offer, or an
//! accepted one that the next sync delivers.

use freehold_ledger::Id;
use freehold_ledger::limits::CARDS_PER_OFFER;
use freehold_net::Error::{Busy, Ended, Malformed};
use freehold_net::{Connection, PeerKey, Stream};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;

use super::Table;
use super::bargain::{Side, Step, Terms};
use crate::online::OnlineEvent;
use crate::online::TradeTableStage::{Building, Closed, Done, Invited, Signing};
use crate::wallet::{TradeSide, TradeStatus, TradeView};
use crate::{Error, Node, Result};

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

impl Table {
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
    fn reopen(&mut self, why: &str) {
        let step = self.bargain.change(self.bargain.terms.clone());
        self.send(Message::Step(step));
        (self.stage, self.trade, self.note) = (Building, None, Some(why.to_owned()));
    }

    fn is_due_to_offer(&self) -> bool {
        self.bargain.side == Side::Host && self.stage == Signing && self.trade.is_none()
    }
}

impl Node {
    pub(in crate::online) async fn serve_table(&self, stream: Stream) -> Result<()> {
        let peer = stream.peer();
        let (serial, unsent, crossed) = {
            let mut tables = self.online.tables.lock();
            let mine = tables.by_peer.get(&peer).filter(|table| table.bargain.side == Side::Host);
            let crossed = mine.is_some_and(|table| table.stage == Invited);
            // When two invitations cross, both sit at the table of the lower key.
            if mine.is_some_and(|table| !matches!(table.stage, Done | Closed)) && self.own_key() < peer {
                return Ok(stream.refuse(Busy)?);
            }
            let (serial, unsent) = tables.open(peer, Side::Guest);
            (serial, unsent, crossed)
        };
        let on = stream.connection().clone();
        let greet = move |node: &Node| match crossed {
            true => node.with_table(peer, Table::sit),
            false => node.note_invitation(&on, None),
        };
        if let Err(error) = self.work_for(stream.connection(), greet).await {
            Sitting { node: self.clone(), connection: stream.connection().clone(), serial }.close(&error);
            return Ok(stream.refuse(Busy)?);
        }
        self.clone().converse(stream, serial, unsent).await;
        Ok(())
    }

    pub(super) async fn converse(self, stream: Stream, serial: u64, unsent: UnboundedReceiver<Message>) {
        let sitting = Sitting { node: self, connection: stream.connection().clone(), serial };
        let Err(cause) = sitting.run(stream, unsent).await;
        sitting.close(&cause);
    }
}

/// One table, as its task sees it.
struct Sitting {
    node: Node,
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
            self.node.tell(OnlineEvent::TableChanged { peer: self.peer().to_string() });
            tokio::select! {
                message = unsent.recv() => stream.send(&message.ok_or(Ended)?).await.map_err(in_words)?,
                message = stream.listen() => self.hear(message.map_err(in_words)?).await?,
            }
            if self.table(|table| table.is_due_to_offer())? {
                self.offer().await?;
            }
        }
    }

    async fn hear(&self, message: Message) -> Result<()> {
        let (side, stage, trade) = self.table(|table| (table.bargain.side, table.stage, table.trade))?;
        match (message, side, stage, trade) {
            (Message::Sit, Side::Host, Invited, _) => self.table(|table| table.stage = Building),
            (Message::Step(step), _, Building | Signing, _) if is_within_limits(&step) => {
                self.table(|table| {
                    table.bargain.hear(step);
                    table.follow_bargain();
                })
            }
            (Message::Offered(trade), Side::Guest, Building | Signing, None) => self.answer(trade).await,
            (Message::Answered, Side::Host, Signing, Some(trade)) => {
                self.node.sync_over(&self.connection).await?;
                self.table(|table| table.send(Message::Settled))?;
                self.settle(trade).await
            }
            (Message::Settled, Side::Guest, Signing, Some(trade)) => self.settle(trade).await,
            // It crossed with the end of the trade.
            (Message::Step(_), _, Done, _) => Ok(()),
            _ => Err(Malformed.into()),
        }
    }

    async fn offer(&self) -> Result<()> {
        let (draft, accepted) =
            self.table(|it| (it.bargain.terms.draft(self.peer()), it.accepted_warnings.clone()))?;
        let sign = move |node: &Node| match node
            .offer_risks(&draft)?
            .warnings
            .iter()
            .find(|it| !accepted.contains(it))
        {
            Some(news) => Err(Error::new(news)),
            None => node.offer(&draft),
        };
        let trade: Id = match self.node.work_for(&self.connection, sign).await {
            Ok(trade) => trade.id.parse()?,
            Err(obstacle) => return self.table(|table| table.reopen(&obstacle.message)),
        };
        self.table(|table| table.trade = Some(trade))?;
        self.node.sync_over(&self.connection).await?;
        self.table(|table| table.send(Message::Offered(trade)))
    }

    /// Accepts only the very terms that the player confirmed, with no risk that they had not seen.
    async fn answer(&self, trade: Id) -> Result<()> {
        let (agreed, accepted) = self.table(|table| {
            table.stage = Signing;
            (table.bargain.is_agreed().then(|| table.bargain.terms.clone()), table.accepted_warnings.clone())
        })?;
        let host = self.peer().to_string();
        let sign = move |node: &Node| {
            let offer = node.trade(&trade.to_string())?;
            if offer.proposer.person.key != host
                || !offer.partner.person.me
                || offer.status != TradeStatus::Open
            {
                return Err(Malformed.into());
            }
            let as_confirmed = agreed.is_some_and(|terms| terms == my_terms_in(&offer))
                && offer.risks.obstacle.is_none()
                && offer.risks.warnings.iter().all(|warning| accepted.contains(warning));
            if as_confirmed { node.accept(&offer.id, true) } else { node.decline(&offer.id) }
        };
        self.node.work_for(&self.connection, sign).await?;
        self.table(|table| {
            table.trade = Some(trade);
            table.send(Message::Answered);
        })
    }

    async fn settle(&self, trade: Id) -> Result<()> {
        let read = move |node: &Node| node.trade(&trade.to_string());
        let trade = self.node.work_for(&self.connection, read).await?;
        match trade.status {
            // The other side may have changed the terms since the signing, and those are not what was traded.
            TradeStatus::Standing | TradeStatus::Final => {
                self.table(|table| (table.stage, table.bargain.terms) = (Done, my_terms_in(&trade)))
            }
            TradeStatus::Declined => {
                self.table(|table| table.reopen("The offer or its risks changed; confirm again."))
            }
            _ => Err(Error::new(trade.summary)),
        }
    }

    fn close(&self, cause: &Error) {
        let unanswered = self.table(|table| {
            let unanswered = table.is_only_an_invitation();
            if table.stage != Done {
                let sequel =
                    table.trade.map(|_| " What was signed is among your trades; connect again to finish it.");
                (table.stage, table.note) = (Closed, Some(format!("{cause}{}", sequel.unwrap_or_default())));
            }
            unanswered
        });
        if matches!(unanswered, Ok(true)) {
            self.node.online.tables.lock().by_peer.remove(&self.peer());
            self.node.forget_invitation_to_trade(self.peer());
        }
        self.node.tell(OnlineEvent::TableChanged { peer: self.peer().to_string() });
    }

    fn peer(&self) -> PeerKey {
        self.connection.peer()
    }

    fn table<T>(&self, action: impl FnOnce(&mut Table) -> T) -> Result<T> {
        self.node.with_table(self.peer(), |it| {
            if it.serial == self.serial { Ok(action(it)) } else { Err(Ended.into()) }
        })
    }
}

fn in_words(error: freehold_net::Error) -> Error {
    if error == Ended { Error::new("The other player left the table.") } else { error.into() }
}

fn is_within_limits(step: &Step) -> bool {
    !matches!(step, Step::Change { terms, .. } if terms.give.len() + terms.want.len() > CARDS_PER_OFFER)
}

fn my_terms_in(TradeView { proposer, partner, .. }: &TradeView) -> Terms {
    let (mine, theirs) = if partner.person.me { (partner, proposer) } else { (proposer, partner) };
    let cards = |side: &TradeSide| side.gives.iter().filter_map(|card| card.id.parse().ok()).collect();
    Terms { give: cards(mine), want: cards(theirs) }
}
