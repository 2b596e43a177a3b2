//! Questions put to a settled graph. None recurses, since a history may be very deep.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::node::{Holding, Spend};
use super::settle::is_entitled;
use super::{
    Cause, Cheat, Exposure, Fall, Graph, Leg, NextTransfer, Node, Offence, Seq, Status, Whereabouts,
};
use crate::{CardId, Id, Key, Reply, Transfer};

pub trait Inquiry: Graph + Sized {
    /// Traces a card forward from a pack or standing trade that holds it.
    fn whereabouts(&self, mut source: Seq, card: CardId) -> Result<Whereabouts, Self::Error> {
        while let Some(onward) = holding(self, source, &card)?.onward {
            source = onward;
        }
        let node = self.node(source)?;
        let leg = node.traced(&card);
        Ok(Whereabouts { card, owner: (!leg.holding.forked).then(|| node.receiver(leg)), source })
    }

    /// The first unused slot of whoever received `card` in `source`.
    fn next_transfer(&self, source: Seq, card: CardId) -> Result<NextTransfer, Self::Error> {
        let mut last = self.node(source)?;
        let sender = last.receiver(last.traced(&card));
        let mut used = last.traced(&card).holding.spent_by;
        while let Some(attempt) = used {
            last = self.node(attempt)?;
            used = last.spend(&card).retried_by;
        }
        Ok(NextTransfer {
            transfer: Transfer { card, sender, follows: last.name },
            locked_by: (last.status() == Status::Open).then_some(last.name),
        })
    }

    /// A card that the partner cannot give in this unaccepted offer without forking, having signed its slot.
    fn taken_slot(&self, offer: &Node) -> Result<Option<(CardId, Seq)>, Self::Error> {
        for (leg, spend) in offer.spends().filter(|(leg, _)| !leg.from_proposer) {
            let followed = self.node(spend.follows)?;
            let user = if spend.is_retry() {
                followed.spend(&leg.card).retried_by
            } else {
                followed.traced(&leg.card).holding.spent_by
            };
            if let Some(user) = user {
                return Ok(Some((leg.card, user)));
            }
        }
        Ok(None)
    }

    /// Why a trade does not stand, or why an offer would not if it were accepted.
    fn fall(&self, seq: Seq) -> Result<Option<Fall>, Self::Error> {
        trace_fall(self, seq, &mut Known::default())
    }

    /// [`Inquiry::fall`] for each offer that is named. A long rolled-back history is walked only once.
    fn falls(&self, offers: impl Iterator<Item = Option<Id>>) -> Result<Vec<Option<Fall>>, Self::Error> {
        let mut known = Known::default();
        let explain = |offer: Option<Id>| match offer.map_or(Ok(None), |offer| self.find(&offer))? {
            Some(seq) => trace_fall(self, seq, &mut known),
            None => Ok(None),
        };
        offers.map(explain).collect()
    }

    /// An honest issuer seals what stands, once, and never two attempts on one holding.
    fn may_seal(&self, issuer: &Key, node: &Node) -> Result<bool, Self::Error> {
        let mut has_own = false;
        for (leg, spend) in node.spends().filter(|(leg, _)| leg.issuer == *issuer) {
            if holding(self, spend.source, &leg.card)?.sealed.is_some() {
                return Ok(false);
            }
            has_own = true;
        }
        Ok(has_own && node.stands)
    }

    fn exposure(&self, seq: Seq) -> Result<Exposure, Self::Error> {
        let mut exposure = Exposure::default();
        let mut pending = BTreeSet::from([seq]);
        while let Some(seq) = pending.pop_last() {
            let node = self.node(seq)?;
            if node.is_final {
                continue;
            }
            exposure.trades += 1;
            exposure.parties.extend([node.proposer, node.partner]);
            for (leg, spend) in node.spends() {
                let spent = holding(self, spend.source, &leg.card)?;
                exposure.issuers.insert(leg.issuer);
                exposure.awaited.extend((!leg.sealed).then_some(leg.issuer));
                exposure.has_retry |= spend.is_retry();
                exposure.is_hopeless |= spent.is_sealed_against(seq);
                pending.insert(spend.source);
            }
        }
        Ok(exposure)
    }

    /// A card's pack and every signed attempt to move it, parents first.
    fn history(&self, pack: Seq, card: &CardId) -> Result<Vec<Seq>, Self::Error> {
        let (mut history, mut pending) = (Vec::new(), BTreeSet::from([pack]));
        while let Some(seq) = pending.pop_first() {
            history.push(seq);
            pending.extend(attempts(self, seq, card)?);
        }
        Ok(history)
    }

    /// The roots and all that their verdicts depend on: what each follows, and every signed rival.
    /// The search does not pass through a node that `within` rejects.
    fn closure(
        &self,
        roots: impl IntoIterator<Item = Seq>,
        within: impl Fn(Seq) -> bool,
    ) -> Result<BTreeSet<Seq>, Self::Error> {
        let (mut closure, mut pending) = (BTreeSet::new(), BTreeSet::from_iter(roots));
        let mut contested = HashSet::new();
        while let Some(seq) = pending.pop_last() {
            if !within(seq) || !closure.insert(seq) {
                continue;
            }
            for (leg, spend) in self.node(seq)?.spends() {
                pending.insert(spend.follows);
                let alone =
                    spend.previous.is_none() && holding(self, spend.source, &leg.card)?.latest == Some(seq);
                if !alone && contested.insert((spend.source, leg.card)) {
                    pending.extend(attempts(self, spend.source, &leg.card)?);
                }
            }
        }
        Ok(closure)
    }

    /// For each holding that an offer spends, the attempt signed last, and the one signed just before its own.
    ///
    /// If a set holds only some of the attempts on a holding, one of those has a neighbour outside it.
    fn neighbours(&self, node: &Node) -> Result<Vec<Seq>, Self::Error> {
        let mut neighbours = Vec::new();
        for (leg, spend) in node.spends() {
            neighbours.extend(spend.previous);
            neighbours.extend(holding(self, spend.source, &leg.card)?.latest);
        }
        Ok(neighbours)
    }

    /// Whether the graph holds an attempt that `transfer` would be a rival of.
    fn has_rival(&self, transfer: &Transfer) -> Result<bool, Self::Error> {
        let Some(follows) = self.find(&transfer.follows)? else { return Ok(false) };
        let followed = self.node(follows)?;
        let rival = |leg: &Leg| followed.receiver(leg) != transfer.sender || leg.holding.latest.is_some();
        Ok(followed.leg(&transfer.card).is_some_and(rival))
    }
}

impl<G: Graph> Inquiry for G {}

/// What earlier searches have found.
#[derive(Default)]
struct Known {
    falls: HashMap<Seq, Fall>,
    /// What keeps any retry of an attempt from standing.
    retries: HashMap<(Seq, CardId), Obstacle>,
}

#[derive(Clone, Copy)]
enum Obstacle {
    Here(Cause),
    /// A card came from this offer, which does not stand.
    Fallen(Seq),
}

fn trace_fall<G: Graph>(graph: &G, mut seq: Seq, known: &mut Known) -> Result<Option<Fall>, G::Error> {
    let mut path = Vec::new();
    let fall = loop {
        let node = graph.node(seq)?;
        if node.stands {
            return Ok(None);
        }
        if !path.is_empty() && !node.has(Reply::Accept) {
            break Fall { origin: node.name, cause: Cause::NotAccepted };
        }
        if let Some(&fall) = known.falls.get(&seq) {
            break fall;
        }
        path.push(seq);
        match obstacle(graph, &node, known)? {
            Some(Obstacle::Here(cause)) => break Fall { origin: node.name, cause },
            Some(Obstacle::Fallen(source)) => seq = source,
            None => return Ok(None),
        }
    };
    known.falls.extend(path.into_iter().map(|seq| (seq, fall)));
    Ok(Some(fall))
}

fn obstacle<G: Graph>(graph: &G, node: &Node, known: &mut Known) -> Result<Option<Obstacle>, G::Error> {
    if let Some(who) = node.two_faced() {
        let offence = Offence::TwoAnswers { offer: node.name };
        return Ok(Some(Obstacle::Here(Cause::Fork(Cheat { who, offence }))));
    }
    for (leg, spend) in node.spends() {
        if let Some(cheat) = fork(graph, node, leg)? {
            return Ok(Some(Obstacle::Here(Cause::Fork(cheat))));
        }
        if let Some(rival) = final_rival(graph, spend.source, &leg.card)? {
            return Ok(Some(Obstacle::Here(Cause::Superseded {
                card: leg.card,
                by: graph.node(rival)?.name,
            })));
        }
    }
    for (leg, spend) in node.spends() {
        if !is_entitled(graph, &leg.card, spend)? {
            return why_not_entitled(graph, leg.card, spend, known).map(Some);
        }
    }
    Ok(None)
}

fn why_not_entitled<G: Graph>(
    graph: &G,
    card: CardId,
    mut spend: Spend,
    known: &mut Known,
) -> Result<Obstacle, G::Error> {
    let mut retried = Vec::new();
    let obstacle = loop {
        if !spend.is_retry() {
            break Obstacle::Fallen(spend.source);
        }
        if let Some(&obstacle) = known.retries.get(&(spend.follows, card)) {
            break obstacle;
        }
        retried.push(spend.follows);
        let earlier = graph.node(spend.follows)?;
        if let Some(cheat) = fork(graph, &earlier, earlier.traced(&card))? {
            break Obstacle::Here(Cause::Fork(cheat));
        }
        if earlier.stands {
            break Obstacle::Here(Cause::Superseded { card, by: earlier.name });
        }
        spend = earlier.spend(&card);
    };
    known.retries.extend(retried.into_iter().map(|attempt| ((attempt, card), obstacle)));
    Ok(obstacle)
}

fn fork<G: Graph>(graph: &G, node: &Node, leg: &Leg) -> Result<Option<Cheat>, G::Error> {
    let offence = match leg.spend.and_then(|spend| spend.twin) {
        Some(twin) => Offence::DoubleSpend { card: leg.card, offers: [node.name, graph.node(twin)?.name] },
        None if node.is_forked(leg) => Offence::TwoAnswers { offer: node.name },
        None => return Ok(None),
    };
    Ok(Some(Cheat { who: node.sender(leg), offence }))
}

pub(super) fn holding<G: Graph>(graph: &G, source: Seq, card: &CardId) -> Result<Holding, G::Error> {
    Ok(graph.node(source)?.traced(card).holding)
}

/// Every signed attempt to spend what `source` gave.
pub(super) fn attempts<G: Graph>(graph: &G, source: Seq, card: &CardId) -> Result<Vec<Seq>, G::Error> {
    let mut attempts = Vec::new();
    let mut next = holding(graph, source, card)?.latest;
    while let Some(seq) = next {
        attempts.push(seq);
        next = graph.node(seq)?.spend(card).previous;
    }
    Ok(attempts)
}

/// The final attempt on a holding. Only the first one sealed can be: a second seal voids both.
pub(super) fn final_rival<G: Graph>(graph: &G, source: Seq, card: &CardId) -> Result<Option<Seq>, G::Error> {
    let Some(sealed) = holding(graph, source, card)?.sealed else { return Ok(None) };
    Ok(graph.node(sealed)?.is_final.then_some(sealed))
}
