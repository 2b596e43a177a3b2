//! From a seed to the designs in a pack, without bias.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::limits::CARDS_PER_PACK;
use crate::{Contents, Design, Pack, Slot};

/// The pack's cards in order, as indexes into `designs`.
///
/// A pack that no valid set could hold comes out short: it skips what it cannot draw, and stops at the limit.
pub fn draw_pack(designs: &[Design], pack: &Pack, seed: &[u8; 64]) -> Vec<usize> {
    match &pack.contents {
        Contents::Booster(slots) => booster(designs, slots, &mut Dice { seed, rolls: 0 }),
        Contents::Starter(copies) => (designs.iter().enumerate())
            .flat_map(|(index, design)| (0..copies.get(&design.id).copied().unwrap_or(0)).map(move |_| index))
            .take(CARDS_PER_PACK)
            .collect(),
    }
}

fn booster(designs: &[Design], slots: &[Slot], dice: &mut Dice<'_>) -> Vec<usize> {
    let mut by_rarity = BTreeMap::<&str, Vec<usize>>::new();
    for (index, design) in designs.iter().enumerate() {
        by_rarity.entry(&design.rarity).or_default().push(index);
    }
    (slots.iter().flat_map(|slot| (0..slot.count).map(move |_| slot)))
        .take(CARDS_PER_PACK)
        .filter_map(|slot| {
            let designs = by_rarity.get(dice.weighted(&slot.weights)?)?;
            designs.get(dice.below(designs.len() as u64)? as usize).copied()
        })
        .collect()
}

struct Dice<'a> {
    seed: &'a [u8; 64],
    rolls: u32,
}

impl Dice<'_> {
    fn weighted<'w>(&mut self, weights: &'w BTreeMap<String, u32>) -> Option<&'w str> {
        let roll = self.below(weights.values().copied().map(u64::from).sum())?;
        let mut reach = 0;
        weights.iter().find_map(|(rarity, &weight)| {
            reach += u64::from(weight);
            (roll < reach).then_some(rarity.as_str())
        })
    }

    fn below(&mut self, bound: u64) -> Option<u64> {
        // Rolls past the last whole multiple of the bound would favour the low results.
        let fair = u64::MAX - u64::MAX.checked_rem(bound)?;
        std::iter::repeat_with(|| self.roll()).find(|&roll| roll < fair).map(|roll| roll % bound)
    }

    fn roll(&mut self) -> u64 {
        let hash = Sha256::new().chain_update(b"freehold draw\0").chain_update(self.seed);
        let [a, b, c, d, e, f, g, h, ..]: [u8; 32] =
            hash.chain_update(self.rolls.to_be_bytes()).finalize().into();
        self.rolls += 1;
        u64::from_be_bytes([a, b, c, d, e, f, g, h])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_near_the_word_size_is_not_biased() {
        // Plain remainders would land in the lowest third half of the time.
        let mut dice = Dice { seed: &[7; 64], rolls: 0 };
        let low = (0..6000).filter(|_| dice.below(3 << 62).unwrap() < 1 << 62).count();
        assert!((1850..2150).contains(&low), "{low}");
    }

    #[test]
    fn rarities_come_up_by_weight() {
        let weights = [("common", 6), ("never", 0), ("rare", 1), ("uncommon", 3)];
        let weights = weights.map(|(rarity, weight)| (rarity.to_owned(), weight)).into();
        let mut dice = Dice { seed: &[9; 64], rolls: 0 };
        let rolls: Vec<_> = (0..20_000).map(|_| dice.weighted(&weights).unwrap()).collect();
        for (rarity, &weight) in &weights {
            let seen = rolls.iter().filter(|&roll| roll == rarity).count() as u32;
            assert!(seen.abs_diff(2000 * weight) <= 250.min(2000 * weight), "{rarity}: {seen}");
        }
    }
}
