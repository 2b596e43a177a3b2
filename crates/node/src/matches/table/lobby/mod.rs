//! From empty seats to terms that every seat is ready to sign.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use ed25519_dalek::SigningKey;
use freehold_engine::{Seat, Terms};
use freehold_ledger::Key;

use super::decks::{self, CheckedDecks};
use super::exchange::{Exchange, commitment, first_evidence};
use super::links::LinkId;
use super::room::Room;
use crate::Result;
use crate::games::Images;
use crate::matches::wire::{Deck, Entry, Hash, Message, NAME_BYTES, Seated};
use crate::matches::{BotStyle, MatchStage};

/// A seat that this computer plays.
pub(super) struct LocalPlayer {
    pub(super) key: SigningKey,
    pub(super) bot: Option<BotStyle>,
}

/// All that is needed to begin play.
pub(super) struct Agreement {
    pub(super) terms: Arc<Terms>,
    pub(super) images: Images,
    /// This home's player first. A spectator has none.
    pub(super) players: Vec<LocalPlayer>,
}

pub(super) struct Lobby {
    entrants: Vec<Entrant>,
    exchange: Exchange,
    /// The hash of the exchanges that are complete.
    evidence: Option<Hash>,
    /// In sealed play, each seat's cards, once the first exchange has drawn them.
    pools: Option<Vec<Vec<u32>>>,
    checked: Option<CheckedDecks>,
}

struct Entrant {
    player: LocalPlayer,
    /// Absent while a sealed deck is being built.
    entry: Option<Arc<Entry>>,
}

impl Lobby {
    pub(super) fn new(seats: u8) -> Self {
        let exchange = Exchange::new(seats);
        Self { entrants: Vec::new(), exchange, evidence: None, pools: None, checked: None }
    }

    pub(super) fn has_sat(&self) -> bool {
        !self.entrants.is_empty()
    }

    pub(super) fn sit(
        &mut self,
        room: &mut Room,
        player: LocalPlayer,
        name: String,
        deck: Deck,
    ) -> Result<()> {
        if room.is_full() {
            refuse!("Every seat at this table is taken.");
        }
        if room.is_host() {
            let key = Key::from(&player.key);
            room.roster.players.push(Seated { key, name, bot: self.has_sat(), connected: true });
            room.call_the_roll();
        } else {
            room.links.tell_everyone(None, &Message::Sit { name });
        }
        room.tables.matches.secrets.make_ahead(room.settings.dealer, self.entrants.len() + 1);
        self.entrants.push(Entrant { player, entry: Some(new_entry(deck)) });
        Ok(())
    }

    pub(super) fn hear(&mut self, room: &mut Room, link: LinkId, message: Message) -> Result<()> {
        match &message {
            Message::Sit { name } if room.is_host() => seat_guest(room, link, name),
            Message::Commit { seat, hash } if room.is_full() && room.speaks_for(link, *seat) => {
                let is_its_first = self.exchange.commit(*seat, *hash);
                if is_its_first {
                    room.tell_seats(Some(link), &message);
                }
            }
            Message::Open { seat, entry } if room.speaks_for(link, *seat) && room.is_full() => {
                if self.exchange.has_opened(*seat) || !self.exchange.open(&room.token, *seat, entry.clone()) {
                    refuse!("{} showed a deck other than the one they had chosen.", room.name_of(*seat));
                }
                room.tell_seats(Some(link), &message);
            }
            Message::Terms(terms) if room.is_watching() => {
                self.checked = Some(decks::as_told(room, Terms::from_bytes(terms)?)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Says all that can be said now. Gives the agreement once every deck has been checked and allowed.
    pub(super) fn advance(&mut self, room: &mut Room) -> Result<Option<Agreement>> {
        if room.is_full() && !room.is_watching() {
            while self.checked.is_none() && self.exchange_entries(room)? {}
        }
        let allowed = self.checked.take_if(|checked| checked.untrusted.is_empty());
        Ok(allowed.map(|CheckedDecks { terms, images, .. }| {
            let players = self.entrants.drain(..).map(|entrant| entrant.player).collect();
            Agreement { terms, images, players }
        }))
    }

    /// True if that completed an exchange.
    fn exchange_entries(&mut self, room: &Room) -> Result<bool> {
        let mine = self.ready_entries(room)?;
        for (seat, entry) in &mine {
            let hash = commitment(&room.token, *seat, entry);
            if self.exchange.commit(*seat, hash) {
                room.tell_seats(None, &Message::Commit { seat: *seat, hash });
            }
        }
        for (seat, entry) in mine {
            if !self.exchange.has_opened(seat) && self.exchange.open(&room.token, seat, entry.clone()) {
                room.tell_seats(None, &Message::Open { seat, entry });
            }
        }
        let Some((entries, evidence)) = self
            .exchange
            .result(|| self.evidence.unwrap_or_else(|| first_evidence(&room.proposal(), &room.roster)))
        else {
            return Ok(false);
        };
        self.evidence = Some(evidence);
        if room.settings.sealed && self.pools.is_none() {
            self.draw_pools(room, &evidence)?;
        } else {
            self.checked = Some(decks::check(room, &entries, self.pools.as_deref(), evidence)?);
        }
        Ok(true)
    }

    fn ready_entries(&self, room: &Room) -> Result<Vec<(Seat, Arc<Entry>)>> {
        if !self.has_sat() || room.my_seat().is_none() {
            refuse!("The last seat was taken before you sat down.");
        }
        let ready = |entrant: &Entrant| {
            Some((room.seat_of(&Key::from(&entrant.player.key))?, entrant.entry.clone()?))
        };
        Ok(self.entrants.iter().filter_map(ready).collect())
    }

    fn draw_pools(&mut self, room: &Room, seed: &Hash) -> Result<()> {
        let pools: Vec<_> = (0..room.settings.seats).map(|seat| room.game.sealed_pool(seed, seat)).collect();
        for Entrant { player, entry } in &mut self.entrants {
            let seat = room.seat_of(&Key::from(&player.key)).filter(|_| player.bot.is_some());
            let deck = seat
                .map(|seat| room.game.build_from(&pools[usize::from(seat)], true, &mut rand::rng()))
                .transpose()?;
            *entry = deck.map(|deck| new_entry(Deck::FromSet(deck)));
        }
        (self.exchange, self.pools) = (Exchange::new(room.settings.seats), Some(pools));
        Ok(())
    }

    /// My sealed cards, while I have a deck to build from them.
    fn unbuilt_pool(&self, room: &Room) -> Option<&[u32]> {
        self.entrants.first().filter(|me| me.entry.is_none())?;
        Some(self.pools.as_ref()?.get(usize::from(room.my_seat()?))?)
    }

    /// The cards at these places of my pool, as places in the set.
    pub(super) fn cards_from_pool(&self, room: &Room, places: &[u32]) -> Result<Vec<u32>> {
        let Some(pool) = self.unbuilt_pool(room) else { refuse!("There is no deck to build now.") };
        let cards: Option<Vec<u32>> = places.iter().map(|&place| pool.get(place as usize).copied()).collect();
        match cards.filter(|cards| decks::places_in(pool, cards).is_some()) {
            Some(cards) => Ok(cards),
            None => refuse!("A sealed deck can hold only the cards of your packs."),
        }
    }

    pub(super) fn submit_deck(&mut self, room: &Room, places: &[u32]) -> Result<()> {
        let cards = self.cards_from_pool(room, places)?;
        room.game.require_legal("Your deck", &room.game.designs_at(&cards)?, true)?;
        self.entrants[0].entry = Some(new_entry(Deck::FromSet(cards)));
        Ok(())
    }

    pub(super) fn allow_issuers(&mut self) {
        self.checked.iter_mut().for_each(|checked| checked.untrusted.clear());
    }

    pub(super) fn stage(&self, room: &Room) -> MatchStage {
        if let Some(checked) = self.checked.as_ref().filter(|checked| !checked.untrusted.is_empty()) {
            MatchStage::Reviewing { issuers: checked.untrusted.clone() }
        } else if let Some(pool) = self.unbuilt_pool(room) {
            let deck = room.game.build_from(pool, true, &mut rand::rng()).unwrap_or_default();
            let suggested = decks::places_in(pool, &deck).unwrap_or_default();
            MatchStage::Building { pool: room.game.faces_at(pool), suggested }
        } else if !self.has_sat() && !room.is_watching() {
            MatchStage::Invited
        } else if room.is_full() {
            MatchStage::Preparing
        } else {
            MatchStage::Seating
        }
    }
}

fn new_entry(deck: Deck) -> Arc<Entry> {
    Arc::new(Entry { nonce: rand::random(), deck })
}

/// A guest who is too late learns that from the roster.
fn seat_guest(room: &mut Room, link: LinkId, name: &str) {
    if let Some(key) = room.links.player_at(link)
        && room.seat_of(&key).is_none()
        && !room.is_full()
        && name.len() <= NAME_BYTES
    {
        room.roster.players.push(Seated { key, name: name.to_owned(), bot: false, connected: true });
        room.call_the_roll();
    }
}
