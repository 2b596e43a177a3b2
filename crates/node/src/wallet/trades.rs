//! Offering, answering and showing trades. The store signs, and refuses whatever would fork.

use freehold_ledger::{CardId, Id, Key, Reply, Status};
use freehold_store::{Card, Trade, Tx};

use super::{
    Consent, OfferDraft, Reader, TradeAction, TradeRisks, TradeSide, TradeSummary, TradeView, Wallet, intake,
};
use crate::{Result, home};

impl Wallet {
    /// The trades that I am a party to, the latest first.
    pub fn my_trades(&self) -> Result<Vec<TradeView>> {
        Reader::with(&self.home, |reader| {
            reader.my_trades()?.iter().rev().map(|trade| reader.trade_view(trade)).collect()
        })
    }

    /// The last so many trades that this home heard of, between any players, the latest first.
    pub fn latest_trades(&self, count: u32) -> Result<Vec<TradeView>> {
        Reader::with(&self.home, |reader| {
            reader.latest_trades(count)?.iter().map(|trade| reader.trade_view(trade)).collect()
        })
    }

    /// Every known trade, in an order that is the same in every home: by time, and then by id.
    pub fn all_trades(&self) -> Result<Vec<TradeSummary>> {
        Reader::with(&self.home, |reader| {
            let mut trades = Vec::new();
            for (id, _) in reader.statuses()? {
                let trade = reader.known_trade(&id)?;
                trades.push(((trade.time, id), reader.trade_summary(&trade)?));
            }
            trades.sort_unstable_by_key(|(order, _)| *order);
            Ok(trades.into_iter().map(|(_, trade)| trade).collect())
        })
    }

    pub fn trade(&self, trade: &str) -> Result<TradeView> {
        Reader::with(&self.home, |reader| reader.trade_view(&reader.find_trade(trade)?))
    }

    /// Signs an offer, if it is the one that `consent` was given for.
    pub fn offer(&self, draft: &OfferDraft, consent: &Consent) -> Result<TradeView> {
        let ids = |cards: &[Card]| cards.iter().map(|card| card.id).collect::<Vec<CardId>>();
        self.home.sign(|tx| {
            let reader = Reader::new(tx, &self.home)?;
            let swap = reader.swap(draft)?;
            reader.offer_risks(&swap)?.require(consent)?;
            let offer = tx.offer(&swap.partner, &ids(&swap.give), &ids(&swap.want), home::now())?;
            self.outcome(tx, &offer)
        })
    }

    /// Accepts an offer, if it is the one that `consent` was given for.
    pub fn accept(&self, trade: &str, consent: &Consent) -> Result<TradeView> {
        self.home.sign(|tx| {
            let reader = Reader::new(tx, &self.home)?;
            let offer = reader.find_trade(trade)?;
            // To any other offer the store gives its own refusal, or finds that the answer has been given.
            if reader.awaits_my_answer(&offer) {
                reader.obstacle(&offer)?.map_or(Ok(()), Err)?;
                reader.acceptance_risks(&offer)?.require(consent)?;
            }
            tx.answer(&offer.id, Reply::Accept)?;
            tx.sign_due()?;
            self.outcome(tx, &offer.id)
        })
    }

    pub fn decline(&self, trade: &str) -> Result<TradeView> {
        self.say_no(trade, Reply::Decline)
    }

    pub fn withdraw(&self, trade: &str) -> Result<TradeView> {
        self.say_no(trade, Reply::Withdraw)
    }

    fn say_no(&self, trade: &str, reply: Reply) -> Result<TradeView> {
        self.home.sign(|tx| {
            let offer = Reader::new(tx, &self.home)?.find_trade(trade)?;
            tx.answer(&offer.id, reply)?;
            self.outcome(tx, &offer.id)
        })
    }

    /// Concludes a transaction in which the player signed a trade, and shows that trade.
    fn outcome(&self, tx: &mut Tx<'_>, id: &Id) -> Result<TradeView> {
        intake::conclude(tx, &self.home)?;
        let reader = Reader::new(tx, &self.home)?;
        reader.trade_view(&reader.known_trade(id)?)
    }
}

impl Reader<'_> {
    pub(crate) fn known_trade(&self, id: &Id) -> Result<Trade> {
        Ok(self.trade(id)?.ok_or(freehold_store::Error::UnknownTrade(*id))?)
    }

    pub(super) fn trade_view(&self, trade: &Trade) -> Result<TradeView> {
        let risks = self.trade_risks(trade)?;
        Ok(TradeView {
            id: trade.id.to_string(),
            status: trade.status.into(),
            time: trade.time,
            proposer: self.side(trade, &trade.proposer)?,
            partner: self.side(trade, &trade.partner)?,
            unconfirmed: is_unconfirmed(trade),
            summary: self.summary(trade)?,
            pending: (trade.status == Status::Standing).then(|| self.pending(&trade.id)).transpose()?,
            actions: self.actions(trade, &risks),
            risks,
        })
    }

    fn trade_summary(&self, trade: &Trade) -> Result<TradeSummary> {
        Ok(TradeSummary {
            id: trade.id.to_string(),
            status: trade.status.into(),
            proposer: self.person(&trade.proposer)?,
            partner: self.person(&trade.partner)?,
            unconfirmed: is_unconfirmed(trade),
        })
    }

    fn trade_risks(&self, trade: &Trade) -> Result<TradeRisks> {
        if self.awaits_my_answer(trade) { self.acceptance_risks(trade) } else { Ok(TradeRisks::default()) }
    }

    fn awaits_my_answer(&self, trade: &Trade) -> bool {
        trade.status == Status::Open && trade.partner == self.me
    }

    fn side(&self, trade: &Trade, party: &Key) -> Result<TradeSide> {
        let given = trade.moves.iter().filter(|moved| moved.sender == *party).map(|moved| &moved.card);
        Ok(TradeSide { person: self.person(party)?, gives: self.card_views(given)? })
    }

    fn summary(&self, trade: &Trade) -> Result<String> {
        let (proposer, partner) = (self.name(&trade.proposer)?, self.name(&trade.partner)?);
        Ok(match trade.status {
            Status::Open if trade.partner == self.me => format!("{proposer} is waiting for your answer."),
            Status::Open => format!("{partner} has yet to answer."),
            Status::Declined => format!("{partner} declined, so no card moved."),
            Status::Withdrawn => format!("{proposer} withdrew the offer, so no card moved."),
            Status::Standing if trade.replies.contains(&Reply::Withdraw) => {
                format!("{partner} accepted before hearing that it was withdrawn, so the cards have moved.")
            }
            Status::Standing if is_unconfirmed(trade) => {
                format!("The cards have moved. {proposer} confirms on seeing the acceptance.")
            }
            Status::Standing => "The cards have moved.".to_owned(),
            Status::Final => {
                format!("The cards have moved, and the trade is sealed. {}", self.assurance([trade])?)
            }
            Status::RolledBack => match self.why_fallen(&trade.id)? {
                Some(fall) => format!("It was rolled back, because {}.", self.reason(&trade.id, &fall)?),
                None => "It was rolled back.".to_owned(),
            },
        })
    }

    fn actions(&self, trade: &Trade, risks: &TradeRisks) -> Vec<TradeAction> {
        let awaits_me = self.awaits_my_answer(trade);
        let possible = [
            (TradeAction::Accept, awaits_me && risks.obstacle.is_none()),
            (TradeAction::Decline, awaits_me),
            (TradeAction::Withdraw, trade.status == Status::Open && trade.proposer == self.me),
            (TradeAction::Save, !awaits_me),
        ];
        possible.into_iter().filter_map(|(action, is_possible)| is_possible.then_some(action)).collect()
    }
}

fn is_unconfirmed(trade: &Trade) -> bool {
    trade.status == Status::Standing && !trade.replies.contains(&Reply::Confirm)
}
