//! The numbers that a match is played by.

use serde::{Deserialize, Serialize};

/// The turn after which every game stops.
pub(crate) const LAST_TURN: u16 = 200;
/// The highest map number.
pub(crate) const LAST_MAP: u32 = 999_999;

/// The settings that decide how a match is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rules {
    /// Cells along each side of the map.
    pub size: u8,
    /// The greatest height at the start.
    pub peak: u8,
    /// Raises allowed in a turn.
    pub raises: u8,
    /// What one raise costs.
    pub cost: u8,
    /// Dry cells needed to survive a turn.
    pub needed: u16,
    /// Which low cells flood.
    pub flooding: Flooding,
}

/// Which cells flood once they are at sea level or below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Flooding {
    /// All of them.
    Seep,
    /// Those that water can reach, never diagonally.
    Breach,
}

/// Numbers that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The short introduction.
    Classic,
    /// The full puzzle.
    Bastion,
}

impl Rules {
    /// The short introduction.
    pub(super) const CLASSIC: Self =
        Self { size: 5, peak: 3, raises: 3, cost: 3, needed: 1, flooding: Flooding::Seep };
    /// The full puzzle.
    pub(super) const BASTION: Self =
        Self { size: 12, peak: 9, raises: 8, cost: 5, needed: 20, flooding: Flooding::Breach };

    /// The preset that has these numbers, in either flooding mode.
    pub fn preset(self) -> Option<Preset> {
        let is = |preset| self == Self { flooding: self.flooding, ..preset };
        (is(Self::CLASSIC).then_some(Preset::Classic))
            .or(is(Self::BASTION).then_some(Preset::Bastion))
    }

    /// How many cells are dry at the start: four in five, rounded up.
    pub(super) fn starting_land(self) -> u16 {
        let area = u16::from(self.size).pow(2);
        area - area / 5
    }

    /// How many raises a turn allows to someone who has `stock`.
    pub(super) fn raises_for(self, stock: u32) -> usize {
        (stock / u32::from(self.cost.max(1))).min(self.raises.into()) as usize
    }

    /// Whether the numbers are within what custom settings allow.
    pub(super) fn are_sound(self) -> bool {
        (3..=16).contains(&self.size)
            && (1..=9).contains(&self.peak)
            && (1..=12).contains(&self.raises)
            && (1..=9).contains(&self.cost)
            && (1..=self.starting_land()).contains(&self.needed)
    }
}
