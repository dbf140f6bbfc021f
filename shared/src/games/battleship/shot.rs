//! Shots, and what is announced of them.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Placement, Ship};
use crate::{Seat, Tile};

/// One shot as it is announced, which is the same to everyone.
///
/// In JSON it is flat, as `{"by":0,"at":"H4","result":"sunk","ship":"Cruiser"}`; on the wire a
/// miss is four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Who fired.
    pub by: Seat,
    /// The cell in the other player's waters.
    pub at: Tile,
    /// What came of it.
    pub result: Impact,
}

/// What came of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
        match self {
            Self::Miss => "miss",
            Self::Hit { .. } => "hit",
            Self::Sunk { .. } => "sunk",
        }
    }
}

impl Serialize for Shot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return (self.by, self.at, self.result).serialize(serializer);
        }
        let mut shot = serializer.serialize_struct("Shot", 5)?;
        shot.serialize_field("by", &self.by)?;
        shot.serialize_field("at", &self.at)?;
        shot.serialize_field("result", self.result.word())?;
        if let Some(ship) = self.result.ship() {
            shot.serialize_field("ship", &ship)?;
        }
        if let Impact::Sunk { hull: Some(hull), .. } = self.result {
            shot.serialize_field("hull", &hull)?;
        }
        shot.end()
    }
}

impl<'de> Deserialize<'de> for Shot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(tag = "result", rename_all = "lowercase")]
        enum Flat {
            Miss { by: Seat, at: Tile },
            Hit { by: Seat, at: Tile, ship: Option<Ship> },
            Sunk { by: Seat, at: Tile, ship: Ship, hull: Option<Placement> },
        }

        let (by, at, result) = if deserializer.is_human_readable() {
            match Flat::deserialize(deserializer)? {
                Flat::Miss { by, at } => (by, at, Impact::Miss),
                Flat::Hit { by, at, ship } => (by, at, Impact::Hit { ship }),
                Flat::Sunk { by, at, ship, hull } => (by, at, Impact::Sunk { ship, hull }),
            }
        } else {
            Deserialize::deserialize(deserializer)?
        };
        Ok(Self { by, at, result })
    }
}
