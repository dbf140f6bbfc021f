//! The numbers that a match is played by, and what players may choose of them.

use serde::{Deserialize, Serialize};

use crate::game::{Preset, Setting, Settings, Values};

/// The turn after which every game stops.
pub(crate) const LAST_TURN: u16 = 200;
/// The highest map number.
pub(crate) const LAST_MAP: u32 = 999_999;

const PRESETS: &[Preset] = &[
    Preset {
        name: "classic",
        fixes: &[("size", "5"), ("peak", "3"), ("raises", "3"), ("cost", "3"), ("needed", "1")],
        suggests: &[("flooding", "seep")],
    },
    Preset {
        name: "bastion",
        fixes: &[("size", "12"), ("peak", "9"), ("raises", "8"), ("cost", "5"), ("needed", "20")],
        suggests: &[("flooding", "breach")],
    },
];

pub(super) const SETTINGS: &[Setting] = &[
    Setting::players(1, 2, "2"),
    Setting {
        key: "preset",
        help: "A short introduction, the full puzzle, or your own numbers.",
        values: Values::Preset(PRESETS),
        default: "bastion",
    },
    Setting {
        key: "flooding",
        help: "Low land floods anywhere, or only where the sea gets in.",
        values: Values::OneOf(&["seep", "breach"]),
        default: "breach",
    },
    Setting {
        key: "map",
        help: "The same number always gives the same island.",
        values: Values::Seed { max: LAST_MAP },
        default: "random",
    },
    number("size", "Cells along each side of the map.", 3, 16, "12"),
    number("peak", "The greatest height at the start.", 1, 9, "9"),
    number("raises", "Raises allowed in a turn.", 1, 12, "8"),
    number("cost", "What one raise costs.", 1, 9, "5"),
    Setting {
        key: "needed",
        help: "Dry cells needed to survive.",
        values: Values::Capped {
            min: 1,
            max: 205,
            cap: |settings| Rules::new(settings).starting_land().into(),
            what: "the starting land",
        },
        default: "20",
    },
    Setting::clock("30", "The time for a turn of a race."),
];

const fn number(
    key: &'static str,
    help: &'static str,
    min: u32,
    max: u32,
    default: &'static str,
) -> Setting {
    Setting { key, help, values: Values::Number { min, max }, default }
}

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

impl Rules {
    /// The short introduction.
    pub(super) const CLASSIC: Self =
        Self { size: 5, peak: 3, raises: 3, cost: 3, needed: 1, flooding: Flooding::Seep };
    /// The full puzzle.
    pub(super) const BASTION: Self =
        Self { size: 12, peak: 9, raises: 8, cost: 5, needed: 20, flooding: Flooding::Breach };

    /// The rules that checked `settings` ask for.
    pub(crate) fn new(settings: &Settings) -> Self {
        let number = |key| settings.word(key).parse::<u8>().unwrap_or(1);
        Self {
            size: number("size"),
            peak: number("peak"),
            raises: number("raises"),
            cost: number("cost"),
            needed: number("needed").into(),
            flooding: match settings.word("flooding") {
                "seep" => Flooding::Seep,
                _ => Flooding::Breach,
            },
        }
    }

    /// The title of the preset that has these numbers, in either flooding mode.
    pub fn preset(self) -> Option<&'static str> {
        let is = |preset| self == Self { flooding: self.flooding, ..preset };
        (is(Self::CLASSIC).then_some("Classic")).or(is(Self::BASTION).then_some("Bastion"))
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
}
