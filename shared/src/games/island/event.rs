//! What happens in a turn.

use serde::{Deserialize, Serialize};

use super::Fate;
use crate::{Seat, Tile};

/// Something that happened in a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Land was raised. Only its owner hears of it.
    Raised {
        /// Whose island it was.
        by: Seat,
        /// A cell for each raise, with those of the hold order last.
        cells: Vec<Tile>,
    },
    /// Land was flooded. Only its owner hears of it.
    Flooded {
        /// Whose island it was.
        by: Seat,
        /// The cells, in the order that the water reached them.
        cells: Vec<Tile>,
    },
    /// An island's game came to an end.
    Ended {
        /// Whose island it was.
        by: Seat,
        /// How it ended.
        fate: Fate,
        /// How many turns it survived.
        turns: u16,
    },
}
