//! What a player asks for in a round.

use serde::{Deserialize, Serialize};

use super::{Fleet, Placement};
use crate::Tile;

/// What a player does in a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Orders {
    /// Hide the ships, given in fleet order.
    Place(Vec<Placement>),
    /// Fire at these cells: exactly [`View::shots_due`] of them.
    Fire(Vec<Tile>),
}

impl From<&Fleet> for Orders {
    fn from(fleet: &Fleet) -> Self {
        Self::Place(fleet.ships().map(|(_, placement)| placement).collect())
    }
}
