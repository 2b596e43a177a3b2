//! Offers, their verdicts and the reasons for them.

use freehold_ledger::rule::{Graph, Inquiry, Seq};
use freehold_ledger::{Awaited, Body, CardId, Cheat, Exposure, Fall, Id, Key, Record, Reply, Status};

use super::{PREFIX_MATCHES, View, ids_starting};
use crate::database::Sql;
use crate::error::{Error, Result, damaged};
use crate::graph::decode_node;

/// An offer, accepted or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trade {
    pub id: Id,
    /// When it was proposed, by the proposer's clock.
    pub time: u64,
    pub proposer: Key,
    pub partner: Key,
    pub status: Status,
    pub replies: Vec<Reply>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub card: CardId,
    pub issuer: Key,
    pub sender: Key,
    pub receiver: Key,
    pub follows: Id,
    /// 1 for the first offer after the pack.
    pub depth: u32,
    pub is_retry: bool,
    pub is_sealed: bool,
}

impl View<'_> {
    pub fn trade(&self, id: &Id) -> Result<Option<Trade>> {
        self.find(id)?.map_or(Ok(None), |seq| self.trade_at(seq))
    }

    /// The offers to which this home is a party, in the order that it learnt of them.
    pub fn my_trades(&self) -> Result<Vec<Trade>> {
        self.trades_at(self.sql.column("SELECT seq FROM nodes WHERE is_mine ORDER BY seq", [])?)
    }

    /// The last so many offers that this home learnt of, whoever made them, the latest first.
    pub fn latest_trades(&self, count: u32) -> Result<Vec<Trade>> {
        let sql = "SELECT seq FROM records WHERE kind = 'offer' ORDER BY seq DESC LIMIT ?";
        self.trades_at(self.sql.column(sql, [count])?)
    }

    /// Every known offer, in the order that this home learnt of them.
    pub fn statuses(&self) -> Result<Vec<(Id, Status)>> {
        let mut statuses = Vec::new();
        self.sql.each("SELECT node FROM nodes ORDER BY seq", [], |row| {
            let node = decode_node(&row.get::<_, Vec<u8>>(0)?)?;
            statuses.extend((!node.is_pack()).then(|| (node.name, node.status())));
            Ok(())
        })?;
        Ok(statuses)
    }

    /// At most ten of the offers whose ids start with these hex digits.
    pub fn trades_with_prefix(&self, prefix: &str) -> Result<Vec<Trade>> {
        let Some((low, high)) = ids_starting(prefix).map(|ids| ids.into_inner()) else {
            return Ok(Vec::new());
        };
        let sql = "SELECT seq FROM records WHERE tag BETWEEN ? AND ? AND name BETWEEN ? AND ? AND kind = 'offer' LIMIT ?";
        self.trades_at(self.sql.column(sql, (low.tag(), high.tag(), low.0, high.0, PREFIX_MATCHES))?)
    }

    /// Every offer in which a card's sender signed it away, parents first.
    pub fn card_history(&self, card: &CardId) -> Result<Vec<Trade>> {
        let (pack, _) = self.card_ends(card)?.ok_or(Error::UnknownCard(*card))?;
        self.trades_at(self.history(pack, card)?)
    }

    /// Why a trade was rolled back, or why an offer would be if it were accepted.
    pub fn why_fallen(&self, trade: &Id) -> Result<Option<Fall>> {
        self.fall(self.seq_of(trade)?)
    }

    /// What keeps an offer, or a card's `source`, from being final. Its cost grows with the unsealed history.
    pub fn exposure_of(&self, name: &Id) -> Result<Exposure> {
        self.exposure(self.seq_of(name)?)
    }

    /// Whose seals an offer, or a card's `source`, waits for. All calls on one view share their work.
    pub fn awaited_by(&self, name: &Id) -> Result<Awaited> {
        self.awaited.borrow_mut().of(self, self.seq_of(name)?)
    }

    /// For each key that has cheated, one proof of each kind of offence.
    pub fn cheats(&self) -> Result<Vec<Cheat>> {
        self.sql.all("SELECT who, offence FROM cheats ORDER BY who, kind", [], read_cheat)
    }

    pub fn cheats_by(&self, key: &Key) -> Result<Vec<Cheat>> {
        self.sql.all("SELECT who, offence FROM cheats WHERE who = ? ORDER BY kind", [key.0], read_cheat)
    }

    pub(crate) fn seq_of(&self, name: &Id) -> Result<Seq> {
        self.find(name)?.ok_or(Error::UnknownTrade(*name))
    }

    fn trades_at(&self, seqs: Vec<Seq>) -> Result<Vec<Trade>> {
        seqs.into_iter().filter_map(|seq| self.trade_at(seq).transpose()).collect()
    }

    fn trade_at(&self, seq: Seq) -> Result<Option<Trade>> {
        let Some(Body::Offer(offer)) = self.record_at(seq)?.map(Record::into_body) else { return Ok(None) };
        let node = self.node(seq)?;
        let moves = node.legs.iter().zip(&offer.transfers).map(|(leg, transfer)| Move {
            card: leg.card,
            issuer: leg.issuer,
            sender: transfer.sender,
            receiver: node.receiver(leg),
            follows: transfer.follows,
            depth: leg.depth,
            is_retry: leg.is_retry(),
            is_sealed: leg.sealed,
        });
        Ok(Some(Trade {
            id: node.name,
            time: offer.time,
            proposer: node.proposer,
            partner: node.partner,
            status: node.status(),
            replies: Reply::ALL.into_iter().filter(|&reply| node.has(reply)).collect(),
            moves: moves.collect(),
        }))
    }
}

fn read_cheat(row: &rusqlite::Row<'_>) -> Result<Cheat> {
    let offence = postcard::from_bytes(&row.get::<_, Vec<u8>>(1)?);
    Ok(Cheat {
        who: Key(row.get(0)?),
        offence: offence.map_err(|_| damaged("a stored proof is unreadable"))?,
    })
}
