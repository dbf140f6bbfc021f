//! Who takes part in a match, and who is looking at it.

use serde::{Deserialize, Serialize};

/// A player's place in a match, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Seat(pub u8);

impl Seat {
    /// The seats of a match between `players` players, in order.
    pub fn all(players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(players).map(Self)
    }

    /// This seat's position in a list that has one entry for each.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Someone to whom a match is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    /// A player, who also knows their own secrets.
    Seat(Seat),
    /// An onlooker, who learns only what every player knows.
    Spectator,
}

impl Viewer {
    /// The viewer's seat, if they play.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator => None,
        }
    }
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}
