//! Choosing the deck that I bring, and checking the decks that everyone brought.

use std::collections::BTreeSet;
use std::sync::Arc;

use freehold_engine::{Design, Lineup, Player, Seat, Signer, Terms};
use freehold_ledger::{CardId, Key};
use serde_bytes::ByteBuf;

use super::room::Room;
use crate::Result;
use crate::games::{Images, designs_of};
use crate::matches::refusal;
use crate::matches::wire::{Deck, Entry, Hash};
use crate::wallet::{HeldCard, Person, Pictures};

pub(super) struct CheckedDecks {
    pub(super) terms: Arc<Terms>,
    pub(super) images: Images,
    /// Issuers of others' cards that my player has still to allow.
    pub(super) untrusted: Vec<Person>,
}

fn needs_a_deck(room: &Room) -> bool {
    room.info.deck.is_some() && !room.settings.sealed
}

/// My deck: the one that is named, or else a legal one of my cards.
pub(super) fn mine(room: &Room, name: Option<&str>) -> Result<Deck> {
    let Room { tables, game, .. } = room;
    if !needs_a_deck(room) {
        return Ok(Deck::None);
    }
    let owned = match name {
        Some(name) => tables.games.saved_deck(name),
        None => tables.games.any_legal_deck(game),
    };
    let held = match owned {
        Err(error) if room.is_practice() => {
            return game.lend(name, &mut rand::rng()).map(Deck::FromSet).map_err(|_| error);
        }
        owned => owned?,
    };
    game.require_legal("Your deck", &designs_of(&held), false)?;
    let cards: Vec<CardId> = held.iter().map(|held| held.card).collect();
    Ok(Deck::Owned {
        provenance: ByteBuf::from(tables.wallet.provenance(&cards, Pictures::Own { most_bytes: 4 << 20 })?),
        cards,
    })
}

/// A bot owns no cards, so it can bring a deck only to practice.
pub(super) fn for_a_bot(room: &Room) -> Result<Deck> {
    if !needs_a_deck(room) {
        return Ok(Deck::None);
    }
    if !room.is_practice() {
        refuse!("A bot owns no cards, so in this game it can only practise with you or play sealed.");
    }
    room.game.lend(None, &mut rand::rng()).map(Deck::FromSet)
}

pub(super) fn check(
    room: &Room,
    entries: &[Arc<Entry>],
    pools: Option<&[Vec<u32>]>,
    evidence: Hash,
) -> Result<CheckedDecks> {
    // All histories are merged first, since one deck's may bring an erratum or a rollback to another.
    for (seat, entry) in (0..).zip(entries) {
        if let Deck::Owned { cards, provenance } = &entry.deck {
            merge_history(room, seat, cards, provenance)?;
        }
    }
    let (mut players, mut signers, mut held) = (Vec::new(), Vec::new(), Vec::new());
    for ((seat, entry), seated) in (0..).zip(entries).zip(&room.roster.players) {
        let pool = pools.map(|pools| pools[usize::from(seat)].as_slice());
        let (deck, owned) = deck_of(room, seat, &entry.deck, pool)?;
        held.push(owned);
        players.push(Player { name: seated.name.clone(), deck });
        signers.push(Signer { key: seated.key.0, nonce: entry.nonce });
    }
    let image = |card: &HeldCard| Some((card.design_id.clone(), card.face.image.clone()?));
    Ok(CheckedDecks {
        terms: Arc::new(terms(room, players, signers, evidence)),
        images: held.iter().flatten().filter_map(image).collect(),
        untrusted: untrusted_issuers(room, &held)?,
    })
}

/// A spectator checks no deck. It takes the terms that the seats signed, if they are this table's.
pub(super) fn as_told(room: &Room, told: Terms) -> Result<CheckedDecks> {
    let seated = room.roster.players.iter().map(|player| player.key.0);
    if told != terms(room, told.lineup.players.clone(), told.signers.clone(), told.evidence)
        || !seated.eq(told.signers.iter().map(|signer| signer.key))
    {
        refuse!("The host sent the terms of another match.");
    }
    Ok(CheckedDecks { terms: Arc::new(told), images: Images::new(), untrusted: Vec::new() })
}

fn terms(room: &Room, players: Vec<Player>, signers: Vec<Signer>, evidence: Hash) -> Terms {
    let settings = &room.settings;
    let lineup = Lineup { players, options: settings.options.clone(), sealed: settings.sealed };
    Terms {
        ruleset: room.game.ruleset.hash(),
        dealer: settings.dealer,
        edition: freehold_engine::Edition::First,
        lineup,
        signers,
        evidence,
    }
}

fn merge_history(room: &Room, seat: Seat, cards: &[CardId], provenance: &[u8]) -> Result<()> {
    let name = room.name_of(seat);
    let most = room.info.deck.as_ref().map_or(0, |rule| usize::from(rule.max));
    if cards.len() > most || cards.iter().collect::<BTreeSet<_>>().len() < cards.len() {
        refuse!("{name}'s deck holds too many cards, or one card twice.");
    }
    if room.my_seat() != Some(seat) {
        let merged = room
            .tables
            .wallet
            .keep_decks(&room.roster.players[usize::from(seat)].key, &[(provenance, cards)]);
        merged.map_err(|error| refusal(format!("{name}'s cards cannot be checked: {error}")))?;
    }
    Ok(())
}

/// A seat's designs, and the owned cards behind them.
fn deck_of(
    room: &Room,
    seat: Seat,
    deck: &Deck,
    pool: Option<&[u32]>,
) -> Result<(Vec<Design>, Vec<HeldCard>)> {
    let name = room.name_of(seat);
    let (designs, held) = match (deck, pool) {
        (Deck::None, None) if room.info.deck.is_none() => return Ok(Default::default()),
        (Deck::Owned { cards, .. }, None) if needs_a_deck(room) => {
            let held = room.tables.wallet.held_cards(cards)?;
            if let Some(card) =
                held.iter().find(|card| card.owner.and_then(|owner| room.seat_of(&owner)) != Some(seat))
            {
                refuse!("{name} does not own the {} in their deck.", card.design.name);
            }
            (designs_of(&held), held)
        }
        (Deck::FromSet(cards), None) if room.is_practice() => (room.game.designs_at(cards)?, Vec::new()),
        (Deck::FromSet(cards), Some(pool)) if places_in(pool, cards).is_some() => {
            (room.game.designs_at(cards)?, Vec::new())
        }
        _ => refuse!("{name}'s deck holds cards that are not theirs to play."),
    };
    room.game.require_legal(&format!("{name}'s deck"), &designs, room.settings.sealed)?;
    Ok((designs, held))
}

/// To play an issuer's cards myself is to allow them.
fn untrusted_issuers(room: &Room, held: &[Vec<HeldCard>]) -> Result<Vec<Person>> {
    let mut issuers: BTreeSet<Key> = held.iter().flatten().map(|card| card.issuer).collect();
    for card in room.my_seat().iter().flat_map(|&me| &held[usize::from(me)]) {
        issuers.remove(&card.issuer);
    }
    let people =
        issuers.iter().map(|issuer| room.tables.wallet.person(issuer)).collect::<Result<Vec<_>>>()?;
    Ok(people.into_iter().filter(|issuer| !issuer.trusted).collect())
}

/// A different place in the pool for each of the cards, if it holds them all.
pub(super) fn places_in(pool: &[u32], cards: &[u32]) -> Option<Vec<u32>> {
    let mut unused: Vec<Option<u32>> = pool.iter().copied().map(Some).collect();
    let take = |card: &u32| {
        let place = unused.iter().position(|left| *left == Some(*card))?;
        unused[place] = None;
        u32::try_from(place).ok()
    };
    cards.iter().map(take).collect()
}
