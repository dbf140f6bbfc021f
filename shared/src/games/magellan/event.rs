//! What happens in a tick.

use serde::{Deserialize, Serialize};

use super::{Coin, Weapon};
use crate::Seat;

/// Something that happened in a tick. None tells of a wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// One agent hurt another.
    Hit {
        /// Who did it.
        by: Seat,
        /// Who was hurt.
        victim: Seat,
        /// What with.
        weapon: Weapon,
        /// All the damage of the tick, which is also the points for it.
        damage: u32,
    },
    /// An agent died.
    Died {
        /// Whose it was.
        victim: Seat,
    },
    /// A dead agent came back.
    Respawned {
        /// Whose it is.
        seat: Seat,
    },
    /// An agent took a coin or the treasure, or a share of it.
    Collected {
        /// Who took it.
        by: Seat,
        /// What it took.
        coin: Coin,
        /// Its share.
        points: u32,
    },
    /// The second phase began: coins and shots are gone, and every agent has respawned.
    TreasureAppeared {
        /// The treasure.
        treasure: Coin,
    },
    /// A player left the match.
    Left {
        /// Who left.
        seat: Seat,
    },
    /// A player joined the arena, with a new agent. The seat may have been somebody else's.
    Joined {
        /// Who joined.
        seat: Seat,
    },
}
