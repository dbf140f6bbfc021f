//! The long-running arena that a host may keep.

use std::fmt;
use std::str::FromStr;

use ironwake_shared::game::{SettingError, Settings};
use ironwake_shared::games::{self, UnknownGame};
use ironwake_shared::{AnyGame, Text};
use serde_with::{DeserializeFromStr, SerializeDisplay};

/// The game of an arena, with any settings of its own: `GAME[,KEY=VALUE...]`.
#[derive(Clone, Debug, SerializeDisplay, DeserializeFromStr)]
pub(crate) struct ArenaConfig {
    pub(crate) game: &'static AnyGame,
    choices: Settings,
}

/// The reason why there can be no such arena, as one sentence for the host.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    /// There is no such game.
    #[error(transparent)]
    Game(#[from] UnknownGame),
    /// The game with this title lets nobody join late.
    #[error("{0} cannot be joined mid-match, so it can have no arena: choose {ids}.", ids = joinable())]
    Closed(&'static str),
    /// A setting has no value.
    #[error("\"{0}\" is not a setting: write the arena as GAME or GAME,KEY=VALUE.")]
    Choice(Text),
    /// The game refuses a setting.
    #[error(transparent)]
    Setting(#[from] SettingError),
}

fn joinable() -> String {
    let games = games::ALL.iter().filter(|game| game.open_seats.is_some());
    games.map(|game| game.info.id).collect::<Vec<_>>().join(" or ")
}

/// The game's defaults, with as many seats as it can have.
fn defaults(game: &'static AnyGame) -> Result<Settings, ArenaError> {
    let seats = game.open_seats.ok_or(ArenaError::Closed(game.info.title))?.to_string();
    Ok(Settings::chosen(&game.info, [("players", &*seats)])?)
}

impl ArenaConfig {
    /// The settings of each of its games.
    pub(crate) fn settings(&self) -> Settings {
        self.choices.clone().opened()
    }
}

impl FromStr for ArenaConfig {
    type Err = ArenaError;

    fn from_str(typed: &str) -> Result<Self, ArenaError> {
        let mut parts = typed.split(',').map(str::trim);
        let game = games::find(parts.next().unwrap_or_default())?;
        let choices = parts
            .map(|part| part.split_once('=').ok_or_else(|| ArenaError::Choice(Text::excerpt(part))))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(Self { game, choices: defaults(game)?.with(&game.info, choices)? })
    }
}

impl fmt::Display for ArenaConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let defaults = defaults(self.game).map_err(|_| fmt::Error)?;
        f.write_str(self.game.info.id)?;
        let mut changed = self.choices.iter().filter(|&(key, value)| defaults.word(key) != value);
        changed.try_for_each(|(key, value)| write!(f, ",{key}={value}"))
    }
}

impl PartialEq for ArenaConfig {
    fn eq(&self, other: &Self) -> bool {
        self.game.info.id == other.game.info.id && self.choices == other.choices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arena_has_one_spelling_and_every_seat_of_its_game() {
        let shown = |typed: &str| typed.parse::<ArenaConfig>().unwrap().to_string();
        assert_eq!(shown("Magellan, ticks=900"), "magellan");
        assert_eq!(shown("magellan,ticks=20,players=4"), "magellan,players=4,ticks=20");
        assert_eq!("magellan".parse::<ArenaConfig>().unwrap().settings().players(), 16);
    }

    #[test]
    fn a_refusal_names_the_wrong_part() {
        let refusal = |typed: &str| typed.parse::<ArenaConfig>().unwrap_err().to_string();
        assert_eq!(
            refusal("battleship"),
            "Battleship cannot be joined mid-match, so it can have no arena: choose magellan."
        );
        assert!(refusal("").starts_with("There is no game"));
        assert!(refusal("magellan,ticks").starts_with("\"ticks\" is not a setting"));
        assert!(refusal("magellan,players=17").starts_with("players cannot be"));
    }
}
