//! The deck that an event is entered with: choosing it at the player's home, and judging it at the organiser's.

use std::sync::Arc;

use freehold_club::event::{Deck, Owned};
use freehold_engine::List;
use freehold_ledger::{CardId, Key};
use freehold_table::Game;

use super::driver::Services;
use super::{GameOrigin, ProxyDecks, SeatPlan};
use crate::Result;
use crate::cards::prizes_name;
use crate::error::{ClubError, WalletError};
use crate::games::design_of;
use crate::wallet::{HeldCard, Pictures};

/// Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct EntryDecks {
    services: Services,
    proxy_decks: Arc<ProxyDecks>,
}

impl EntryDecks {
    pub(super) fn new(services: &Services, proxy_decks: &Arc<ProxyDecks>) -> Self {
        Self { services: services.clone(), proxy_decks: Arc::clone(proxy_decks) }
    }

    /// Lets a deck of proxies be chosen for this event.
    pub(crate) fn offer(&self, event: &str, game: &Game) {
        self.proxy_decks.offer_for_event(event, game);
    }

    /// The deck that the plan names, or else a legal one, and its name if it has one.
    pub(crate) fn choose(
        &self,
        game: &Game,
        proxies: bool,
        plan: &SeatPlan,
    ) -> Result<(Deck, Option<String>)> {
        if proxies {
            let (places, name) = self.proxy_decks.choose(game, 2, plan)?;
            return Ok((Deck { places, owned: None }, name));
        }
        let (held, name) = self.services.games.deck_to_play(game, plan.deck.as_deref())?;
        game.require_legal_list("Your deck", &held.map(design_of), false)?;
        let (places, cards) = (held.try_map(place_in(game))?, held.map(|held| held.card));
        let provenance =
            self.services.wallet.provenance(&Vec::from_iter(cards.cards().copied()), Pictures::None)?;
        Ok((Deck { places, owned: Some(Owned { cards, provenance }) }, name))
    }

    /// Each card's place in the game's set if the player owns them all, or else why not, in words for that player.
    pub(crate) fn judge(
        &self,
        game: &Game,
        player: Key,
        cards: &List<CardId>,
        history: &[u8],
    ) -> Result<List<u32>, String> {
        self.examine(game, player, cards, history).map_err(|error| match error {
            crate::Error::Club(theirs) => theirs.to_string(),
            crate::Error::Wallet(WalletError::BadHistory { .. }) => {
                "Your cards' histories cannot be checked.".into()
            }
            own => {
                tracing::warn!(cause = own.to_string(), "a deck could not be judged");
                "The organiser could not check your deck; try again.".into()
            }
        })
    }

    fn examine(&self, game: &Game, player: Key, cards: &List<CardId>, history: &[u8]) -> Result<List<u32>> {
        let Services { wallet, games, peers, .. } = &self.services;
        let ids = Vec::from_iter(cards.cards().copied());
        let mut examined = wallet.examine_decks(&[(history, &ids)])?;
        let publisher = match games.describe_game(game, GameOrigin::Unknown)?.origin {
            GameOrigin::Published { publisher, .. } | GameOrigin::Superseded { publisher, .. } => {
                Some(publisher.key)
            }
            _ => None,
        };
        // A history can leave out a sale, which the cards' issuer may have sealed. A stranger could keep this waiting.
        let known = examined.issuers.iter().filter(|(key, issuer)| {
            **key != player && (issuer.trusted || publisher.as_ref() == Some(&issuer.key))
        });
        let asked = known.map(|(key, _)| *key).collect();
        if peers.inquiries().ask_issuers(&asked)? {
            examined = wallet.examine_decks(&[(history, &ids)])?;
        }
        let (mut held, place) = (examined.decks.iter().flatten(), place_in(game));
        cards.try_map(|_| {
            let card = held.next().ok_or(WalletError::DamagedHistory)?;
            let (issuer, name) = (&examined.issuers[&card.issuer], || card.design.name.clone());
            if card.owner != Some(player) {
                return Err(ClubError::UnownedCard(name()).into());
            }
            if !games.vouch(card, issuer)?.is_vouched_for && publisher.as_ref() != Some(&issuer.key) {
                return Err(ClubError::UntrustedCard(name()).into());
            }
            place(card)
        })
    }
}

/// An event fixes its set's revision, so a card counts as the design of its name there, whatever its errata.
fn place_in(game: &Game) -> impl Fn(&HeldCard) -> Result<u32> {
    let designs = game.designs();
    move |card| {
        let is_of_its_set = |set: &str| [set, &prizes_name(set)].contains(&&*card.set);
        let namesakes = (0..).zip(&designs).filter(|(_, design)| design.name == card.design.name);
        let printings = namesakes.filter(|(_, design)| design.set().is_some_and(is_of_its_set));
        let found = printings.min_by_key(|(_, design)| !design.id.ends_with(&card.design.id));
        Ok(found.ok_or_else(|| ClubError::ForeignCard(card.design.name.clone()))?.0)
    }
}
