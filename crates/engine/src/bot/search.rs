//! Looking ahead.
//!
//! Each round guesses the hidden cards once, and plays every surviving candidate out in that same
//! world with hinted moves, so that luck cancels between them. Candidates that fall clearly behind
//! are dropped, which leaves the work for the close ones.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::quick;
use crate::Seat;
use crate::error::Problem;
use crate::game::Game;
use crate::hotseat::{Dice, Hotseat};
use crate::view::{Choice, Outcome};

/// The most candidates that are played out.
const WIDTH: usize = 16;
/// Moves played ahead before the script's `score` is asked, and where it has none.
const DEPTH_WITH_SCORE: usize = 10;
const DEPTH: usize = 400;
/// The score is asked sooner if the move has come back to the bot this often: further on, luck drowns a choice.
const TURNS_WITH_SCORE: usize = 3;
/// Rounds before any candidate is dropped, and after which the search ends anyway.
const WARM_UP: usize = 8;
const ROUNDS: usize = 2000;
/// Standard errors by which a candidate must trail to be dropped.
const MARGIN: f64 = 2.0;

struct Arm {
    choice: Choice,
    /// From −1 to 1, for each round.
    results: Vec<f64>,
}

pub(super) fn choose(
    game: &Game,
    seat: Seat,
    rng: &mut impl Rng,
    mut stop: impl FnMut(u32) -> bool,
) -> Result<Choice, Problem> {
    let mut arms = arms(game, seat, rng)?;
    let mut work = 0;
    let mut go_on = || {
        work += 1;
        !stop(work)
    };
    for round in 1..=ROUNDS {
        if arms.len() == 1 {
            break;
        }
        let (world, seed) = (game.imagine(seat, rng), rng.next_u64());
        let results = arms.iter().map(|arm| play_out(&world, seat, &arm.choice, seed, &mut go_on));
        let Some(results) = results.collect::<Option<Vec<_>>>() else { break };
        arms.iter_mut().zip(results).for_each(|(arm, result)| arm.results.push(result));
        arms.sort_by(|one, other| other.total().total_cmp(&one.total()));
        if round >= WARM_UP {
            let best = arms[0].results.clone();
            arms.retain(|arm| !arm.trails(&best));
        }
    }
    Ok(arms.swap_remove(0).choice)
}

/// The best-hinted candidates, best first. Last resorts count only if there is nothing else.
fn arms(game: &Game, seat: Seat, rng: &mut impl Rng) -> Result<Vec<Arm>, Problem> {
    let mut candidates = quick::weighed(game, seat, rng)?;
    candidates.shuffle(rng);
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight));
    let least = candidates[0].weight.min(1);
    let kept = candidates.iter().filter(|candidate| candidate.weight >= least).take(WIDTH);
    Ok(kept.map(|candidate| Arm { choice: candidate.choice(game, seat), results: Vec::new() }).collect())
}

/// How well a choice turns out in one world, unless the time runs out first.
fn play_out(
    world: &Game,
    seat: Seat,
    choice: &Choice,
    seed: u64,
    go_on: &mut impl FnMut() -> bool,
) -> Option<f64> {
    let mut table = Hotseat::around(world.clone(), Dice::seeded(seed));
    let mut rng = ChaCha20Rng::seed_from_u64(!seed);
    let has_score = world.setting.ruleset.script().defines("score", 1);
    let (depth, mut turns) = if has_score { (DEPTH_WITH_SCORE, TURNS_WITH_SCORE) } else { (DEPTH, DEPTH) };
    let mut next = Some((seat, choice.clone()));
    for _ in 0..depth {
        let Some((mover, choice)) = next else { break };
        go_on().then_some(())?;
        if table.act(mover, &choice).is_err() {
            break;
        }
        let awaited = table.awaited().first().copied();
        turns -= usize::from(mover != seat && awaited == Some(seat));
        next = awaited
            .filter(|_| turns > 0)
            .and_then(|mover| Some((mover, quick::hinted(&table.game, mover, &mut rng).ok()?)));
    }
    Some(worth(&table.game, seat))
}

fn worth(game: &Game, seat: Seat) -> f64 {
    let score =
        || game.query().score(seat).ok().flatten().map_or(0.0, |score| score.clamp(-100, 100) as f64 / 100.0);
    match game.outcome().map(Outcome::winners) {
        None => 0.9 * score(),
        Some([]) => 0.0,
        Some(winners) if winners.contains(&seat) => 1.0,
        Some(_) => -1.0,
    }
}

impl Arm {
    fn total(&self) -> f64 {
        self.results.iter().sum()
    }

    /// A paired test against the leader's results in the same worlds.
    fn trails(&self, best: &[f64]) -> bool {
        let rounds = best.len() as f64;
        let gaps = || best.iter().zip(&self.results).map(|(best, own)| best - own);
        let mean = gaps().sum::<f64>() / rounds;
        let variance = gaps().map(|gap| (gap - mean).powi(2)).sum::<f64>() / (rounds - 1.0);
        mean > MARGIN * (variance / rounds).sqrt()
    }
}
