//! Who could undo a trade that is final. A seal is its issuer's word, which is worth less from a party to the trade.

use std::collections::BTreeSet;

use freehold_ledger::Key;
use freehold_store::Trade;

use super::Reader;
use crate::{Result, home};

impl Reader<'_> {
    /// Who could undo these final trades, as a sentence.
    pub(super) fn assurance<'t>(&self, trades: impl IntoIterator<Item = &'t Trade>) -> Result<String> {
        let mut judges = BTreeSet::new();
        for trade in trades {
            let issuers = trade.moves.iter().map(|moved| moved.issuer).collect();
            let found = self.parties_who_issue(&[trade.proposer, trade.partner].into(), &issuers)?;
            judges.extend(found.into_iter().map(|(party, _)| party));
        }
        if judges.is_empty() {
            return Ok("Only an issuer that cheats could undo it.".to_owned());
        }
        Ok(format!(
            "{} could still undo it, as both a trader and the issuer, and would then be named as a cheater.",
            self.names(&judges, "or")?
        ))
    }

    /// Each of the other `parties` who is one of the `issuers` or runs one as their press, with that issuer.
    ///
    /// No record ties a press to its player, so it is known by its name alone.
    pub(super) fn parties_who_issue(
        &self,
        parties: &BTreeSet<Key>,
        issuers: &BTreeSet<Key>,
    ) -> Result<Vec<(Key, Key)>> {
        let others = issuers.iter().filter(|issuer| !self.home.holds(issuer));
        let issuers = others.map(|key| Ok((*key, home::name_of(self, key)?))).collect::<Result<Vec<_>>>()?;
        let mut found = Vec::new();
        for party in parties.iter().filter(|party| **party != self.me) {
            let press = home::press_name(&home::name_of(self, party)?);
            let theirs = issuers.iter().filter(|(issuer, name)| issuer == party || *name == press);
            found.extend(theirs.map(|(issuer, _)| (*party, *issuer)));
        }
        Ok(found)
    }
}
