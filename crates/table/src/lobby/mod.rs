//! From empty seats to terms that every seat is ready to sign.

mod decks;
mod exchange;
mod sealed;

use std::sync::Arc;

use ed25519_dalek::SigningKey;
use freehold_dealer::Secret;
use freehold_engine::{Seat, Terms};
use freehold_ledger::Key;
use rand::{CryptoRng, RngExt};

pub(crate) use self::decks::Agreement;
#[cfg(test)]
pub(crate) use self::exchange::commitment;
pub(crate) use self::exchange::{Exchange, Said, first_evidence};
use self::sealed::Sealed;
use crate::room::Room;
use crate::saved::{self, Note};
use crate::wire::{self, Deck, Entry, Message, NAME_BYTES, Seated, Version};
use crate::{BotStyle, Breakup, Chosen, Concerns, Errand, Hash, LinkId, OwnedCard, Phase, Refusal, Role};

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
    fn seat(&self, room: &Room) -> Option<Seat> {
        room.seat_of(&self.bot_key.as_ref().map_or(room.me, Key::from))
    }
}

#[derive(Default)]
pub(crate) struct Lobby {
    /// This home's player first, if it has sat down.
    pub(crate) entrants: Vec<Entrant>,
    /// What a guest sits down as, each time that it finds itself without a seat.
    name: Option<String>,
    asked_for_provenance: bool,
    /// How many of the exchange's messages are in the journal.
    journalled: usize,
    sealed: Option<Sealed>,
    progress: Progress,
}

#[derive(Default)]
enum Progress {
    #[default]
    Exchanging,
    Examining,
    Reviewing(Agreement, Concerns),
    AwaitingSecrets(Agreement),
    Ready(Agreement, Vec<Secret>),
}

impl Lobby {
    pub(crate) fn resumed(entrants: Vec<Entrant>, exchange: &Exchange) -> Self {
        Self { entrants, journalled: exchange.said().len(), ..Self::default() }
    }

    /// Whether this home has taken the place that it came for.
    pub(crate) fn is_settled_in(&self, room: &Room) -> bool {
        !self.entrants.is_empty() || !room.wants_a_seat()
    }

    pub(crate) fn sit(&mut self, room: &mut Room, name: String, entrant: Entrant) -> Result<(), Refusal> {
        if name.len() > NAME_BYTES {
            return Err(Refusal::LongName);
        }
        // A guest that was restarted before it had saved anything finds its seat kept.
        if room.is_full() && entrant.seat(room).is_none() {
            return Err(Refusal::Full);
        }
        if room.is_host() {
            let key = entrant.bot_key.as_ref().map_or(room.me, Key::from);
            room.roster.players.push(Seated { key, name, bot: entrant.bot_key.is_some(), connected: true });
            room.reseat();
        } else {
            self.name = Some(name);
            self.ask_for_a_seat(room);
        }
        self.entrants.push(entrant);
        Ok(())
    }

    /// As guest, on every new link: the host frees the seat of one who drops before the table is full.
    pub(crate) fn ask_for_a_seat(&self, room: &mut Room) {
        if let Some(name) = self.name.clone() {
            room.tell_everyone(None, &Message::Sit { name });
        }
    }

    pub(crate) fn hear(
        &mut self,
        room: &mut Room,
        exchange: &mut Exchange,
        link: LinkId,
        message: Message,
    ) -> Result<(), Breakup> {
        let said = match message {
            Message::Commit { seat, hash } => Said::Commit(seat, hash),
            Message::Open { seat, entry } => Said::Open(seat, entry),
            Message::Sit { name } if room.is_host() => {
                seat_guest(room, link, name);
                return Ok(());
            }
            Message::Terms(terms) if room.is_watching() => {
                self.progress =
                    Progress::Ready(decks::as_told(room, Terms::from_bytes(&terms)?)?, Vec::new());
                return Ok(());
            }
            _ => return Ok(()),
        };
        let seat = said.seat();
        if !room.is_full() || room.is_watching() || !room.speaks_for(link, seat) {
            room.out.reject(link, "it spoke for a seat that is not its own");
            return Ok(());
        }
        exchange.take(said).map_err(|_| Breakup::SwappedDeck(room.name_of(seat).to_owned()))
    }

    /// Says all that can be said now. Gives the agreement, and a secret for each entrant, once play can begin.
    pub(crate) fn advance(
        &mut self,
        room: &mut Room,
        exchange: &mut Exchange,
        rng: &mut impl CryptoRng,
    ) -> Result<Option<(Agreement, Vec<Secret>)>, Breakup> {
        if room.is_full() && room.wants_a_seat() && room.my_seat().is_none() {
            return Err(Breakup::SeatTaken);
        }
        if room.is_full() && !room.is_watching() && self.is_settled_in(room) {
            saved::create(room, &self.entrants);
            self.take_part(room, exchange, rng)?;
        }
        if matches!(self.progress, Progress::Exchanging) && exchange.is_complete() {
            self.progress = Progress::Examining;
            match decks::showings(room, &exchange.entries())? {
                showings if showings.is_empty() => self.judge(room, exchange, Vec::new())?,
                showings => room.out.ask(Errand::Examine(showings)),
            }
        }
        match std::mem::take(&mut self.progress) {
            Progress::Ready(agreement, secrets) => return Ok(Some((agreement, secrets))),
            unready => self.progress = unready,
        }
        Ok(None)
    }

    fn take_part(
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
            for index in (0..self.entrants.len()).filter(|_| !exchange.is_complete()).collect::<Vec<_>>() {
                let Some(seat) = self.entrants[index].seat(room) else { continue };
                if self.entrants[index].entries.len() == round
                    && let Some(deck) = self.deck_to_enter(room, index, seat, rng)?
                {
                    self.enter(room, index, deck, rng);
                }
                if let Some(entry) = self.entrants[index].entries.get(round) {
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
        let entrant = &self.entrants[index];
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
        self.entrants[index].entries.push(entry);
    }

    pub(crate) fn take_provenance(&mut self, room: &mut Room, bundle: Vec<u8>, rng: &mut impl CryptoRng) {
        if let Some(Entrant { deck: Chosen::Owned(cards), entries, .. }) = self.entrants.first()
            && entries.is_empty()
        {
            self.enter(room, 0, Deck::Owned { cards: cards.clone(), provenance: wire::bytes(bundle) }, rng);
        }
    }

    /// My sealed cards, while I have a deck to build from them.
    fn unbuilt(&self, room: &Room) -> Option<(&Sealed, Seat)> {
        self.entrants.first().filter(|me| me.entries.len() == 1)?;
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

    pub(crate) fn judge(
        &mut self,
        room: &mut Room,
        exchange: &Exchange,
        examined: Vec<Vec<OwnedCard>>,
    ) -> Result<(), Breakup> {
        if matches!(self.progress, Progress::Examining) {
            let pools = self.sealed.as_ref().map_or(&[][..], |sealed| &sealed.pools);
            let evidence = exchange.evidence(first_evidence(room), exchange.complete_rounds());
            match decks::judge(room, &exchange.entries(), examined, pools, evidence)? {
                (agreement, concerns) if concerns.is_empty() => {
                    self.agree(room, exchange, agreement, &concerns)
                }
                (agreement, concerns) => self.progress = Progress::Reviewing(agreement, concerns),
            }
        }
        Ok(())
    }

    pub(crate) fn consent(&mut self, room: &mut Room, exchange: &Exchange, to: Hash) -> Result<(), Refusal> {
        match &self.progress {
            Progress::Reviewing(agreement, concerns) if concerns.id() == to => {
                self.agree(room, exchange, agreement.clone(), &concerns.clone());
                Ok(())
            }
            _ => Err(Refusal::OtherQuestion),
        }
    }

    fn agree(&mut self, room: &mut Room, exchange: &Exchange, agreement: Agreement, concerns: &Concerns) {
        let showings = decks::showings(room, &exchange.entries()).unwrap_or_default();
        if !showings.is_empty() && room.role != Role::Practice {
            let scripts = concerns.scripts.iter().map(|script| script.id).collect();
            room.out.ask(Errand::Keep { showings, scripts });
        }
        room.out.ask(Errand::Secrets { dealer: room.settings.dealer, count: self.entrants.len() });
        self.progress = Progress::AwaitingSecrets(agreement);
    }

    pub(crate) fn take_secrets(&mut self, secrets: Vec<Secret>) {
        if let Progress::AwaitingSecrets(agreement) = &self.progress {
            self.progress = Progress::Ready(agreement.clone(), secrets);
        }
    }

    pub(crate) fn phase(&self, room: &Room, exchange: &Exchange) -> Phase<'_> {
        if let Progress::Reviewing(_, concerns) = &self.progress {
            Phase::Reviewing(concerns)
        } else if let Some((sealed, seat)) = self.unbuilt(room) {
            Phase::Building { pool: &sealed.pools[usize::from(seat)], suggested: &sealed.suggested }
        } else if !self.is_settled_in(room) {
            Phase::Invited
        } else if room.is_full() {
            let mut awaited = exchange.awaited();
            awaited.retain(|&seat| {
                !room.is_watching() && self.entrants.iter().all(|mine| mine.seat(room) != Some(seat))
            });
            Phase::Preparing { awaited }
        } else {
            Phase::Seating
        }
    }
}

/// A guest who is too late learns that from the roster.
fn seat_guest(room: &mut Room, link: LinkId, name: String) {
    if let Some(key) = room.links.get(link).filter(|link| !link.watching).map(|link| link.peer)
        && room.seat_of(&key).is_none()
        && !room.is_full()
        && name.len() <= NAME_BYTES
    {
        room.roster.players.push(Seated { key, name, bot: false, connected: true });
        room.reseat();
    }
}
