//! Which cards and scripts the player need not be asked about.

use freehold_ledger::{Design, Id};
use freehold_table::{Game, OwnedCard};

use super::Games;
use super::library::built_in_designs;
use crate::Result;
use crate::cards::Person;
use crate::wallet::HeldCard;

/// The hashes of the scripts that the player has agreed to play under.
const ACCEPTED: &str = "accepted-scripts";

impl Games {
    /// Says of a card what a table needs in order to judge it, and to know whether to ask.
    pub(crate) fn vouch(&self, card: &HeldCard, issuer: &Person) -> Result<OwnedCard> {
        // An issuer's own names for a design and its print run make no difference at a table.
        let in_play = |design: &Design| (Game::for_play("", design), design.image);
        let is_built_in = built_in_designs()
            .any(|own| own.name == card.design.name && in_play(own) == in_play(&card.design));
        let has_familiar_script = match &card.design.script {
            Some(script) if built_in_designs().all(|own| own.script.as_ref() != Some(script)) => {
                self.has_accepted(&Id::of(script.as_bytes()))?
            }
            _ => true,
        };
        Ok(OwnedCard {
            owner: card.owner,
            issuer: card.issuer,
            design: Game::for_play(&card.design_id, &card.design),
            picture: card.design.image,
            is_vouched_for: is_built_in || issuer.trusted || self.home.holds(&card.issuer),
            has_familiar_script,
        })
    }

    pub(crate) fn accept(&self, scripts: &[Id]) -> Result<()> {
        if scripts.is_empty() {
            return Ok(());
        }
        self.home
            .store()
            .write(|tx| Ok(scripts.iter().try_for_each(|script| tx.put(ACCEPTED, &script.0, &[]))?))
    }

    pub(super) fn has_accepted(&self, script: &Id) -> Result<bool> {
        Ok(self.home.store().read(|view| view.get(ACCEPTED, &script.0))?.is_some())
    }
}
