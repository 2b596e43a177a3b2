//! The verdict, in two passes from parents to children: finality, and then standing, which depends on it.

use std::mem::take;

use super::inquiry::{attempts, final_rival, holding};
use super::node::Spend;
use super::{Graph, GraphMut, Judge, Node, Rulings, Seq, Whereabouts};
use crate::{CardId, Reply};

impl Judge {
    pub fn settle<G: GraphMut>(&mut self, graph: &mut G) -> Result<Rulings, G::Error> {
        while let Some(seq) = self.finality.pop_first() {
            self.judge_finality(graph, seq)?;
        }
        while let Some(seq) = self.standing.pop_first() {
            self.judge_standing(graph, seq)?;
        }
        let mut cards = Vec::new();
        for (source, card) in take(&mut self.holdings) {
            let node = graph.node(source)?;
            let leg = node.traced(&card);
            if node.stands && leg.holding.onward.is_none() {
                let owner = (!leg.holding.forked).then(|| node.receiver(leg));
                cards.push(Whereabouts { card, owner, source });
            }
        }
        Ok(Rulings { cards, cheats: take(&mut self.cheats) })
    }

    fn judge_finality<G: GraphMut>(&mut self, graph: &mut G, seq: Seq) -> Result<(), G::Error> {
        let node = graph.node(seq)?;
        let mut is_final = true;
        for (leg, spend) in node.spends() {
            let spent = holding(graph, spend.source, &leg.card)?;
            is_final &=
                spent.sealed == Some(seq) && !spent.sealed_twice && graph.node(spend.source)?.is_final;
        }
        if is_final == node.is_final {
            return Ok(());
        }
        for (leg, spend) in node.spends() {
            self.finality.extend(leg.holding.sealed);
            self.standing.extend(attempts(graph, spend.source, &leg.card)?);
        }
        drop(node);
        graph.update(seq, |node| node.is_final = is_final)
    }

    fn judge_standing<G: GraphMut>(&mut self, graph: &mut G, seq: Seq) -> Result<(), G::Error> {
        let node = graph.node(seq)?;
        let stands = node.is_final || (node.has(Reply::Accept) && is_sound(graph, &node)?);
        // Only the first user of a slot needs telling: if there is a second, both are forked whatever we say.
        for (leg, spend) in node.spends() {
            let released = !stands
                && node.is_signed(leg)
                && !node.is_forked(leg)
                && is_entitled(graph, &leg.card, spend)?;
            if released != spend.released {
                graph.update(seq, |node| node.spend_mut(&leg.card).released = released)?;
                self.standing.extend(spend.retried_by);
            }
            if stands != node.stands {
                graph.update(spend.source, |source| {
                    let onward = &mut source.holding_mut(&leg.card).onward;
                    *onward = if stands { Some(seq) } else { onward.filter(|&onward| onward != seq) };
                })?;
                self.standing.extend(leg.holding.spent_by);
                self.holdings.insert((if stands { seq } else { spend.source }, leg.card));
            }
        }
        if stands == node.stands { Ok(()) } else { graph.update(seq, |node| node.stands = stands) }
    }
}

/// Whether nothing but a lack of acceptance keeps an offer that is not final from standing.
fn is_sound<G: Graph>(graph: &G, node: &Node) -> Result<bool, G::Error> {
    for (leg, spend) in node.spends() {
        if node.is_forked(leg)
            || !is_entitled(graph, &leg.card, spend)?
            || final_rival(graph, spend.source, &leg.card)?.is_some()
        {
            return Ok(false);
        }
    }
    Ok(node.two_faced().is_none())
}

/// Whether the sender really held the card.
pub(super) fn is_entitled<G: Graph>(graph: &G, card: &CardId, spend: Spend) -> Result<bool, G::Error> {
    let followed = graph.node(spend.follows)?;
    Ok(if spend.is_retry() { followed.spend(card).released } else { followed.stands })
}
