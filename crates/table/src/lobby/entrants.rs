//! The seats that this computer plays, and the entries that they bring to each round of the exchange.

use std::sync::Arc;

use ed25519_dalek::SigningKey;
use freehold_engine::Seat;
use freehold_ledger::Key;
use rand::{CryptoRng, RngExt};

use super::sealed::Sealed;
use super::{Exchange, first_evidence};
use crate::room::Room;
use crate::saved::{self, Note};
use crate::wire::{self, Deck, Entry, Version};
use crate::{BotStyle, Breakup, Chosen, Errand, Refusal};

/// A seat that this computer plays.
#[derive(Clone)]
pub(crate) struct Entrant {
    /// `None` for this home's player, who signs with its identity.
    pub(crate) bot_key: Option<SigningKey>,
    pub(crate) bot: Option<BotStyle>,
    pub(crate) deck: Chosen,
    /// One for each round of the exchange that it is ready for.
    pub(crate) entries: Vec<Arc<Entry>>,
}

impl Entrant {
    pub(super) fn seat(&self, room: &Room) -> Option<Seat> {
        room.seat_of(&self.bot_key.as_ref().map_or(room.me, Key::from))
    }
}

#[derive(Default)]
pub(crate) struct Entrants {
    /// This home's player first, if it has sat down.
    pub(crate) seats: Vec<Entrant>,
    asked_for_provenance: bool,
    /// How many of the exchange's messages are in the journal.
    journalled: usize,
    sealed: Option<Sealed>,
}

impl Entrants {
    pub(super) fn resumed(seats: Vec<Entrant>, exchange: &Exchange) -> Self {
        Self { seats, journalled: exchange.said().len(), ..Self::default() }
    }

    /// Each seat's sealed cards. There are none unless packs have been drawn.
    pub(super) fn pools(&self) -> &[Vec<u32>] {
        self.sealed.as_ref().map_or(&[], |sealed| &sealed.pools)
    }

    /// Makes, commits to and opens every entry that is ready.
    pub(super) fn take_part(
        &mut self,
        room: &mut Room,
        exchange: &mut Exchange,
        rng: &mut impl CryptoRng,
    ) -> Result<(), Breakup> {
        let mut heard = None;
        while heard.replace(exchange.said().len()) != Some(exchange.said().len()) {
            let round = exchange.complete_rounds();
            if room.settings.sealed && round > 0 && self.sealed.is_none() {
                self.sealed = Some(Sealed::draw(room, &exchange.evidence(first_evidence(room), 1), rng));
            }
            for index in (0..self.seats.len()).filter(|_| !exchange.is_complete()).collect::<Vec<_>>() {
                let Some(seat) = self.seats[index].seat(room) else { continue };
                if self.seats[index].entries.len() == round
                    && let Some(deck) = self.deck_to_enter(room, index, seat, rng)?
                {
                    self.enter(room, index, deck, rng);
                }
                if let Some(entry) = self.seats[index].entries.get(round) {
                    exchange.enter(seat, entry);
                }
            }
        }
        // Others' commitments are saved before my entry is opened, so a restart lets nobody choose afresh.
        let unsaved = &exchange.said()[std::mem::replace(&mut self.journalled, exchange.said().len())..];
        unsaved.iter().for_each(|said| saved::note(room, Note::Said(said.clone())));
        Ok(())
    }

    /// `None` while it waits for a history, or for its player to build.
    fn deck_to_enter(
        &mut self,
        room: &mut Room,
        index: usize,
        seat: Seat,
        rng: &mut impl CryptoRng,
    ) -> Result<Option<Deck>, Breakup> {
        let entrant = &self.seats[index];
        Ok(match (&self.sealed, &entrant.deck) {
            (Some(sealed), _) => {
                let pool = &sealed.pools[usize::from(seat)];
                entrant.bot.map(|_| room.game.deck_from_pool(pool, rng).map(Deck::FromSet)).transpose()?
            }
            (None, Chosen::None) => Some(Deck::None),
            (None, Chosen::FromSet(cards)) => Some(Deck::FromSet(cards.clone())),
            (None, Chosen::Owned(cards)) => {
                if !std::mem::replace(&mut self.asked_for_provenance, true) {
                    let with_pictures = room.version == Version::First;
                    room.out.ask(Errand::Provenance { cards: cards.clone(), with_pictures });
                }
                None
            }
        })
    }

    fn enter(&mut self, room: &mut Room, index: usize, deck: Deck, rng: &mut impl CryptoRng) {
        let entry = Arc::new(Entry { nonce: rng.random(), deck });
        saved::note(room, Note::Entered(index, entry.clone()));
        self.seats[index].entries.push(entry);
    }

    pub(crate) fn take_provenance(&mut self, room: &mut Room, bundle: Vec<u8>, rng: &mut impl CryptoRng) {
        if let Some(Entrant { deck: Chosen::Owned(cards), entries, .. }) = self.seats.first()
            && entries.is_empty()
        {
            self.enter(room, 0, Deck::Owned { cards: cards.clone(), provenance: wire::bytes(bundle) }, rng);
        }
    }

    /// My sealed cards, while I have a deck to build from them.
    pub(super) fn unbuilt(&self, room: &Room) -> Option<(&Sealed, Seat)> {
        self.seats.first().filter(|me| me.entries.len() == 1)?;
        self.sealed.as_ref().zip(room.my_seat())
    }

    /// The cards at these places of my pool, as places in the set.
    pub(crate) fn sealed_deck(&self, room: &Room, places: &[u32]) -> Result<Vec<u32>, Refusal> {
        let (sealed, seat) = self.unbuilt(room).ok_or(Refusal::NothingToBuild)?;
        sealed.cards_at(seat, places).ok_or(Refusal::NotFromPool)
    }

    pub(crate) fn submit_deck(
        &mut self,
        room: &mut Room,
        places: &[u32],
        rng: &mut impl CryptoRng,
    ) -> Result<(), Refusal> {
        let cards = self.sealed_deck(room, places)?;
        room.game.require_legal("Your deck", &room.game.designs_at(&cards)?, true)?;
        self.enter(room, 0, Deck::FromSet(cards), rng);
        Ok(())
    }
}
