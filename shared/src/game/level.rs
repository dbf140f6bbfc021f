//! The levels of computer players.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Text;

/// How well a computer plays.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// Can be beaten in a first match.
    Easy,
    /// Plays soundly.
    #[default]
    Normal,
    /// Plays as well as we know how.
    Hard,
}

/// A word that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("There is no level \"{0}\": choose easy, normal or hard.")]
pub struct UnknownLevel(Text);

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The level's name in commands and on screen.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(typed: &str) -> Result<Self, UnknownLevel> {
        Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(typed.trim()))
            .ok_or_else(|| UnknownLevel(Text::excerpt(typed)))
    }
}
