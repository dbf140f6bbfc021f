//! Match settings: described as data by each game, and checked in one place for all of them.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Info;
use crate::text::{Text, unquote};

const CLOCK: &str = "clock";
const PLAYERS: &str = "players";
const LESSON: &str = "lesson";
const OFF: &str = "off";

/// One thing that players may choose about a match.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The name in `--set KEY=VALUE`.
    pub key: &'static str,
    /// What it decides, in one short sentence.
    pub help: &'static str,
    /// The values it takes.
    pub values: Values,
    /// The value that holds unless another is chosen.
    pub default: &'static str,
}

impl Setting {
    /// The `clock` setting that every game of timed rounds has.
    pub const fn clock(default: &'static str, help: &'static str) -> Self {
        Self { key: CLOCK, help, values: Values::Seconds { min: 5, max: 600 }, default }
    }

    /// The `players` setting of a game that offers a choice.
    pub const fn players(min: u32, max: u32, default: &'static str) -> Self {
        let help = "How many players take part.";
        Self { key: PLAYERS, help, values: Values::Number { min, max }, default }
    }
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
}

impl Values {
    /// The values that a menu steps through.
    pub fn steps(self) -> Vec<String> {
        const USUAL_SECONDS: [u32; 12] = [1, 2, 5, 10, 15, 30, 45, 60, 90, 120, 300, 600];
        match self {
            Self::Flag => vec![false.to_string(), true.to_string()],
            Self::OneOf(words) => words.iter().map(ToString::to_string).collect(),
            Self::Number { min, max } => (min..=max).map(|n| n.to_string()).collect(),
            Self::Seconds { min, max } => USUAL_SECONDS
                .iter()
                .filter(|seconds| (min..=max).contains(seconds))
                .map(ToString::to_string)
                .chain([OFF.to_owned()])
                .collect(),
        }
    }

    /// The one spelling of `typed`, if it is among these values.
    fn canonical(self, typed: &str) -> Option<String> {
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
            Self::Number { min, max } => within(&word, min, max),
            Self::Seconds { .. } if word == OFF => Some(word),
            Self::Seconds { min, max } => within(word.trim_end_matches('s'), min, max),
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true or false"),
            Self::OneOf(words) => f.write_str(&words.join(" or ")),
            Self::Number { min, max } => write!(f, "a number from {min} to {max}"),
            Self::Seconds { min, max } => write!(f, "{min} to {max} seconds, or off"),
        }
    }
}

/// A setting that a game does not have, or a value that it does not take.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SettingError {
    /// The game has no such key.
    #[error("{} has no setting \"{typed}\": it has {}.", .game.title, keys(.game))]
    UnknownKey {
        /// The game that was asked.
        game: &'static Info,
        /// The key as given.
        typed: Text,
    },
    /// The key does not take that value.
    #[error("{} cannot be \"{typed}\": it takes {}.", .setting.key, .setting.values)]
    BadValue {
        /// The setting that was asked.
        setting: &'static Setting,
        /// The value as given.
        typed: Text,
    },
}

fn keys(game: &Info) -> String {
    game.settings.iter().map(|setting| setting.key).collect::<Vec<_>>().join(", ")
}

/// A value for each of a game's settings.
///
/// Settings that come from a peer are only a wish until they pass [`Settings::checked`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(BTreeMap<Text, Text>);

impl Settings {
    /// The defaults for a match between people.
    pub fn new(game: &Info) -> Self {
        Self(game.settings.iter().map(|s| (s.key.into(), s.default.into())).collect())
    }

    /// The defaults for a match against the computer, which nobody is kept waiting for.
    pub fn against_computer(game: &Info) -> Self {
        let mut settings = Self::new(game);
        settings.0.entry(CLOCK.into()).and_modify(|clock| *clock = OFF.into());
        settings
    }

    /// The settings of a game's guided first match, which leave nothing to choose.
    pub fn lesson(game: &Info) -> Self {
        let mut settings = Self::against_computer(game);
        settings.0.insert(LESSON.into(), true.to_string().into());
        settings
    }

    /// Whether these are the settings of a [lesson](Self::lesson).
    pub fn is_lesson(&self) -> bool {
        self.flag(LESSON)
    }

    /// The defaults of `game` with `choices` applied in order.
    pub fn chosen<'a>(
        game: &'static Info,
        choices: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, SettingError> {
        let mut settings = Self::new(game);
        choices.into_iter().try_for_each(|(key, value)| settings.set(game, key, value))?;
        Ok(settings)
    }

    /// These settings if `game` allows them all, with defaults for any that are missing.
    pub fn checked(&self, game: &'static Info) -> Result<Self, SettingError> {
        if game.has_lesson && self.is_lesson() {
            return Ok(Self::lesson(game));
        }
        Self::chosen(game, self.iter())
    }

    /// Changes one setting, or nothing if the key or the value is wrong.
    pub fn set(&mut self, game: &'static Info, key: &str, value: &str) -> Result<(), SettingError> {
        let setting = (game.settings.iter())
            .find(|setting| setting.key.eq_ignore_ascii_case(unquote(key)))
            .ok_or_else(|| SettingError::UnknownKey { game, typed: Text::excerpt(key) })?;
        let value = (setting.values.canonical(value))
            .ok_or_else(|| SettingError::BadValue { setting, typed: Text::excerpt(value) })?;
        self.0.insert(setting.key.into(), value.into());
        Ok(())
    }

    /// Every key with its value, in the keys' alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }

    /// The value of `key`, or the empty string if the game has no such setting.
    pub fn word(&self, key: &str) -> &str {
        self.iter().find(|&(candidate, _)| candidate == key).map_or("", |(_, value)| value)
    }

    /// Whether `key` is `true`.
    pub fn flag(&self, key: &str) -> bool {
        self.word(key) == "true"
    }

    /// The value of `key`, if it is a number.
    pub fn number(&self, key: &str) -> Option<u32> {
        self.word(key).parse().ok()
    }

    /// The length of a round, unless the clock is off.
    pub fn clock(&self) -> Option<Duration> {
        self.number(CLOCK).map(|seconds| Duration::from_secs(seconds.into()))
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.number(PLAYERS).map_or(2, |players| players as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static REGATTA: Info = Info {
        id: "regatta",
        title: "Regatta",
        blurb: "",
        rules_version: 1,
        settings: &[
            Setting::players(2, 6, "2"),
            Setting::clock("60", ""),
            Setting { key: "fog", help: "", values: Values::Flag, default: "false" },
            Setting {
                key: "wind",
                help: "",
                values: Values::OneOf(&["calm", "gale"]),
                default: "calm",
            },
        ],
        forfeit_after_missed: None,
        has_lesson: false,
    };

    fn refusal(key: &str, value: &str) -> String {
        let mut settings = Settings::new(&REGATTA);
        let error = settings.set(&REGATTA, key, value).unwrap_err();
        assert_eq!(settings, Settings::new(&REGATTA));
        error.to_string()
    }

    #[test]
    fn values_are_read_as_people_write_them() {
        let choices = [("Fog", "Yes"), ("clock ", " 30s"), ("wind", "\"GALE\""), ("players", "03")];
        let settings = Settings::chosen(&REGATTA, choices).unwrap();
        assert!(settings.flag("fog"));
        assert_eq!(settings.clock(), Some(Duration::from_secs(30)));
        assert_eq!(settings.word("wind"), "gale");
        assert_eq!(settings.players(), 3);
    }

    #[test]
    fn a_refusal_names_the_cause_and_changes_nothing() {
        assert_eq!(
            refusal("clock", "4"),
            "clock cannot be \"4\": it takes 5 to 600 seconds, or off."
        );
        assert_eq!(refusal("wind", "\x1b"), "wind cannot be \"\": it takes calm or gale.");
        assert_eq!(
            refusal("rain", "1"),
            "Regatta has no setting \"rain\": it has players, clock, fog, wind."
        );
    }

    #[test]
    fn a_lesson_is_fixed_and_only_for_a_game_that_has_one() {
        static SCHOOL: Info = Info { has_lesson: true, ..REGATTA };
        let mut altered = Settings::lesson(&SCHOOL);
        altered.set(&SCHOOL, "players", "6").unwrap();
        assert_eq!(altered.checked(&SCHOOL).unwrap(), Settings::lesson(&SCHOOL));
        assert!(altered.checked(&REGATTA).is_err());
    }

    #[test]
    fn there_is_no_clock_against_the_computer() {
        assert_eq!(Settings::against_computer(&REGATTA).clock(), None);
    }
}
