//! The packs of a sealed match, which the first round of the exchange draws.

use freehold_engine::Seat;
use rand::Rng;

use super::decks::holds_all;
use crate::Hash;
use crate::room::Room;

pub(super) struct Sealed {
    /// Each seat's cards, as places in the set.
    pub(super) pools: Vec<Vec<u32>>,
    /// A legal deck for this home's player, as places in its pool. Empty if none was found.
    pub(super) suggested: Vec<u32>,
}

impl Sealed {
    pub(super) fn draw(room: &Room, seed: &Hash, rng: &mut impl Rng) -> Self {
        let pools: Vec<_> = (0..room.settings.seats).map(|seat| room.game.sealed_pool(seed, seat)).collect();
        let suggested = room.my_seat().and_then(|me| room.game.build_from(&pools[usize::from(me)], rng).ok());
        Self { pools, suggested: suggested.unwrap_or_default() }
    }

    /// The cards at these places of a seat's pool, as places in the set, if it holds them all.
    pub(super) fn cards_at(&self, seat: Seat, places: &[u32]) -> Option<Vec<u32>> {
        let pool = &self.pools[usize::from(seat)];
        let cards: Option<Vec<u32>> = places.iter().map(|&place| pool.get(place as usize).copied()).collect();
        cards.filter(|cards| holds_all(pool, cards))
    }
}
