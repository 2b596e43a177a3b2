//! One seat's side of the permutation dealer, as a function of its seed and the log.
//!
//! A private letter travels in the open, with a pad added to each number modulo the size of the deck.
//! The pads come from the two seats' Diffie–Hellman key and the transcript, so none is used twice.
//! The caller signs every message, and whatever a letter opens to is a list of valid places, so a reader
//! never has to complain in private.

use super::relay::{Letter, View};
use crate::Seat;
use crate::group::{Point, Scalar, random_scalar};
use crate::order::{Order, below};
use crate::transcript::{Digest, Transcript};

/// A letter about one of the match's decks.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub(super) deck: usize,
    pub(super) deck_size: usize,
    pub(super) letter: Letter,
}

/// The letters of one step, with their contents as they were broadcast.
#[derive(Clone)]
pub(super) struct Delivery {
    pub(super) moment: Transcript,
    pub(super) posts: Vec<(Post, Vec<usize>)>,
}

#[derive(Clone)]
pub(super) struct Party {
    pub(super) seat: Seat,
    pub(super) seed: Digest,
    /// The key shared with each seat.
    shared: Vec<Digest>,
    views: Vec<View>,
}

impl Party {
    pub(super) fn secret_key(seed: &Digest) -> Scalar {
        random_scalar(&mut Transcript::new("permutation").with("seed", seed).stream("key"))
    }

    pub(super) fn new(seat: Seat, seed: Digest, keys: &[Point]) -> Self {
        let secret = Self::secret_key(&seed);
        Self {
            seat,
            seed,
            shared: keys.iter().map(|key| (secret * key).compress().0).collect(),
            views: Vec::new(),
        }
    }

    pub(super) fn add_deck(&mut self, size: usize, moment: &Transcript) {
        let mut rng = moment.with("seed", &self.seed).stream("permutations");
        self.views.push(View::new(self.seat, self.shared.len(), || Order::random(size, &mut rng)));
    }

    /// The number of the card that this seat was shown in a place.
    pub(super) fn seen(&self, deck: usize, place: usize) -> Option<usize> {
        self.views[deck].seen.get(&place).copied()
    }

    /// What this seat must broadcast as letter number `index` of a step.
    pub(super) fn seal(&self, post: Post, index: usize, moment: &Transcript) -> Vec<usize> {
        let values = self.views[post.deck].write(post.letter);
        let Some(reader) = post.letter.route(self.shared.len()).1 else { return values };
        let pads = self.pads(reader, post, index, moment);
        values.into_iter().zip(pads).map(|(value, pad)| (value + pad) % post.deck_size).collect()
    }

    pub(super) fn receive(&mut self, delivery: &Delivery) {
        let seats = self.shared.len();
        for (index, (post, sealed)) in delivery.posts.iter().enumerate() {
            let (sender, reader) = post.letter.route(seats);
            if reader == Some(self.seat) {
                let pads = self.pads(sender, *post, index, &delivery.moment);
                let open = |(value, pad)| (value + post.deck_size - pad) % post.deck_size;
                self.views[post.deck].read(post.letter, seats, sealed.iter().zip(pads).map(open).collect());
            }
        }
    }

    fn pads(
        &self,
        peer: Seat,
        post: Post,
        index: usize,
        moment: &Transcript,
    ) -> impl Iterator<Item = usize> + use<> {
        let mut rng = moment.with("shared key", &self.shared[peer]).with("letter", &index).stream("pads");
        std::iter::repeat_with(move || below(post.deck_size, &mut rng))
    }
}
