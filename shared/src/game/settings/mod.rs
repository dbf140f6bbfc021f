//! A game's [`Info`] and its match settings, which each game describes as data and this file checks.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::{Text, unquote};

const SHORTEST_SECS: u32 = 5;
const LONGEST_SECS: u32 = 600;
const CLOCK: &str = "clock";
const PLAYERS: &str = "players";
const LESSON: &str = "lesson";
const OPEN: &str = "open";

const OFF: &str = "off";
const CUSTOM: &str = "custom";
const RANDOM: &str = "random";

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
    pub(crate) const fn clock(default: &'static str, help: &'static str) -> Self {
        Self { key: CLOCK, help, values: Values::Seconds, default }
    }

    /// The `players` setting of a game that offers a choice.
    pub const fn players(min: u32, max: u32, default: &'static str) -> Self {
        let help = "How many players take part.";
        Self { key: PLAYERS, help, values: Values::Number { min, max }, default }
    }

    /// Whether this is a `players` setting that goes down to one.
    pub fn offers_solo(&self) -> bool {
        self.key == PLAYERS && matches!(self.values, Values::Number { min: 1, .. })
    }
}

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
        const USUAL_SECONDS: [u32; 10] = [5, 10, 15, 30, 45, 60, 90, 120, 300, 600];
        match self {
            Self::Flag => vec![false.to_string(), true.to_string()],
            Self::OneOf(words) => words.iter().map(ToString::to_string).collect(),
            Self::Number { min, max } => (min..=max).map(|n| n.to_string()).collect(),
            Self::Capped { min, max, cap, .. } => {
                Self::Number { min, max: max.min(cap(settings)) }.steps(settings)
            }
            Self::Preset(presets) => names(presets).map(String::from).collect(),
            Self::Seed { .. } => vec![RANDOM.to_owned(), 1.to_string()],
            Self::Seconds => USUAL_SECONDS.iter().map(u32::to_string).chain([OFF.into()]).collect(),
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
            Self::Number { min, max } | Self::Capped { min, max, .. } => within(&word, min, max),
            Self::Preset(presets) => names(presets).find(|name| *name == word).map(String::from),
            Self::Seed { .. } if word == RANDOM => Some(word),
            Self::Seed { max } => within(word.trim_start_matches('#'), 0, max),
            Self::Seconds if word == OFF => Some(word),
            Self::Seconds => within(word.trim_end_matches('s'), SHORTEST_SECS, LONGEST_SECS),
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
            Self::Seconds => write!(f, "{SHORTEST_SECS} to {LONGEST_SECS} seconds, or off"),
        }
    }
}

/// What lobbies, menus and records need to know about a game.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// The name in commands, messages and records.
    pub id: &'static str,
    /// The name on screen.
    pub title: &'static str,
    /// One line that tells a newcomer what the game is.
    pub blurb: &'static str,
    /// Raised by any change to how a stored match decodes or plays out. Each earlier version needs
    /// an entry in [`Game::OLD_RULES`](super::Game::OLD_RULES).
    pub rules_version: u32,
    /// What players may choose. Without a `players` setting a game has two seats.
    pub settings: &'static [Setting],
    /// How many rounds in a row a connected player may let run out before they forfeit.
    pub forfeit_after_missed: Option<u8>,
    /// Whether it has a guided first match, which [`Settings::lesson`] asks for.
    pub has_lesson: bool,
}

impl Info {
    /// Whether it can be played alone, for a score.
    pub fn has_solo(&self) -> bool {
        self.settings.iter().any(Setting::offers_solo)
    }

    /// The key that chooses among its presets, and those presets.
    fn presets(&self) -> Option<(&'static str, &'static [Preset])> {
        self.settings.iter().find_map(|setting| match setting.values {
            Values::Preset(presets) => Some((setting.key, presets)),
            _ => None,
        })
    }

    fn setting(&'static self, key: &str) -> Result<&'static Setting, SettingError> {
        (self.settings.iter())
            .find(|setting| setting.key.eq_ignore_ascii_case(unquote(key)))
            .ok_or_else(|| SettingError::UnknownKey { game: self, typed: Text::excerpt(key) })
    }
}

/// A setting that a game does not have, or a value that it does not take.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// The other settings do not allow so much.
    #[error("{key} cannot be {wanted}: with these settings {what} is only {cap}.")]
    OverCap {
        /// The setting that was asked.
        key: &'static str,
        /// The value as given.
        wanted: u32,
        /// What holds it down.
        what: &'static str,
        /// The most that is allowed.
        cap: u32,
    },
}

fn keys(game: &Info) -> String {
    game.settings.iter().map(|setting| setting.key).collect::<Vec<_>>().join(", ")
}

/// A value for each of a game's settings.
///
/// Settings that come from a peer are untrusted until they pass [`Settings::checked`].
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

    /// The defaults for playing alone, in a game that [allows it](Info::has_solo).
    pub fn solo(game: &Info) -> Self {
        let mut settings = Self::against_computer(game);
        settings.put(PLAYERS, "1");
        if let Some((key, [first, ..])) = game.presets() {
            settings.adopt(key, first);
        }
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

    /// These settings for a match that starts with no seats and that up to
    /// [`players`](Self::players) are in at once. A peer cannot ask for that, since such settings
    /// do not pass [`checked`](Self::checked).
    pub fn opened(mut self) -> Self {
        self.put(OPEN, "true");
        self
    }

    /// Whether these are the settings of an [open](Self::opened) match.
    pub fn is_open(&self) -> bool {
        self.flag(OPEN)
    }

    /// The defaults of `game` with `choices` [applied](Self::with).
    pub fn chosen<'a>(
        game: &'static Info,
        choices: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, SettingError> {
        Self::new(game).with(game, choices)
    }

    /// These settings with `choices` applied. Wherever it stands among them, a preset goes first
    /// and a capped number last, so that no choice is silently undone by another.
    pub fn with<'a>(
        mut self,
        game: &'static Info,
        choices: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, SettingError> {
        let mut choices = Vec::from_iter(choices);
        choices.sort_by_key(|(key, _)| match game.setting(key).map(|it| (it.key, it.values)) {
            Ok((PLAYERS, _) | (_, Values::Preset(_))) => 0,
            Ok((_, Values::Capped { .. })) => 2,
            _ => 1,
        });
        choices.into_iter().try_for_each(|(key, value)| self.set(game, key, value))?;
        Ok(self)
    }

    /// These settings if `game` allows them all, with defaults for any that are missing.
    pub fn checked(&self, game: &'static Info) -> Result<Self, SettingError> {
        if game.has_lesson && self.is_lesson() {
            return Ok(Self::lesson(game));
        }
        Self::chosen(game, self.iter())
    }

    /// These settings without the keys that `game` has dropped, and with `added` for missing ones.
    pub(crate) fn upgraded<'a>(
        mut self,
        game: &'static Info,
        added: impl Iterator<Item = &'a (&'a str, &'a str)>,
    ) -> Self {
        self.0.retain(|key, _| [LESSON, OPEN].contains(&&**key) || game.setting(key).is_ok());
        for &(key, value) in added {
            self.0.entry(key.into()).or_insert_with(|| value.into());
        }
        self
    }

    /// Changes one setting and those that must follow it, or nothing if the choice is refused.
    pub fn set(&mut self, game: &'static Info, key: &str, value: &str) -> Result<(), SettingError> {
        let setting @ &Setting { key, values, .. } = game.setting(key)?;
        let value = (values.canonical(value))
            .ok_or_else(|| SettingError::BadValue { setting, typed: Text::excerpt(value) })?;
        match (values, value.parse()) {
            (Values::Capped { cap, what, .. }, Ok(wanted)) if wanted > cap(self) => {
                return Err(SettingError::OverCap { key, wanted, what, cap: cap(self) });
            }
            (Values::Preset(presets), _) => {
                presets.iter().filter(|it| it.name == value).for_each(|it| self.adopt(key, it));
            }
            _ => {}
        }
        self.put(key, &value);
        self.reconcile(game);
        Ok(())
    }

    fn put(&mut self, key: &str, value: &str) {
        self.0.insert(key.into(), value.into());
    }

    fn adopt(&mut self, key: &str, preset: &Preset) {
        self.put(key, preset.name);
        preset.fixes.iter().chain(preset.suggests).for_each(|(key, value)| self.put(key, value));
    }

    /// Makes the settings that depend on others agree with them.
    fn reconcile(&mut self, game: &Info) {
        for setting in game.settings {
            match setting.values {
                Values::Capped { cap, .. } if self.number(setting.key) > Some(cap(self)) => {
                    self.put(setting.key, &cap(self).to_string());
                }
                _ if setting.key == CLOCK && self.is_solo() => self.put(CLOCK, OFF),
                _ => {}
            }
        }
        if let Some(((key, _), preset)) = game.presets().zip(self.preset(game))
            && preset.fixes.iter().any(|&(key, value)| self.word(key) != value)
        {
            self.put(key, CUSTOM);
        }
    }

    /// The preset that is in force, unless the settings are custom or the game has none.
    pub(crate) fn preset(&self, game: &Info) -> Option<&'static Preset> {
        let (key, presets) = game.presets()?;
        presets.iter().find(|preset| preset.name == self.word(key))
    }

    /// Whether other settings decide `key`, so that a form need not offer it.
    pub fn governs(&self, game: &Info, key: &str) -> bool {
        let fixes = self.preset(game).map_or(&[][..], |preset| preset.fixes);
        fixes.iter().any(|&(fixed, _)| fixed == key) || (key == CLOCK && self.is_solo())
    }

    /// The name under which scores made with these settings are compared, such as `classic, seep`.
    /// Custom settings have none.
    pub fn category(&self, game: &Info) -> Option<String> {
        let preset = self.preset(game)?;
        let variants = preset.suggests.iter().map(|(key, _)| self.word(key));
        Some(Vec::from_iter([preset.name].into_iter().chain(variants)).join(", "))
    }

    /// These settings on the map with this number, or else on a random one.
    pub fn on_map(mut self, game: &Info, number: Option<u32>) -> Self {
        let value = number.map_or(RANDOM.to_owned(), |number| number.to_string());
        for setting in game.settings.iter().filter(|it| matches!(it.values, Values::Seed { .. })) {
            self.put(setting.key, &value);
        }
        self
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

    /// Whether there is only one seat, for one player.
    pub fn is_solo(&self) -> bool {
        self.players() == 1 && !self.is_open()
    }

    /// The number of seats before the first step.
    pub fn starting_seats(&self) -> usize {
        if self.is_open() { 0 } else { self.players() }
    }

    /// The number of seats.
    pub fn players(&self) -> usize {
        self.number(PLAYERS).map_or(2, |players| players as usize)
    }
}
