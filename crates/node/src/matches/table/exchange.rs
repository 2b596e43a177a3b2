//! Commit and reveal of what each seat brings, so that nobody picks a deck or a nonce after seeing another's.

use std::sync::Arc;

use freehold_engine::Seat;
use sha2::{Digest, Sha256};

use crate::matches::wire::{Entry, Hash, Proposal, Roster, Token};

pub(super) struct Exchange {
    commitments: Vec<Option<Hash>>,
    entries: Vec<Option<Arc<Entry>>>,
}

/// Binds the table and the seat, so that one seat cannot copy another's commitment.
pub(super) fn commitment(token: &Token, seat: Seat, entry: &Entry) -> Hash {
    let bytes = postcard::to_stdvec(&(token, seat, entry)).expect("an entry is plain data");
    Sha256::new().chain_update(b"freehold table entry\0").chain_update(bytes).finalize().into()
}

/// A hash of all that the host has said about a full table.
pub(super) fn first_evidence(proposal: &Proposal, roster: &Roster) -> Hash {
    let players: Vec<_> =
        roster.players.iter().map(|player| (player.key, &player.name, player.bot)).collect();
    Sha256::digest(postcard::to_stdvec(&(proposal, players)).expect("a proposal is plain data")).into()
}

impl Exchange {
    pub(super) fn new(seats: u8) -> Self {
        Self { commitments: vec![None; seats.into()], entries: vec![None; seats.into()] }
    }

    /// False if the seat has committed before.
    pub(super) fn commit(&mut self, seat: Seat, hash: Hash) -> bool {
        let place = self.commitments.get_mut(usize::from(seat)).filter(|place| place.is_none());
        place.map(|place| *place = Some(hash)).is_some()
    }

    pub(super) fn all_committed(&self) -> bool {
        self.commitments.iter().all(Option::is_some)
    }

    pub(super) fn has_opened(&self, seat: Seat) -> bool {
        self.entries.get(usize::from(seat)).is_some_and(Option::is_some)
    }

    /// False if the entry is early, or is not the one that the seat committed to.
    pub(super) fn open(&mut self, token: &Token, seat: Seat, entry: Arc<Entry>) -> bool {
        let committed = self.commitments.get(usize::from(seat)).copied().flatten();
        let sound = self.all_committed() && committed == Some(commitment(token, seat, &entry));
        if sound {
            self.entries[usize::from(seat)] = Some(entry);
        }
        sound
    }

    /// Once all have opened: the entries by seat, and a hash of them all, which follows on from `earlier`.
    ///
    /// The nonces are hashed too, so the result is random if any one seat's is.
    pub(super) fn result(&self, earlier: impl FnOnce() -> Hash) -> Option<(Vec<Arc<Entry>>, Hash)> {
        let entries: Vec<_> = self.entries.iter().cloned().collect::<Option<_>>()?;
        let mut hash = Sha256::new().chain_update(b"freehold table exchange\0").chain_update(earlier());
        for (commitment, entry) in self.commitments.iter().flatten().zip(&entries) {
            hash.update(commitment);
            hash.update(entry.nonce);
        }
        Some((entries, hash.finalize().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matches::wire::Deck;

    const TOKEN: Token = [7; 16];

    fn entry(nonce: u8, card: u32) -> Arc<Entry> {
        Arc::new(Entry { nonce: [nonce; 32], deck: Deck::FromSet(vec![card]) })
    }

    fn committed(entries: [&Entry; 2]) -> Exchange {
        let mut exchange = Exchange::new(2);
        for (seat, entry) in (0..).zip(entries) {
            assert!(exchange.commit(seat, commitment(&TOKEN, seat, entry)));
        }
        exchange
    }

    #[test]
    fn a_seat_cannot_change_its_deck_or_nonce_after_committing() {
        let mut exchange = committed([&entry(1, 1), &entry(2, 2)]);
        assert!(exchange.open(&TOKEN, 0, entry(1, 1)));
        assert!(!exchange.commit(1, commitment(&TOKEN, 1, &entry(2, 3))));
        assert!(!exchange.open(&TOKEN, 1, entry(2, 3)));
        assert!(!exchange.open(&TOKEN, 1, entry(3, 2)));
        assert!(exchange.result(|| [0; 32]).is_none());
        assert!(exchange.open(&TOKEN, 1, entry(2, 2)));
        assert!(exchange.result(|| [0; 32]).is_some());
    }

    #[test]
    fn a_copied_commitment_cannot_be_opened() {
        let mut exchange = Exchange::new(2);
        let hash = commitment(&TOKEN, 0, &entry(1, 1));
        assert!(exchange.commit(0, hash) && exchange.commit(1, hash));
        assert!(!exchange.open(&TOKEN, 1, entry(1, 1)));
        assert!(!exchange.open(&TOKEN, 9, entry(1, 1)));
    }
}
