//! The only source of chance in the rules.

use std::fmt;

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// 256 bits that decide everything random in a match. Whoever knows them knows its secrets.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// A ChaCha generator that gives the same throws on every platform and in every release.
///
/// Stored matches are replayed through these methods, so they sample by hand: `rand` is free to
/// change its algorithms between versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(ChaCha12Rng);

impl Dice {
    /// Dice whose every throw follows from `seed`.
    pub fn new(seed: impl Into<Seed>) -> Self {
        Self(ChaCha12Rng::from_seed(seed.into().0))
    }

    /// A uniform number in `0..bound`, or 0 if that range is empty.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound.max(1) as u64;
        let unbiased = u64::MAX - u64::MAX % bound;
        loop {
            let throw = self.0.next_u64();
            if throw < unbiased {
                return (throw % bound) as usize;
            }
        }
    }

    /// A uniform number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A fair coin.
    pub fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a uniformly random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A seed for other dice, from which these cannot be predicted.
    pub fn seed(&mut self) -> Seed {
        let mut bytes = [0; 32];
        self.0.fill_bytes(&mut bytes);
        Seed(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Payload;

    #[test]
    fn throws_are_pinned() {
        let mut dice = Dice::new(7);
        let throws: Vec<_> = (0..6).map(|_| dice.below(1000)).collect();
        assert_eq!(throws, [535, 185, 925, 402, 255, 710]);
        let mut cards = [1, 2, 3, 4, 5];
        dice.shuffle(&mut cards);
        assert_eq!(cards, [5, 4, 2, 3, 1]);
    }

    #[test]
    fn stored_dice_carry_on_where_they_stopped() {
        let mut dice = Dice::new(1);
        dice.below(6);
        let mut restored: Dice = Payload::encode(&dice).decode().unwrap();
        assert_eq!(restored.seed(), dice.seed());
    }

    #[test]
    fn nothing_is_picked_from_nothing() {
        assert_eq!(Dice::new(1).pick::<u8>(&[]), None);
    }
}
