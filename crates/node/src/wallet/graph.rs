//! The trades around a card, few enough to draw.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use freehold_ledger::rule::{Graph, Node, Seq};
use freehold_ledger::{CardId, Cause, Cheat, Id, Offence, Status};
use freehold_store::{Audit, Trade};

use super::{AuditStepKind, Reader, TradeEdge, TradeFork, TradeGraph, TradeNode};
use crate::Result;

/// The latest steps of the card's own history.
const OWN_TRADES: usize = 24;
const NODES: usize = 48;
const FORKS: usize = 4;
/// The cards of a forked trade that are followed onward, to show what else it undid.
const CARDS_FOLLOWED: usize = 4;

/// Packs and trades in the order of their arrival, in which parents come first. A pack has no [`Trade`].
type Chosen = BTreeMap<Seq, Option<Trade>>;

impl Reader<'_> {
    pub(super) fn graph(&self, audit: &Audit, cheats: &[Cheat]) -> Result<TradeGraph> {
        let forks: Vec<_> = cheats.iter().filter(|cheat| !offers_of(cheat).is_empty()).take(FORKS).collect();
        let own = audit.history.iter().rev().take(OWN_TRADES).map(|trade| trade.id);
        let mut wanted: VecDeque<_> = own.chain([audit.pack.id]).collect();
        wanted.extend(forks.iter().flat_map(|fork| offers_of(fork)));
        for offer in forks.iter().flat_map(|fork| offers_of(fork)) {
            wanted.extend(self.fallen_around(offer)?);
        }
        let (chosen, mut left_out) = self.choose(wanted)?;
        left_out.extend(audit.history.iter().map(|trade| trade.id));

        let (mut graph, mut ranks) = (TradeGraph::default(), HashMap::new());
        for (&seq, trade) in &chosen {
            let node = self.node(seq)?;
            let inputs = trade.iter().flat_map(|trade| &trade.moves);
            let mut rank = 0;
            for (moved, parent) in inputs.filter_map(|moved| Some((moved, ranks.get(&moved.follows)?))) {
                rank = rank.max(parent + 1);
                graph.edges.push(TradeEdge {
                    from: moved.follows.to_string(),
                    to: node.name.to_string(),
                    card: moved.card.to_string(),
                    card_name: self.card_names(&[moved.card])?,
                    retry: moved.is_retry,
                });
            }
            ranks.insert(node.name, rank);
            left_out.remove(&node.name);
            graph.nodes.push(self.trade_node(&node, rank, &audit.card.id)?);
        }
        graph.forks = forks.iter().map(|fork| self.fork(fork, &chosen)).collect::<Result<_>>()?;
        Ok(TradeGraph { omitted: left_out.len() as u32, ..graph })
    }

    /// The rolled-back trades of the cards in an offer.
    fn fallen_around(&self, offer: &Id) -> Result<Vec<Id>> {
        let mut fallen = Vec::new();
        for moved in self.known_trade(offer)?.moves.iter().take(CARDS_FOLLOWED) {
            let history = self.card_history(&moved.card)?.into_iter();
            fallen.extend(
                history.filter(|trade| trade.status == Status::RolledBack).take(NODES).map(|trade| trade.id),
            );
        }
        Ok(fallen)
    }

    /// Takes what is wanted and then its parents, nearest first, until the picture is full.
    fn choose(&self, mut wanted: VecDeque<Id>) -> Result<(Chosen, BTreeSet<Id>)> {
        let mut chosen = Chosen::new();
        while chosen.len() < NODES
            && let Some(name) = wanted.pop_front()
        {
            if let Some(seq) = self.find(&name)?.filter(|seq| !chosen.contains_key(seq)) {
                let trade = self.trade(&name)?;
                wanted.extend(trade.iter().flat_map(|trade| &trade.moves).map(|moved| moved.follows));
                chosen.insert(seq, trade);
            }
        }
        Ok((chosen, wanted.into_iter().collect()))
    }

    fn trade_node(&self, node: &Node, rank: u32, card: &CardId) -> Result<TradeNode> {
        Ok(TradeNode {
            id: node.name.to_string(),
            kind: if node.is_pack() { AuditStepKind::Pack } else { AuditStepKind::Trade },
            status: node.status().into(),
            from: self.person(&node.proposer)?,
            to: self.person(&node.partner)?,
            rank,
            on_path: node.leg(card).is_some(),
        })
    }

    fn fork(&self, cheat: &Cheat, chosen: &Chosen) -> Result<TradeFork> {
        let (offers, mut undid) = (offers_of(cheat), Vec::new());
        for trade in chosen.values().flatten().filter(|trade| trade.status == Status::RolledBack) {
            let fall = self.why_fallen(&trade.id)?;
            let fell_with_it = fall.is_some_and(|fall| match fall.cause {
                Cause::Fork(other) => offers_of(&other).iter().any(|offer| offers.contains(offer)),
                _ => offers.contains(&fall.origin),
            });
            if fell_with_it || offers.contains(&trade.id) {
                undid.push(trade.id.to_string());
            }
        }
        Ok(TradeFork { proof: self.proof(cheat)?, undid })
    }
}

/// The offers that carry a cheat's conflicting signatures. A false mint has none.
pub(super) fn offers_of(cheat: &Cheat) -> &[Id] {
    match &cheat.offence {
        Offence::DoubleSpend { offers, .. } | Offence::DoubleSeal { offers, .. } => offers,
        Offence::TwoAnswers { offer } => std::slice::from_ref(offer),
        Offence::DoubleMint { .. } | Offence::DoubleSerial { .. } => &[],
    }
}
