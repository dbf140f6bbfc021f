//! What happens in a round: shots, and what is announced of them.

use serde::{Deserialize, Serialize, Serializer};

use super::{Placement, Ship};
use crate::{Seat, Tile};

/// Something that happened in a round. Every viewer hears of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A shot was fired.
    Shot(Shot),
    /// A player ran out of time, and their fleet was placed for them.
    PlacedAtRandom {
        /// Who ran out of time.
        by: Seat,
    },
    /// A player ran out of time, and the shots that follow were aimed for them.
    FiredAtRandom {
        /// Who ran out of time.
        by: Seat,
    },
}

/// One shot as it is announced, which is the same to everyone.
///
/// In JSON it is flat, as `{"by":0,"at":"H4","result":"sunk","ship":"Cruiser"}`; on the wire a
/// miss is four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Flat"))]
pub struct Shot {
    /// Who fired.
    pub by: Seat,
    /// The cell in the other player's waters.
    pub at: Tile,
    /// What came of it.
    pub result: Impact,
}

/// What came of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Impact {
    /// It fell in open water.
    Miss,
    /// It struck a ship that is still afloat.
    Hit {
        /// Which one, under `report=named`.
        ship: Option<Ship>,
    },
    /// It struck the last whole cell of a ship.
    Sunk {
        /// Which one.
        ship: Ship,
        /// Where it lay, under `report=outline`.
        hull: Option<Placement>,
    },
}

impl Impact {
    /// The ship that was struck, if it was named.
    pub fn ship(self) -> Option<Ship> {
        match self {
            Self::Miss => None,
            Self::Hit { ship } => ship,
            Self::Sunk { ship, .. } => Some(ship),
        }
    }

    /// `miss`, `hit` or `sunk`.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// One shot, with the ship's name and place only where the rules reveal them.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Shot"))]
struct Flat {
    /// Who fired.
    by: Seat,
    /// The cell in the other player's waters.
    at: Tile,
    #[serde(flatten, with = "FlatImpact")]
    result: Impact,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(remote = "Impact", tag = "result", rename_all = "lowercase")]
enum FlatImpact {
    Miss,
    Hit {
        #[serde(skip_serializing_if = "Option::is_none")]
        ship: Option<Ship>,
    },
    Sunk {
        ship: Ship,
        #[serde(skip_serializing_if = "Option::is_none")]
        hull: Option<Placement>,
    },
}

impl Serialize for Shot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { by, at, result } = *self;
        if !serializer.is_human_readable() {
            return (by, at, result).serialize(serializer);
        }
        Flat { by, at, result }.serialize(serializer)
    }
}
