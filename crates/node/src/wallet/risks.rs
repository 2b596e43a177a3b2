//! What stands in the way of a trade, and what could go wrong with it afterwards.

use std::collections::{BTreeMap, BTreeSet};

use freehold_ledger::rule::{Graph, Inquiry};
use freehold_ledger::{Exposure, Id, Key, limits};
use freehold_store::{Card, Trade};

use super::{Consent, OfferDraft, Reader, Risk, TradeRisks, Wallet};
use crate::error::{Obstacle, WalletError};
use crate::{Error, Result};

/// A draft whose cards are all there to be traded.
pub(super) struct Swap {
    pub(super) partner: Key,
    pub(super) give: Vec<Card>,
    pub(super) want: Vec<Card>,
}

impl Swap {
    /// The same in whatever order the cards were named.
    fn hash(&self) -> Id {
        let ids = |cards: &[Card]| cards.iter().map(|card| card.id).collect::<BTreeSet<_>>();
        let terms = (self.partner, ids(&self.give), ids(&self.want));
        Id::of(&postcard::to_stdvec(&terms).expect("ids are plain data"))
    }
}

impl TradeRisks {
    /// Refuses unless `seen` is for these very terms and covers each of their risks. A risk that has gone is no bar.
    pub(crate) fn require(&self, seen: &Consent) -> Result<()> {
        if seen.terms != self.consent.terms {
            return Err(WalletError::OfferChanged.into());
        }
        let unseen =
            self.consent.risks.iter().zip(&self.warnings).filter(|(risk, _)| !seen.risks.contains(risk));
        let warnings: Vec<_> = unseen.map(|(_, warning)| warning.clone()).collect();
        if warnings.is_empty() { Ok(()) } else { Err(WalletError::NeedsConsent { warnings }.into()) }
    }
}

impl Wallet {
    pub fn offer_risks(&self, draft: &OfferDraft) -> Result<TradeRisks> {
        match self.judge_offer(draft) {
            Err(Error::Obstacle(obstacle)) => Ok(obstacle.into()),
            judged => judged,
        }
    }

    /// As [`Wallet::offer_risks`], but an obstacle is an error.
    pub(crate) fn judge_offer(&self, draft: &OfferDraft) -> Result<TradeRisks> {
        Reader::with(&self.home, |reader| reader.offer_risks(&reader.swap(draft)?))
    }
}

impl Reader<'_> {
    pub(super) fn swap(&self, OfferDraft { to, give, want }: &OfferDraft) -> Result<Swap> {
        let partner = self.find_key(to).map_err(as_obstacle)?;
        if self.home.holds(&partner) {
            return Err(Obstacle::OwnKey.into());
        }
        if !(1..=limits::CARDS_PER_OFFER).contains(&(give.len() + want.len())) {
            return Err(Obstacle::Size { most: limits::CARDS_PER_OFFER }.into());
        }
        Ok(Swap { partner, give: self.free_cards(&self.me, give)?, want: self.free_cards(&partner, want)? })
    }

    fn free_cards(&self, sender: &Key, texts: &[String]) -> Result<Vec<Card>> {
        let cards = self.find_cards_of(sender, texts).map_err(as_obstacle)?;
        for card in &cards {
            let name = self.card_name(card)?;
            match (card.owner, card.locked_by) {
                (None, _) => return Err(Obstacle::Burnt { card: name }.into()),
                (Some(owner), _) if owner != *sender => {
                    let (owner, sender) = (self.name(&owner)?, self.name(sender)?);
                    return Err(Obstacle::NotTheSenders { card: name, owner, sender }.into());
                }
                (_, Some(offer)) => return Err(Obstacle::Promised { card: name, offer }.into()),
                _ => {}
            }
        }
        Ok(cards)
    }

    pub(super) fn offer_risks(&self, swap: &Swap) -> Result<TradeRisks> {
        self.risks(swap.hash(), &self.exposure_under(swap)?, &swap.want)
    }

    fn exposure_under(&self, swap: &Swap) -> Result<Exposure> {
        let mut total = Exposure { parties: [swap.partner].into(), ..Exposure::default() };
        for card in swap.give.iter().chain(&swap.want) {
            let past = self.exposure_of(&card.source)?;
            total.issuers.extend(past.issuers.into_iter().chain([card.issuer]));
            total.awaited.extend(past.awaited.into_iter().chain([card.issuer]));
            total.parties.extend(past.parties);
            total.is_hopeless |= past.is_hopeless;
            total.has_retry |= past.has_retry || self.would_retry(card)?;
        }
        Ok(total)
    }

    fn would_retry(&self, card: &Card) -> Result<bool> {
        let Some(source) = self.find(&card.source)? else { return Ok(false) };
        Ok(self.next_transfer(source, card.id)?.transfer.follows != card.source)
    }

    /// What it would risk to accept an open offer that was made to me.
    pub(super) fn acceptance_risks(&self, offer: &Trade) -> Result<TradeRisks> {
        let to_me = offer.moves.iter().filter(|moved| moved.receiver == self.me);
        let gains = to_me.map(|moved| self.known_card(&moved.card)).collect::<Result<Vec<_>>>()?;
        Ok(TradeRisks {
            obstacle: self.obstacle(offer)?.as_ref().map(Obstacle::to_string),
            ..self.risks(offer.id, &self.exposure_of(&offer.id)?, &gains)?
        })
    }

    pub(super) fn obstacle(&self, offer: &Trade) -> Result<Option<Obstacle>> {
        let Some(seq) = self.find(&offer.id)? else { return Ok(None) };
        if let Some((card, _)) = self.taken_slot(&*self.node(seq)?)? {
            let card = self.card_names(&[card])?;
            return Ok(Some(Obstacle::Spent { card }));
        }
        let Some(fall) = self.why_fallen(&offer.id)? else { return Ok(None) };
        let reason = self.reason(&offer.id, &fall)?;
        Ok(Some(Obstacle::WouldFall { reason }))
    }

    fn risks(&self, terms: Id, exposure: &Exposure, gains: &[Card]) -> Result<TradeRisks> {
        let mut risks = Vec::new();
        for &key in exposure.parties.union(&exposure.issuers).filter(|key| **key != self.me) {
            risks.extend(self.person(&key)?.cheater.then_some(Risk::Cheater { key }));
        }
        for &key in &exposure.issuers {
            risks.extend((!self.person(&key)?.trusted).then_some(Risk::UntrustedIssuer { key }));
        }
        risks.extend(exposure.has_retry.then_some(Risk::Retry));
        risks.extend(exposure.is_hopeless.then_some(Risk::NeverFinal));
        let mut notes = Vec::from_iter(gains.is_empty().then(|| "You get nothing in return.".to_owned()));
        if !exposure.is_hopeless {
            notes.push(format!(
                "It can be undone until it is sealed by {}.",
                self.names(&exposure.awaited, "and")?
            ));
        }
        for (key, issuer) in self.parties_who_issue(&exposure.parties, &exposure.issuers)? {
            // To trust an issuer is to accept just this, so then it needs no agreement.
            let risk = Risk::PartyIssues { key };
            if self.person(&issuer)?.trusted {
                notes.push(self.warning(&risk)?);
            } else {
                risks.push(risk);
            }
        }
        risks.dedup();
        notes.dedup();
        risks.extend(self.other_draws(gains)?);
        let warnings = risks.iter().map(|risk| self.warning(risk)).collect::<Result<_>>()?;
        Ok(TradeRisks { obstacle: None, warnings, notes, consent: Consent { terms: Some(terms), risks } })
    }

    /// One risk for each revision, so that a large trade can still be read.
    fn other_draws(&self, gains: &[Card]) -> Result<Vec<Risk>> {
        let mut by_id: Vec<_> = gains.iter().collect();
        by_id.sort_unstable_by_key(|card| card.id);
        let mut risks = BTreeMap::new();
        for card in by_id {
            if !risks.contains_key(&card.set) && !self.card_warnings("", card)?.is_empty() {
                risks.insert(card.set, Risk::OtherDraw { card: card.id });
            }
        }
        Ok(risks.into_values().collect())
    }

    fn warning(&self, risk: &Risk) -> Result<String> {
        Ok(match risk {
            Risk::Cheater { key } => {
                format!("{} has cheated before, and could undo this trade.", self.name(key)?)
            }
            Risk::UntrustedIssuer { key } => {
                format!(
                    "This depends on cards of {} ({key:.12}), an issuer that you do not trust.",
                    self.name(key)?
                )
            }
            Risk::Retry => {
                "A card in it, or in its unsealed past, was offered before; if that earlier offer turns \
                            out to stand, this trade falls."
                    .to_owned()
            }
            Risk::NeverFinal => "It can never be final, since an issuer has sealed a rival trade.".to_owned(),
            Risk::PartyIssues { key } => format!(
                "{} is also the issuer of a card in it, so could undo it even once it is final.",
                self.name(key)?
            ),
            Risk::OtherDraw { card } => {
                let card = self.known_card(card)?;
                self.card_warnings(&self.card_name(&card)?, &card)?.join(" ")
            }
        })
    }
}

impl From<Obstacle> for TradeRisks {
    fn from(obstacle: Obstacle) -> Self {
        Self { obstacle: Some(obstacle.to_string()), ..Self::default() }
    }
}

/// A name that means nothing stands in the way of a trade. Any other failure is this home's own.
fn as_obstacle(error: Error) -> Error {
    match error {
        Error::Lookup(unknown) => Obstacle::Unknown(unknown).into(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::LookupError;

    #[test]
    fn a_failing_disk_is_no_obstacle() {
        assert!(matches!(as_obstacle(LookupError::MyCard("Ox".into()).into()), Error::Obstacle(_)));
        assert!(matches!(as_obstacle(freehold_store::Error::DiskFull.into()), Error::Store(_)));
    }
}
