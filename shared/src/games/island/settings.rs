//! What players may choose, and the rules that their choices give.

use super::rules::{Flooding, LAST_MAP, Rules};
use crate::game::{Preset, Setting, Settings, Values};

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
    Setting::clock("30", "Seconds for a turn of a race."),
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

impl Rules {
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
}
