//! A card's past, as the store has checked it afresh.

use freehold_ledger::{CardId, Cause, Cheat, Fall, Status};
use freehold_store::{OpenedPack, Trade};

use super::{Audit, AuditStep, AuditStepKind, Reader, TradeStatus, Wallet};
use crate::Result;
use crate::cards::BOOSTER;
use crate::error::WalletError;

const THIS_CARD: &str = "This card";

impl Wallet {
    pub fn audit(&self, card: &str) -> Result<Audit> {
        Reader::with(&self.home, |reader| reader.audit_view(&reader.audit(&reader.find_card(card)?.id)?))
    }

    /// Whether a card was drawn under other odds or a higher print run than its set shows.
    pub fn card_warnings(&self, card: &str) -> Result<Vec<String>> {
        Reader::with(&self.home, |reader| reader.card_warnings(THIS_CARD, &reader.find_card(card)?))
    }

    /// Whether a set has revisions with other odds or a higher print run than it shows.
    pub fn set_warnings(&self, set: &str) -> Result<Vec<String>> {
        Reader::with(&self.home, |reader| reader.set_warnings(&*reader.find_set(set, |_| true)?))
    }
}

impl Reader<'_> {
    fn audit_view(&self, audit: &freehold_store::Audit) -> Result<Audit> {
        let card = &audit.card;
        let mut history = vec![self.pack_step(&audit.pack)?];
        for (trade, fall) in audit.history.iter().zip(&audit.falls) {
            history.push(self.trade_step(&card.id, trade, fall.as_ref())?);
        }
        let (cheats, is_final) = (cheats(audit), card.is_final && card.owner.is_some());
        Ok(Audit {
            card: self.card_view(card)?,
            owner: card.owner.map(|owner| self.person(&owner)).transpose()?,
            is_final,
            finality: is_final.then(|| self.finality(&audit.history)).transpose()?,
            pending: card.owner.map_or(Ok(None), |_| self.card_pending(card))?,
            warnings: self.card_warnings(THIS_CARD, card)?,
            pack: self.draw_proof(&audit.pack)?,
            history,
            proofs: cheats.iter().map(|cheat| self.proof(cheat)).collect::<Result<_>>()?,
            graph: self.graph(audit, &cheats)?,
            records_checked: audit.records as u64,
        })
    }

    fn finality(&self, history: &[Trade]) -> Result<String> {
        let mut sealed = history.iter().filter(|trade| trade.status == Status::Final).peekable();
        Ok(match sealed.peek() {
            None => "Final. It is with the player who opened its pack, and nobody can undo that.".to_owned(),
            Some(_) => format!("Its history is final. {}", self.assurance(sealed)?),
        })
    }

    fn pack_step(&self, pack: &OpenedPack) -> Result<AuditStep> {
        let (from, to) = (self.person(&pack.issuer)?, self.person(&pack.mint.player)?);
        let (name, number) = (&pack.mint.request.pack, pack.mint.number);
        let kind = if name == BOOSTER { name.clone() } else { format!("{name} starter deck") };
        Ok(AuditStep {
            id: pack.id.to_string(),
            kind: AuditStepKind::Pack,
            status: TradeStatus::Final,
            time: pack.mint.request.time,
            depth: 0,
            text: format!("{} opened it in {kind} #{number} from {}.", to.name, from.name),
            from,
            to,
        })
    }

    fn trade_step(&self, card: &CardId, trade: &Trade, fall: Option<&Fall>) -> Result<AuditStep> {
        let moved = trade.moves.iter().find(|moved| moved.card == *card);
        let moved = moved.ok_or(WalletError::DamagedHistory)?;
        let (from, to) = (self.person(&moved.sender)?, self.person(&moved.receiver)?);
        let is_gift = trade.moves.iter().all(|other| other.sender == moved.sender);
        let (verb, ending) = match (trade.status, fall) {
            (Status::Open, _) => ("offered", ", and there is no answer yet".to_owned()),
            (Status::Declined, _) => ("offered", ", who declined".to_owned()),
            (Status::Withdrawn, _) => ("offered", ", and withdrew the offer".to_owned()),
            (_, fall) => {
                let reason = fall.map(|fall| self.reason(&trade.id, fall)).transpose()?;
                let ending = reason.map(|reason| format!(". That was rolled back, because {reason}"));
                (if is_gift { "gave" } else { "traded" }, ending.unwrap_or_default())
            }
        };
        Ok(AuditStep {
            id: trade.id.to_string(),
            kind: AuditStepKind::Trade,
            status: trade.status.into(),
            time: trade.time,
            depth: moved.depth,
            text: format!("{} {verb} it to {}{ending}.", from.name, to.name),
            from,
            to,
        })
    }
}

/// One proof against each cheater: where there is one, the fork that undid a trade of this card.
fn cheats(audit: &freehold_store::Audit) -> Vec<Cheat> {
    let forks = audit.falls.iter().flatten().filter_map(|fall| match fall.cause {
        Cause::Fork(cheat) => Some(cheat),
        _ => None,
    });
    let mut cheats: Vec<_> = forks.chain(audit.cheats.iter().copied()).collect();
    cheats.sort_by_key(|cheat| cheat.who);
    cheats.dedup_by_key(|cheat| cheat.who);
    cheats
}
