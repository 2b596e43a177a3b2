//! Whose seals a trade waits for, worked out once for each trade however many cards ask.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::inquiry::holding;
use super::{Graph, Node, Seq};
use crate::Key;

/// Anyone can be an issuer, and a history that gained one with each trade would cost its length squared.
const NAMED_ISSUERS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Awaited {
    /// The issuers who have yet to seal this trade or one before it: the lowest 64 keys, if there are more.
    pub issuers: BTreeSet<Key>,
    /// An issuer has sealed a rival of one of those trades, so this one can never be final.
    pub is_hopeless: bool,
    /// An earlier trade is not final either.
    pub has_unsealed_past: bool,
}

/// Answers already found. They hold only while the graph is unchanged.
#[derive(Default)]
pub struct AwaitedSeals(HashMap<Seq, Rc<Awaited>>);

impl AwaitedSeals {
    pub fn of<G: Graph>(&mut self, graph: &G, seq: Seq) -> Result<Awaited, G::Error> {
        let (mut unknown, mut pending) = (BTreeSet::new(), BTreeSet::from([seq]));
        while let Some(seq) = pending.pop_last() {
            let node = graph.node(seq)?;
            if !node.is_final && !self.0.contains_key(&seq) {
                unknown.insert(seq);
                pending.extend(node.spends().map(|(_, spend)| spend.source));
            }
        }
        for seq in unknown {
            let awaited = self.combine(graph, seq, &*graph.node(seq)?)?;
            self.0.insert(seq, awaited);
        }
        Ok(self.0.get(&seq).map(|awaited| (**awaited).clone()).unwrap_or_default())
    }

    fn combine<G: Graph>(&self, graph: &G, seq: Seq, node: &Node) -> Result<Rc<Awaited>, G::Error> {
        let mut awaited = Awaited::default();
        let mut parents = BTreeMap::new();
        for (leg, spend) in node.spends() {
            awaited.issuers.extend((!leg.sealed).then_some(leg.issuer));
            awaited.is_hopeless |= holding(graph, spend.source, &leg.card)?.is_sealed_against(seq);
            parents.extend(self.0.get_key_value(&spend.source));
        }
        for parent in parents.values() {
            awaited.issuers.extend(&parent.issuers);
            awaited.is_hopeless |= parent.is_hopeless;
            awaited.has_unsealed_past = true;
        }
        while awaited.issuers.len() > NAMED_ISSUERS {
            awaited.issuers.pop_last();
        }
        // Most trades of a long history await just what their parents do.
        Ok(parents
            .into_values()
            .find(|parent| ***parent == awaited)
            .cloned()
            .unwrap_or_else(|| awaited.into()))
    }
}
