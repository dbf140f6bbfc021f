//! The kinds of value that settings take, and how they are spelt.

use std::fmt;

use super::Settings;
use crate::text::unquote;

pub(super) const OFF: &str = "off";
pub(super) const CUSTOM: &str = "custom";
pub(super) const RANDOM: &str = "random";

/// A named choice of several other settings at once.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// The word that chooses it.
    pub(crate) name: &'static str,
    /// The keys and values that make it what it is. Changing one makes the match `custom`.
    pub(crate) fixes: &'static [(&'static str, &'static str)],
    /// The keys and values that come with it, and may be changed freely.
    pub(crate) suggests: &'static [(&'static str, &'static str)],
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    /// `true` or `false`.
    Flag,
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// A whole number.
    Number {
        /// The smallest allowed.
        min: u32,
        /// The largest allowed.
        max: u32,
    },
    /// A number of seconds, or `off`.
    Seconds {
        /// The shortest allowed.
        min: u32,
        /// The longest allowed.
        max: u32,
    },
    /// A whole number that other settings keep lower still.
    Capped {
        /// The smallest allowed.
        min: u32,
        /// The largest that any other settings allow.
        max: u32,
        /// The largest that the given settings allow, which is at least `min`.
        cap: fn(&Settings) -> u32,
        /// What the cap is, such as `the starting land`.
        what: &'static str,
    },
    /// The name of one of these, or `custom`. Solo games start from the first.
    Preset(&'static [Preset]),
    /// A number that decides the map and can be shared, or `random`.
    Seed {
        /// The largest allowed.
        max: u32,
    },
}

impl Values {
    /// The values that a menu steps through beside `settings`.
    pub fn steps(self, settings: &Settings) -> Vec<String> {
        const USUAL_SECONDS: [u32; 12] = [1, 2, 5, 10, 15, 30, 45, 60, 90, 120, 300, 600];
        match self {
            Self::Flag => vec![false.to_string(), true.to_string()],
            Self::OneOf(words) => words.iter().map(ToString::to_string).collect(),
            Self::Number { min, max } => (min..=max).map(|n| n.to_string()).collect(),
            Self::Capped { min, max, cap, .. } => {
                Self::Number { min, max: max.min(cap(settings)) }.steps(settings)
            }
            Self::Preset(presets) => names(presets).map(String::from).collect(),
            Self::Seed { .. } => vec![RANDOM.to_owned(), 1.to_string()],
            Self::Seconds { min, max } => USUAL_SECONDS
                .iter()
                .filter(|seconds| (min..=max).contains(seconds))
                .map(ToString::to_string)
                .chain([OFF.to_owned()])
                .collect(),
        }
    }

    /// The one spelling of `typed`, if it is among these values.
    pub(super) fn canonical(self, typed: &str) -> Option<String> {
        let word = unquote(typed).to_lowercase();
        let within = |digits: &str, min, max| {
            let number = digits.trim().parse::<u32>().ok()?;
            (min..=max).contains(&number).then(|| number.to_string())
        };
        match self {
            Self::Flag => match word.as_str() {
                "true" | "yes" | "on" => Some(true.to_string()),
                "false" | "no" | OFF => Some(false.to_string()),
                _ => None,
            },
            Self::OneOf(words) => words.contains(&word.as_str()).then_some(word),
            Self::Number { min, max } | Self::Capped { min, max, .. } => within(&word, min, max),
            Self::Preset(presets) => names(presets).find(|name| *name == word).map(String::from),
            Self::Seed { .. } if word == RANDOM => Some(word),
            Self::Seed { max } => within(word.trim_start_matches('#'), 0, max),
            Self::Seconds { .. } if word == OFF => Some(word),
            Self::Seconds { min, max } => within(word.trim_end_matches('s'), min, max),
        }
    }
}

fn names(presets: &[Preset]) -> impl Iterator<Item = &'static str> {
    presets.iter().map(|preset| preset.name).chain([CUSTOM])
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true or false"),
            Self::OneOf(words) => f.write_str(&words.join(" or ")),
            Self::Number { min, max } => write!(f, "a number from {min} to {max}"),
            Self::Capped { min, what, .. } => write!(f, "a number from {min} to {what}"),
            Self::Preset(presets) => f.write_str(&Vec::from_iter(names(presets)).join(" or ")),
            Self::Seed { max } => write!(f, "a number from 0 to {max}, or {RANDOM}"),
            Self::Seconds { min, max } => write!(f, "{min} to {max} seconds, or off"),
        }
    }
}
