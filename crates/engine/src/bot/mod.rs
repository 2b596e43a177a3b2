//! Players for any ruleset, which know only what their seat knows.

mod decks;
mod quick;
mod search;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use crate::Seat;
use crate::error::Problem;
use crate::game::Game;
use crate::script::with_deep_stack;
use crate::view::Choice;

/// A way to choose moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Any legal move.
    Random,
    /// A random move, weighted by the script's hints.
    Hinted,
    /// Guesses the hidden cards and plays ahead, for so many imagined moves in all.
    LookAhead(u32),
}

/// A seat's decision, apart from its match, so that a bot can think on another thread.
///
/// Every card that the seat has not seen has been replaced by a guess.
pub struct Position {
    game: Game,
    seat: Seat,
}

impl Position {
    pub(crate) fn new(game: &Game, seat: Seat) -> Self {
        Self { game: game.imagine(seat, &mut ChaCha20Rng::seed_from_u64(0)), seat }
    }

    /// A move, unless the script has left the seat without one.
    pub fn choose(&self, bot: Bot, rng: &mut impl Rng) -> Option<Choice> {
        bot.choose(&self.game, self.seat, rng)
            .or_else(|_| Bot::Random.choose(&self.game, self.seat, rng))
            .ok()
    }

    /// Looks ahead until `stop` says so, or one move is clearly best. `stop` is asked after every
    /// imagined move, and is told their number.
    pub fn search(&self, rng: &mut impl Rng, stop: impl FnMut(u32) -> bool) -> Option<Choice> {
        with_deep_stack(|| search::choose(&self.game, self.seat, rng, stop))
            .ok()
            .or_else(|| self.choose(Bot::Random, rng))
    }
}

impl Bot {
    pub(crate) fn choose(self, game: &Game, seat: Seat, rng: &mut impl Rng) -> Result<Choice, Problem> {
        with_deep_stack(|| match self {
            Self::Random => quick::random(game, seat, rng),
            Self::Hinted => quick::hinted(game, seat, rng),
            Self::LookAhead(budget) => search::choose(game, seat, rng, |work| work >= budget),
        })
    }
}
