//! What happens in a round, in the order that it happens.

use serde::{Deserialize, Serialize};

use super::{Failure, Goods, Resource, Side, Target, Unit};
use crate::Tile;
use crate::world::Id;

/// Something that happened. Everyone sees it, except that failures reach only their own side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A shot landed.
    Fired {
        /// Who fired.
        unit: Id,
        /// What it hit.
        target: Target,
        /// What that lost.
        damage: u8,
    },
    /// A boat struck a wall.
    Rammed {
        /// The boat.
        unit: Id,
        /// The wall's cell.
        at: Tile,
    },
    /// A boat or a hub was destroyed, as it was at that moment.
    Sank(Unit),
    /// A wall was destroyed, or decayed to nothing.
    WallFell {
        /// Whose it was.
        side: Side,
        /// Its cell.
        at: Tile,
        /// Whether it fell of age.
        decayed: bool,
    },
    /// A boat gathered from its cell.
    Harvested {
        /// The boat.
        unit: Id,
        /// What it gathered.
        resource: Resource,
        /// How much.
        amount: u32,
    },
    /// Goods changed holds.
    Transferred {
        /// Who had them.
        from: Id,
        /// Who has them.
        to: Id,
        /// What moved.
        goods: Goods,
    },
    /// A boat moved.
    Moved {
        /// The boat.
        unit: Id,
        /// Where it began, and then its position after each beat.
        path: Vec<Tile>,
    },
    /// A wall went up.
    Built {
        /// The constructor.
        unit: Id,
        /// The wall's cell.
        at: Tile,
    },
    /// A wall was mended.
    Repaired {
        /// The constructor.
        unit: Id,
        /// The wall's cell.
        at: Tile,
    },
    /// A hub launched this boat.
    Launched(Unit),
    /// A hub bought metal.
    Traded {
        /// Whose hub.
        side: Side,
        /// What it paid.
        fish: u32,
        /// What it got.
        metal: u32,
    },
    /// An action failed, at no cost.
    Failed {
        /// Whose unit tried.
        side: Side,
        /// The unit.
        unit: Id,
        /// The reason.
        why: Failure,
        /// Whether the action came from its standing order, which will try again.
        standing: bool,
    },
}
