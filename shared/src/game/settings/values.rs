//! The kinds of value that a setting takes, and how people write them.

use std::fmt;

use super::Settings;
use crate::text::unquote;

pub(super) const OFF: &str = "off";
pub(super) const CUSTOM: &str = "custom";
pub(super) const RANDOM: &str = "random";

const MINUTE: u32 = 60;
pub(super) const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;
const SHORTEST_SECS: u32 = 5;
const LONGEST_SECS: u32 = 7 * DAY;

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
    /// A time, which is kept in seconds, or `off`.
    Seconds,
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
    /// Whole numbers from 1 up, which are kept with the largest first.
    List {
        /// How many there may be.
        most: usize,
        /// The largest allowed.
        max: u8,
        /// Names that stand for whole lists.
        presets: &'static [(&'static str, &'static str)],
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
        const USUAL_SECONDS: &[u32] =
            &[5, 10, 15, 30, 45, 60, 90, 120, 300, 600, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY];
        match self {
            Self::Flag => vec![false.to_string(), true.to_string()],
            Self::OneOf(words) => words.iter().map(ToString::to_string).collect(),
            Self::Number { min, max } => (min..=max).map(|n| n.to_string()).collect(),
            Self::Capped { min, max, cap, .. } => {
                Self::Number { min, max: max.min(cap(settings)) }.steps(settings)
            }
            Self::Preset(presets) => names(presets).map(String::from).collect(),
            Self::List { presets, .. } => presets.iter().map(|it| it.1.into()).collect(),
            Self::Seed { .. } => vec![RANDOM.to_owned(), 1.to_string()],
            Self::Seconds => USUAL_SECONDS.iter().map(u32::to_string).chain([OFF.into()]).collect(),
        }
    }

    /// One of these values, as a menu shows it.
    pub fn show(self, value: &str) -> String {
        match (self, value.parse()) {
            (Self::Flag, _) => if value == "true" { "on" } else { OFF }.into(),
            (Self::Seconds, Ok(seconds)) => span(seconds),
            (Self::List { presets, .. }, _) => (presets.iter().find(|it| it.1 == value))
                .map_or(value.into(), |(name, _)| format!("{name}: {value}")),
            _ => value.into(),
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
            Self::Seconds if word == OFF => Some(word),
            Self::Seconds => within(&seconds(&word)?.to_string(), SHORTEST_SECS, LONGEST_SECS),
            Self::List { most, max, presets } => {
                list(presets.iter().find(|it| it.0 == word).map_or(&word, |it| it.1), most, max)
            }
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
            Self::Seconds => f.write_str("5 seconds to 7 days, such as 90, 5m, 12h or 1d, or off"),
            Self::List { most, max, presets } => {
                let names = Vec::from_iter(presets.iter().map(|it| it.0)).join(" or ");
                write!(
                    f,
                    "{names}, or up to {most} numbers from 1 to {max}, such as {}",
                    presets[0].1
                )
            }
        }
    }
}

/// Reads a time such as `90`, `5m` or `2 days`, in seconds.
fn seconds(word: &str) -> Option<u32> {
    let (digits, unit) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let unit = match unit {
        "" | "s" | "sec" | "secs" | "second" | "seconds" => 1,
        "m" | "min" | "mins" | "minute" | "minutes" => MINUTE,
        "h" | "hr" | "hrs" | "hour" | "hours" => HOUR,
        "d" | "day" | "days" => DAY,
        _ => return None,
    };
    digits.trim().parse::<u32>().ok()?.checked_mul(unit)
}

/// A time in the largest unit that gives it exactly.
fn span(seconds: u32) -> String {
    match seconds {
        DAY => "1 day".into(),
        DAY.. if seconds.is_multiple_of(DAY) => format!("{} days", seconds / DAY),
        HOUR.. if seconds.is_multiple_of(HOUR) => format!("{} h", seconds / HOUR),
        121.. if seconds.is_multiple_of(MINUTE) => format!("{} min", seconds / MINUTE),
        _ => format!("{seconds} s"),
    }
}

/// Reads at most `most` numbers up to `max`, and spells them with commas and the largest first.
fn list(word: &str, most: usize, max: u8) -> Option<String> {
    let word = word.trim_matches(['[', ']', '(', ')']);
    let parts = word.split([',', ';', '+', ' ']).filter(|part| !part.is_empty()).take(most + 1);
    let read = |part: &str| part.parse().ok().filter(|number| (1..=max).contains(number));
    let mut numbers: Vec<u8> = parts.map(read).collect::<Option<_>>()?;
    numbers.sort_by(|a, b| b.cmp(a));
    let text = Vec::from_iter(numbers.iter().map(u8::to_string)).join(",");
    (1..=most).contains(&numbers.len()).then_some(text)
}
