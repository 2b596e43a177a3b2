//! Verdicts and their reasons, in a player's words.

use freehold_ledger::{CardId, Cause, Cheat, Fall, Id, Key, Offence};
use freehold_store::Card;

use super::graph::offers_of;
use super::{CheatProof, Pending, Reader};
use crate::Result;
use crate::words::listed;

impl Reader<'_> {
    pub(super) fn name(&self, key: &Key) -> Result<String> {
        Ok(self.person(key)?.name)
    }

    pub(super) fn names<'k>(
        &self,
        keys: impl IntoIterator<Item = &'k Key>,
        conjunction: &str,
    ) -> Result<String> {
        Ok(listed(&keys.into_iter().map(|key| self.name(key)).collect::<Result<Vec<_>>>()?, conjunction))
    }

    pub(super) fn card_names(&self, cards: &[CardId]) -> Result<String> {
        let names = cards.iter().map(|card| self.card_name(&self.known_card(card)?));
        Ok(listed(&names.collect::<Result<Vec<_>>>()?, "and"))
    }

    pub(super) fn card_pending(&self, card: &Card) -> Result<Option<Pending>> {
        (!card.is_final).then(|| self.pending(&card.source)).transpose()
    }

    /// What a standing trade waits for, and what could undo it.
    pub(super) fn pending(&self, trade: &Id) -> Result<Pending> {
        self.pending.get(*trade, || {
            let (awaited, trade) = (self.awaited_by(trade)?, self.known_trade(trade)?);
            let wait = if awaited.is_hopeless {
                "It can never be final, since an issuer has sealed a rival trade in its past.".to_owned()
            } else {
                let issuers = self.names(&awaited.issuers, "and")?;
                format!("It is not final until it is sealed by {issuers}: connect to them, or send them its file and open the one that they send back.")
            };
            let parties = [trade.proposer, trade.partner];
            let others = self.names(parties.iter().filter(|&&party| party != self.me), "or")?;
            let earlier =
                if awaited.has_unsealed_past { ", or a party to an earlier unsealed trade," } else { "" };
            let explanation =
                format!("{wait} {others}{earlier} could still undo it by spending a card twice.");
            Ok(Pending { awaiting: self.persons(&awaited.issuers)?, explanation })
        })
    }

    /// Why `trade` does not stand, as a clause.
    pub(super) fn reason(&self, trade: &Id, Fall { origin, cause }: &Fall) -> Result<String> {
        let cause = match cause {
            Cause::Fork(cheat) => self.accusation(cheat)?,
            Cause::NotAccepted => "nobody is known to have accepted it".to_owned(),
            Cause::Superseded { card, by } => {
                format!("{} had already changed hands in trade {by:.8}", self.card_names(&[*card])?)
            }
        };
        Ok(match origin == trade {
            true => cause,
            false => format!("it was built on trade {origin:.8}, which fell because {cause}"),
        })
    }

    pub(crate) fn proof(&self, cheat: &Cheat) -> Result<CheatProof> {
        let mut trades: Vec<_> = offers_of(cheat).iter().map(Id::to_string).collect();
        trades.sort_unstable();
        let whose = if self.home.holds(&cheat.who) { "Your" } else { "Their" };
        let text = format!("{}. {whose} own signatures prove it.", self.accusation(cheat)?);
        Ok(CheatProof { cheater: self.person(&cheat.who)?, text, trades })
    }

    fn accusation(&self, Cheat { who, offence }: &Cheat) -> Result<String> {
        let deed = match offence {
            Offence::DoubleSpend { card, .. } => format!("spent {} twice", self.card_names(&[*card])?),
            Offence::TwoAnswers { offer } => format!("answered offer {offer:.8} both yes and no"),
            Offence::DoubleSeal { card, .. } => {
                format!("sealed two rival trades of {}", self.card_names(&[*card])?)
            }
            Offence::DoubleMint { pack } => format!("minted pack {pack:.8} in two ways"),
            Offence::DoubleSerial { packs: [first, second] } => {
                format!("used one serial number in packs {first:.8} and {second:.8}")
            }
        };
        Ok(format!("{} {deed}", self.name(who)?))
    }
}
