//! Admission, and the facts that no later record can undo: signatures on slots, forks and seals.
//!
//! A refusal leaves the graph as it was.

use super::node::{Holding, Spend};
use super::{Cheat, GraphMut, Judge, Leg, Node, Offence, Seq, Status};
use crate::{Answer, CardId, Id, Key, Mint, Offer, Refusal, Reply, Seal, Transfer};

impl Judge {
    /// Adds a pack that the graph does not hold yet, and whose draw has been checked.
    pub fn admit_pack<G: GraphMut>(
        &mut self,
        graph: &mut G,
        seq: Seq,
        issuer: Key,
        mint: &Mint,
    ) -> Result<(), G::Error> {
        let name = mint.request_id();
        let leg = |place| Leg {
            card: CardId::in_pack(&name, place),
            issuer,
            from_proposer: true,
            depth: 0,
            sealed: true,
            spend: None,
            holding: Holding::default(),
        };
        let legs = (0..).take(mint.serials.len()).map(leg).collect();
        let (proposer, partner) = (issuer, mint.player);
        let node = Node { name, proposer, partner, legs, replies: [false; 4], stands: true, is_final: true };
        self.holdings.extend(node.legs.iter().map(|leg| (seq, leg.card)));
        graph.insert(seq, node)
    }

    /// Adds an offer that the graph does not hold yet.
    pub fn admit_offer<G: GraphMut>(
        &mut self,
        graph: &mut G,
        seq: Seq,
        name: Id,
        proposer: Key,
        offer: &Offer,
    ) -> Result<(), G::Error> {
        let legs = offer.transfers.iter().map(|transfer| link(graph, transfer, proposer));
        let (legs, partner) = (legs.collect::<Result<_, _>>()?, offer.partner);
        let node =
            Node { name, proposer, partner, legs, replies: [false; 4], stands: false, is_final: false };
        graph.insert(seq, node)?;
        self.sign_legs(graph, seq, true)
    }

    /// Returns the offer's place if the answer is news.
    pub fn admit_answer<G: GraphMut>(
        &mut self,
        graph: &mut G,
        id: Id,
        signer: Key,
        &Answer { offer, reply }: &Answer,
    ) -> Result<Option<Seq>, G::Error> {
        let seq = graph.find(&offer)?.ok_or(Refusal::Missing(offer))?;
        let node = graph.node(seq)?;
        if node.is_pack() || node.author(reply) != signer {
            return Err(Refusal::WrongSigner(id).into());
        }
        if node.has(reply) {
            return Ok(None);
        }
        drop(node);
        let two_faced = graph.update(seq, |node| {
            node.replies[reply as usize] = true;
            node.said_both(reply)
        })?;
        if reply == Reply::Accept {
            self.sign_legs(graph, seq, false)?;
            self.count_seals(graph, seq)?;
        }
        if two_faced {
            self.cheats.push(Cheat { who: signer, offence: Offence::TwoAnswers { offer } });
            let node = graph.node(seq)?;
            for (leg, spend) in node.spends().filter(|(leg, _)| node.sender(leg) == signer) {
                self.note_fork(graph, spend.source, leg.card)?;
            }
        }
        self.standing.insert(seq);
        Ok(Some(seq))
    }

    /// Returns the offer's place if the seal is news.
    pub fn admit_seal<G: GraphMut>(
        &mut self,
        graph: &mut G,
        id: Id,
        signer: Key,
        &Seal { offer }: &Seal,
    ) -> Result<Option<Seq>, G::Error> {
        let seq = graph.find(&offer)?.ok_or(Refusal::Missing(offer))?;
        let sealed =
            graph.node(seq)?.spends().find(|(leg, _)| leg.issuer == signer).map(|(leg, _)| leg.sealed);
        if sealed.ok_or(Refusal::WrongSigner(id))? {
            return Ok(None);
        }
        let accepted = graph.update(seq, |node| {
            node.legs.iter_mut().for_each(|leg| leg.sealed |= leg.issuer == signer);
            node.has(Reply::Accept)
        })?;
        if accepted {
            self.count_seals(graph, seq)?;
        }
        Ok(Some(seq))
    }

    /// Enters one party's legs as signed attempts on their holdings.
    fn sign_legs<G: GraphMut>(&mut self, graph: &mut G, seq: Seq, by_proposer: bool) -> Result<(), G::Error> {
        let node = graph.node(seq)?;
        for (leg @ &Leg { card, .. }, spend) in
            node.spends().filter(|(leg, _)| leg.from_proposer == by_proposer)
        {
            let previous =
                graph.update(spend.source, |source| source.holding_mut(&card).latest.replace(seq))?;
            let first = graph.update(spend.follows, |followed| {
                let slot = if spend.is_retry() {
                    &mut followed.spend_mut(&card).retried_by
                } else {
                    &mut followed.holding_mut(&card).spent_by
                };
                *slot.get_or_insert(seq)
            })?;
            let twin = (first != seq).then_some(first);
            graph.update(seq, |node| *node.spend_mut(&card) = Spend { previous, twin, ..spend })?;
            if let Some(twin) = twin {
                let other = graph.update(twin, |twin| {
                    twin.spend_mut(&card).twin.get_or_insert(seq);
                    twin.name
                })?;
                let offence = Offence::DoubleSpend { card, offers: [other, node.name] };
                self.cheats.push(Cheat { who: node.sender(leg), offence });
                self.note_fork(graph, spend.source, card)?;
                self.standing.insert(twin);
            }
        }
        self.standing.insert(seq);
        Ok(())
    }

    fn note_fork<G: GraphMut>(&mut self, graph: &mut G, source: Seq, card: CardId) -> Result<(), G::Error> {
        self.holdings.insert((source, card));
        graph.update(source, |source| source.holding_mut(&card).forked = true)
    }

    /// Enters an accepted offer's seals on the holdings that it spends.
    fn count_seals<G: GraphMut>(&mut self, graph: &mut G, seq: Seq) -> Result<(), G::Error> {
        let node = graph.node(seq)?;
        for (&Leg { card, issuer, .. }, spend) in node.spends().filter(|(leg, _)| leg.sealed) {
            let first = graph.update(spend.source, |source| {
                let holding = source.holding_mut(&card);
                let first = *holding.sealed.get_or_insert(seq);
                holding.sealed_twice |= first != seq;
                first
            })?;
            if first != seq {
                let offers = [graph.node(first)?.name, node.name];
                self.cheats.push(Cheat { who: issuer, offence: Offence::DoubleSeal { card, offers } });
            }
            self.finality.insert(first);
        }
        Ok(())
    }
}

/// Checks that a transfer follows something that gave its sender the card, or their own answered attempt.
fn link<G: GraphMut>(graph: &G, transfer: &Transfer, proposer: Key) -> Result<Leg, G::Error> {
    let &Transfer { card, sender, follows: name } = transfer;
    let follows = graph.find(&name)?.ok_or(Refusal::Missing(name))?;
    let followed = graph.node(follows)?;
    let earlier = followed.leg(&card).ok_or(Refusal::NeverHeld(card))?;
    let source = match earlier.spend {
        _ if followed.receiver(earlier) == sender => follows,
        Some(attempt) if followed.sender(earlier) == sender => {
            if followed.status() == Status::Open || !followed.is_signed(earlier) {
                return Err(Refusal::StillOpen(name).into());
            }
            attempt.source
        }
        _ => return Err(Refusal::NeverHeld(card).into()),
    };
    Ok(Leg {
        card,
        issuer: earlier.issuer,
        from_proposer: sender == proposer,
        depth: earlier.depth.saturating_add(1),
        sealed: false,
        spend: Some(Spend { follows, source, ..Spend::default() }),
        holding: Holding::default(),
    })
}
