//! Deck legality, and building a legal deck from a pool.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use freehold_dealer::Face;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::error::{Error, Problem};
use crate::manifest::DeckRule;
use crate::script::{Query, Work};
use crate::setting::{Design, Lineup, Setting};
use crate::{Ruleset, Seat, limits};

/// Fresh starts, and exchanges tried after each.
const ATTEMPTS: usize = 40;
const EXCHANGES: usize = 100;
/// Copies of each design to build from, where the game sets no limit.
const PLAYSET: usize = 4;

impl Ruleset {
    /// A sentence for each thing wrong with a deck, given one design for each copy.
    pub fn deck_problems(&self, deck: &[Design], sealed: bool) -> Vec<String> {
        let problems = || Ok::<_, Error>(self.setting_with(deck, sealed)?.deck_problems(0)?);
        problems().unwrap_or_else(|error| vec![error.to_string()])
    }

    /// The positions in `pool`, which has one design for each copy, of a legal deck's cards.
    pub fn build_deck(&self, pool: &[Design], sealed: bool, rng: &mut impl Rng) -> Result<Vec<usize>, Error> {
        self.build(&Vec::from_iter(pool), sealed, rng)
    }

    /// The positions in `set` of a legal deck's cards, given a playset of each design.
    pub fn deck_from_set(&self, set: &[Design], rng: &mut impl Rng) -> Result<Vec<usize>, Error> {
        let Some(rule) = &self.manifest().deck else { return Ok(Vec::new()) };
        let fewest = usize::from(rule.min).div_ceil(set.len().max(1));
        let copies = rule.copies.map_or(PLAYSET.max(fewest + 1), |copies| copies.min(rule.max).into());
        let pool: Vec<_> = set.iter().flat_map(|design| std::iter::repeat_n(design, copies)).collect();
        Ok(self.build(&pool, false, rng)?.into_iter().map(|card| card / copies).collect())
    }

    fn build(&self, pool: &[&Design], sealed: bool, rng: &mut impl Rng) -> Result<Vec<usize>, Error> {
        let Some(rule) = &self.manifest().deck else { return Ok(Vec::new()) };
        let work = Work::from_now();
        let usable = self.usable(pool, rule, sealed, rng);
        let designs: Vec<_> = usable.iter().map(|&place| pool[place].clone()).collect();
        let builder = Builder::new(self.setting_with(&designs, sealed)?, rule, work)?;
        let mut closest = Vec::new();
        for attempt in 0..ATTEMPTS {
            let mut order = builder.order(attempt, rng);
            closest = builder.mend(&mut order, rng)?;
            if closest.is_empty() {
                return Ok(order.into_iter().take(builder.size).map(|card| usable[card]).collect());
            }
        }
        Err(Error::Deck(closest.swap_remove(0)))
    }

    /// The positions of the cards worth considering: those fit for this game, and no more copies or
    /// cards than a match can hold.
    fn usable(&self, pool: &[&Design], rule: &DeckRule, sealed: bool, rng: &mut impl Rng) -> Vec<usize> {
        let most = rule.copies.filter(|_| !sealed).unwrap_or(rule.max);
        let mut places: Vec<_> = (0..pool.len()).collect();
        places.shuffle(rng);
        // A card is unfit if it adds to the script's complaints about an empty deck.
        let complaints = |deck: &[Design]| {
            let setting = self.setting_with(deck, sealed).ok()?;
            Some(Query::on_empty_table(&setting).deck_problems(&setting.decks[0]).ok()?.len())
        };
        let baseline = complaints(&[]).unwrap_or(0);
        let is_fit = |design| complaints(std::slice::from_ref(design)).is_some_and(|count| count <= baseline);
        let (mut fit, mut copies) = (BTreeMap::new(), BTreeMap::<_, u16>::new());
        let work = Work::from_now();
        let usable = places.into_iter().take_while(|_| in_time(&work).is_ok()).filter(|&place| {
            let design = pool[place];
            let copies = copies.entry(&design.name).or_default();
            let wanted =
                *copies < most && *fit.entry((&design.id, &design.name)).or_insert_with(|| is_fit(design));
            *copies += u16::from(wanted);
            wanted
        });
        usable.take(limits::FACES * 3 / 4).collect()
    }

    fn setting_with(&self, deck: &[Design], sealed: bool) -> Result<Arc<Setting>, Error> {
        let mut lineup = Lineup { sealed, ..Lineup::of(self.manifest().seats[0]) };
        lineup.players[0].deck = deck.to_vec();
        Setting::new(self, &lineup)
    }
}

impl Setting {
    pub(crate) fn deck_problems(self: &Arc<Self>, seat: Seat) -> Result<Vec<String>, Problem> {
        problems(self, &self.decks[usize::from(seat)])
    }

    pub(crate) fn check_decks(self: &Arc<Self>) -> Result<(), Error> {
        (0..self.seats()).zip(&self.names).try_for_each(|(seat, name)| {
            match self.deck_problems(seat)?.first() {
                Some(problem) => Err(Error::Terms(format!(
                    "the deck of {name} is not legal. {}",
                    problem.trim_end_matches('.')
                ))),
                None => Ok(()),
            }
        })
    }
}

fn problems(setting: &Arc<Setting>, deck: &[Face]) -> Result<Vec<String>, Problem> {
    let Some(rule) = &setting.ruleset.manifest().deck else {
        return Ok((!deck.is_empty())
            .then(|| "This game is played without decks.".into())
            .into_iter()
            .collect());
    };
    let mut problems = Vec::new();
    let (min, max, size) = (usize::from(rule.min), usize::from(rule.max), deck.len());
    if !(min..=max).contains(&size) {
        let wanted = if min == max { format!("exactly {min}") } else { format!("{min} to {max}") };
        problems.push(format!("A deck needs {wanted} cards, and this one has {size}."));
    }
    if let Some(most) = rule.copies.filter(|_| !setting.sealed) {
        let mut copies = BTreeMap::<_, usize>::new();
        deck.iter().for_each(|&face| *copies.entry(&setting.face(face).design.name).or_default() += 1);
        let excess = copies.into_iter().filter(|&(_, copies)| copies > most.into());
        problems.extend(
            excess.map(|(name, n)| format!("A deck may have {most} of {name}, and this one has {n}.")),
        );
    }
    if size <= limits::DECK.into() {
        problems.extend(Query::on_empty_table(setting).deck_problems(deck)?);
    }
    Ok(problems)
}

fn in_time(work: &Work) -> Result<(), Problem> {
    if work.done() > limits::ERRAND_WORK {
        return Err(Problem::new("", "the script ran for too long while a deck was built"));
    }
    Ok(())
}

/// Seat 0's "deck" is the pool, and a card is a position in it.
struct Builder {
    setting: Arc<Setting>,
    ratings: Vec<i64>,
    size: usize,
    work: Work,
}

impl Builder {
    fn new(setting: Arc<Setting>, rule: &DeckRule, work: Work) -> Result<Self, Problem> {
        let query = Query::on_empty_table(&setting);
        let rating = |&face| in_time(&work).and_then(|()| Ok(query.rating(face)?.unwrap_or_default()));
        let ratings = setting.decks[0].iter().map(rating).collect::<Result<_, _>>()?;
        Ok(Self { ratings, size: rule.min.into(), setting, work })
    }

    fn design(&self, card: usize) -> &Design {
        &self.setting.face(self.setting.decks[0][card]).design
    }

    /// The pool, best first. Later attempts favour a few values of one column, since that is how
    /// games usually narrow a deck: by colour or faction.
    fn order(&self, attempt: usize, rng: &mut impl Rng) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.ratings.len()).collect();
        order.shuffle(rng);
        let columns: Vec<_> =
            order.first().iter().flat_map(|&&card| self.design(card).values.keys()).collect();
        let column = attempt.checked_sub(1).and_then(|turn| columns.get(turn.checked_rem(columns.len())?));
        let value = |card: usize| self.design(card).values.get(*column?);
        let mut favoured = BTreeSet::new();
        for &card in &order {
            if order.iter().filter(|&&other| favoured.contains(&value(other))).count() >= self.size {
                break;
            }
            favoured.insert(value(card));
        }
        order.sort_by_key(|&card| (!favoured.contains(&value(card)), std::cmp::Reverse(self.ratings[card])));
        order
    }

    /// Exchanges cards between the first `size` and the rest while that solves problems, and
    /// returns those that are left.
    fn mend(&self, order: &mut [usize], rng: &mut impl Rng) -> Result<Vec<String>, Problem> {
        let judge = |order: &[usize]| {
            let deck: Vec<_> =
                order.iter().take(self.size).map(|&card| self.setting.decks[0][card]).collect();
            in_time(&self.work).and_then(|()| problems(&self.setting, &deck))
        };
        let mut left = judge(order)?;
        for _ in 0..EXCHANGES {
            if left.is_empty() || self.size == 0 || order.len() <= self.size {
                break;
            }
            let (inside, outside) =
                (rng.random_range(0..self.size), rng.random_range(self.size..order.len()));
            order.swap(inside, outside);
            match judge(order)? {
                fewer if fewer.len() <= left.len() => left = fewer,
                _ => order.swap(inside, outside),
            }
        }
        Ok(left)
    }
}
