//! What stands in the way of a trade, and what could go wrong with it afterwards.

use freehold_ledger::rule::{Graph, Inquiry};
use freehold_ledger::{Exposure, Key, limits};
use freehold_store::{Card, Trade};

use super::{OfferDraft, Reader, TradeRisks};
use crate::{Node, Result, refuse};

/// A draft whose cards are all there to be traded.
pub(super) struct Terms {
    pub(super) partner: Key,
    pub(super) give: Vec<Card>,
    pub(super) want: Vec<Card>,
}

impl Node {
    pub fn offer_risks(&self, draft: &OfferDraft) -> Result<TradeRisks> {
        self.read(|reader| match reader.terms(draft) {
            Ok(terms) => reader.risks(&reader.exposure_under(&terms)?, !terms.want.is_empty()),
            Err(obstacle) => Ok(TradeRisks { obstacle: Some(obstacle.message), ..TradeRisks::default() }),
        })
    }
}

impl Reader<'_> {
    pub(super) fn terms(&self, OfferDraft { to, give, want }: &OfferDraft) -> Result<Terms> {
        let partner = self.find_key(to)?;
        if self.home.holds(&partner) {
            refuse!("That key is this home's own; name another player.");
        }
        if !(1..=limits::CARDS_PER_OFFER).contains(&(give.len() + want.len())) {
            refuse!("An offer moves 1 to {} cards; choose what to give or want.", limits::CARDS_PER_OFFER);
        }
        Ok(Terms { partner, give: self.free_cards(&self.me, give)?, want: self.free_cards(&partner, want)? })
    }

    fn free_cards(&self, sender: &Key, texts: &[String]) -> Result<Vec<Card>> {
        let cards = self.find_cards_of(sender, texts)?;
        for card in &cards {
            let name = self.card_name(card)?;
            match (card.owner, card.locked_by) {
                (None, _) => refuse!("{name} is burnt, so nobody can trade it; take it out of the offer."),
                (Some(owner), _) if owner != *sender => {
                    let (owner, sender) = (self.name(&owner)?, self.name(sender)?);
                    refuse!(
                        "{name} belongs to {owner}, not {sender}, as far as this home knows; take it out, or sync."
                    )
                }
                (_, Some(offer)) => {
                    refuse!(
                        "{name} is promised in the open offer {offer:.12}; its proposer must withdraw that first."
                    )
                }
                _ => {}
            }
        }
        Ok(cards)
    }

    fn exposure_under(&self, terms: &Terms) -> Result<Exposure> {
        let mut total = Exposure { parties: [terms.partner].into(), ..Exposure::default() };
        for card in terms.give.iter().chain(&terms.want) {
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
        let gains = offer.moves.iter().any(|moved| moved.receiver == self.me);
        Ok(TradeRisks {
            obstacle: self.obstacle(offer)?,
            ..self.risks(&self.exposure_of(&offer.id)?, gains)?
        })
    }

    fn obstacle(&self, offer: &Trade) -> Result<Option<String>> {
        let Some(seq) = self.find(&offer.id)? else { return Ok(None) };
        if let Some((card, _)) = self.taken_slot(&*self.node(seq)?)? {
            let card = self.card_names(&[card])?;
            return Ok(Some(format!(
                "You have put {card} in another trade since this offer; ask for a new one."
            )));
        }
        let Some(fall) = self.why_fallen(&offer.id)? else { return Ok(None) };
        let reason = self.reason(&offer.id, &fall)?;
        Ok(Some(format!("This trade would be rolled back at once, because {reason}; decline it.")))
    }

    fn risks(&self, exposure: &Exposure, gains: bool) -> Result<TradeRisks> {
        let mut warnings = Vec::new();
        for person in self.persons(exposure.parties.union(&exposure.issuers))? {
            if person.cheater && !person.me {
                warnings.push(format!("{} has cheated before, and could undo this trade.", person.name));
            }
        }
        for issuer in self.persons(&exposure.issuers)?.iter().filter(|issuer| !issuer.trusted) {
            let (name, key) = (&issuer.name, &issuer.key);
            warnings.push(format!(
                "This depends on cards of {name} ({key:.12}), an issuer that you do not trust."
            ));
        }
        if exposure.has_retry {
            let retry = "A card in it, or in its unsealed past, was offered before; if that earlier offer turns \
                         out to stand, this trade falls.";
            warnings.push(retry.to_owned());
        }
        let mut notes = Vec::from_iter((!gains).then(|| "You get nothing in return.".to_owned()));
        if exposure.is_hopeless {
            warnings.push("It can never be final, since an issuer has sealed a rival trade.".to_owned());
        } else {
            notes.push(format!(
                "It can be undone until it is sealed by {}.",
                self.names(&exposure.awaited, "and")?
            ));
        }
        Ok(TradeRisks { obstacle: None, warnings, notes })
    }
}
