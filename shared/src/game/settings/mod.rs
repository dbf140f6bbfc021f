//! A game's [`Info`] and its match settings, which each game describes as data and this file checks.

mod pairs;
#[cfg(test)]
mod tests;
mod values;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::pairs::Pairs;
use self::values::{CUSTOM, HOUR, OFF, RANDOM};
pub use self::values::{Preset, Values};
use crate::text::{Text, unquote};

const CLOCK: &str = "clock";
const WAIT: &str = "wait";
const PLAYERS: &str = "players";
const LESSON: &str = "lesson";
const OPEN: &str = "open";
const HOT_SEAT: &str = "hot_seat";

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

    /// The `wait` setting of a game of ticks, which is to it what a clock that is off is to others.
    pub(crate) const WAIT: Self = Self {
        key: WAIT,
        help: "Each tick waits for every player, so you can pause against the computer.",
        values: Values::Flag,
        default: "false",
    };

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
    /// Says why these settings do not go together, if they do not.
    pub check: fn(&Settings) -> Result<(), String>,
    /// Its guided first match and the missions that follow, which [`Settings::lesson`] asks for.
    pub lessons: &'static [Lesson],
}

/// A fixed match against the computer that teaches something.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// Its name in the list.
    pub title: &'static str,
    /// The rounds in which good play wins it. The guided match has none.
    pub par: Option<u32>,
    /// Where its settings differ from those of any match against the computer.
    pub choices: &'static [(&'static str, &'static str)],
}

impl Lesson {
    pub(crate) const fn guided(choices: &'static [(&'static str, &'static str)]) -> Self {
        Self { title: "The basics", par: None, choices }
    }
}

impl Info {
    /// Whether it can be played alone, for a score.
    pub fn has_solo(&self) -> bool {
        self.settings.iter().any(Setting::offers_solo)
    }

    /// Whether its rounds can wait for the players, however long they take.
    pub fn has_clock(&self) -> bool {
        self.settings.iter().any(|setting| setting.key == CLOCK)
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
    /// The settings do not go together, for this reason.
    #[error("{0}")]
    Conflict(String),
}

fn keys(game: &Info) -> String {
    game.settings.iter().map(|setting| setting.key).collect::<Vec<_>>().join(", ")
}

/// A value for each of a game's settings.
///
/// Settings that come from a peer are untrusted until they pass [`Settings::checked`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(Pairs);

impl Settings {
    /// The defaults for a match between people.
    pub fn new(game: &Info) -> Self {
        Self(game.settings.iter().map(|s| (s.key, s.default)).collect())
    }

    /// The defaults for a match against the computer, which nobody is kept waiting for.
    pub fn against_computer(game: &Info) -> Self {
        let mut settings = Self::new(game);
        settings.0.replace(CLOCK, OFF);
        settings.0.replace(WAIT, "true");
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

    /// The settings of one of a game's [lessons](Info::lessons), which leave nothing to choose.
    pub fn lesson(game: &'static Info, index: usize) -> Self {
        let usual = Self::against_computer(game);
        let choices = game.lessons.get(index).map_or(&[][..], |lesson| lesson.choices);
        let mut settings = usual.clone().with(game, choices.iter().copied()).unwrap_or(usual);
        settings.put(LESSON, &if index == 0 { true.to_string() } else { index.to_string() });
        settings
    }

    /// Which [lesson](Self::lesson) these are the settings of, if any.
    pub fn lesson_index(&self) -> Option<usize> {
        self.flag(LESSON).then_some(0).or(self.word(LESSON).parse().ok())
    }

    /// Whether these are the settings of a [lesson](Self::lesson).
    pub fn is_lesson(&self) -> bool {
        self.lesson_index().is_some()
    }

    /// These settings for two people at one keyboard.
    pub fn hot_seat(mut self) -> Self {
        self.0.replace(CLOCK, OFF);
        self.0.replace(PLAYERS, "2");
        self.put(HOT_SEAT, "true");
        self
    }

    /// Whether these are settings for [one keyboard](Self::hot_seat).
    pub fn is_hot_seat(&self) -> bool {
        self.flag(HOT_SEAT)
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
        (game.check)(&self).map_err(SettingError::Conflict)?;
        Ok(self)
    }

    /// These settings if `game` allows them all, with defaults for any that are missing.
    pub fn checked(&self, game: &'static Info) -> Result<Self, SettingError> {
        if let Some(index) = self.lesson_index().filter(|&index| index < game.lessons.len()) {
            return Ok(Self::lesson(game, index));
        }
        let chosen = Self::chosen(game, self.iter().filter(|&(key, _)| key != HOT_SEAT))?;
        Ok(if self.is_hot_seat() { chosen.hot_seat() } else { chosen })
    }

    /// These settings without the keys that `game` has dropped, and with `added` for missing ones.
    pub(crate) fn upgraded<'a>(
        self,
        game: &'static Info,
        added: impl Iterator<Item = &'a (&'a str, &'a str)>,
    ) -> Self {
        let is_known = |key| [LESSON, OPEN, HOT_SEAT].contains(&key) || game.setting(key).is_ok();
        let mut pairs = Pairs::from_iter(self.iter().filter(|&(key, _)| is_known(key)));
        for &(key, value) in added {
            if pairs.get(key).is_none() {
                pairs.insert(key, value);
            }
        }
        Self(pairs)
    }

    /// Changes one setting and those that must follow it, or nothing if the choice is refused.
    fn set(&mut self, game: &'static Info, key: &str, value: &str) -> Result<(), SettingError> {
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
        self.0.insert(key, value);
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
        fixes.iter().any(|&(fixed, _)| fixed == key)
            || (key == CLOCK && self.is_solo())
            || ([CLOCK, PLAYERS].contains(&key) && self.is_hot_seat())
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

    /// The solo game that everyone gets on `day`, which counts from 1970.
    pub fn of_the_day(game: &'static Info, day: u64) -> Self {
        let map = 900_000 + (day % 100_000) as u32;
        Self::against_computer(game).with_seats(game, 1).on_map(game, Some(map))
    }

    /// These settings with the preset after theirs, on a new map, if there is one and its name.
    pub fn next_preset(&self, game: &Info) -> Option<(Self, &'static str)> {
        let ((key, presets), mut next) = (game.presets()?, self.clone());
        let preset = presets.iter().skip_while(|it| it.name != self.word(key)).nth(1)?;
        next.adopt(key, preset);
        Some((next.on_map(game, None), preset.name))
    }

    /// These settings with as many seats, if the game can have that many.
    pub fn with_seats(self, game: &'static Info, seats: usize) -> Self {
        self.clone().with(game, [(PLAYERS, &*seats.to_string())]).unwrap_or(self)
    }

    /// Every key with its value, in the keys' alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter()
    }

    /// The value of `key`, or the empty string if the game has no such setting.
    pub fn word(&self, key: &str) -> &str {
        self.0.get(key).unwrap_or_default()
    }

    /// Whether `key` is `true`.
    pub fn flag(&self, key: &str) -> bool {
        self.word(key) == "true"
    }

    /// The value of `key`, if it is a number.
    pub fn number(&self, key: &str) -> Option<u32> {
        self.word(key).parse().ok()
    }

    /// The value of `key`, if it is a list of numbers.
    pub fn list(&self, key: &str) -> Vec<u8> {
        self.word(key).split(',').filter_map(|number| number.parse().ok()).collect()
    }

    /// Whether the match is played over days: a round lasts an hour or more.
    pub fn is_slow(&self) -> bool {
        self.number(CLOCK) >= Some(HOUR)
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
