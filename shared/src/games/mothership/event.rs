//! What happens in a round.

use serde::{Deserialize, Serialize};

use super::{Site, Unit};
use crate::{Seat, Tile};

/// One thing that happened. A round's events come in the order of these variants, and each shows
/// its units as they were just after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A unit ended the round on another tile.
    Moved {
        /// Who moved.
        unit: Unit,
        /// The tiles that it crossed, first and last included, less those in fog.
        path: Vec<Tile>,
    },
    /// Two enemies reached one tile together, and fell back.
    Clashed {
        /// The tile that they contested.
        at: Tile,
        /// The two, where they ended up.
        units: [Unit; 2],
    },
    /// A unit hit another. All hits land together, so both show their HP after the whole volley.
    Shot {
        /// The attacker, unless fog hides it.
        by: Option<Unit>,
        /// The unit hit, unless fog hides it.
        target: Option<Unit>,
        /// The HP that this hit took.
        damage: u8,
    },
    /// The storm hit a unit.
    Storm {
        /// The unit.
        unit: Unit,
        /// The HP that it lost.
        damage: u8,
    },
    /// A unit ran out of HP.
    Sunk {
        /// The unit.
        unit: Unit,
    },
    /// A player lost their Mothership or left. Their units vanish and their resources turn neutral.
    Eliminated {
        /// The player.
        seat: Seat,
    },
    /// A player took a neutral resource.
    Captured {
        /// The new owner.
        by: Seat,
        /// What it is.
        site: Site,
        /// Where it is.
        at: Tile,
    },
    /// A player's resource was turned neutral.
    Neutralised {
        /// Whose unit did it, unless the storm did or fog hides it.
        by: Option<Seat>,
        /// The former owner.
        from: Seat,
        /// What it is.
        site: Site,
        /// Where it is.
        at: Tile,
    },
    /// A unit regained HP.
    Repaired {
        /// The unit.
        unit: Unit,
        /// The HP that it regained.
        amount: u8,
    },
    /// A unit was built.
    Built {
        /// The unit.
        unit: Unit,
    },
}
