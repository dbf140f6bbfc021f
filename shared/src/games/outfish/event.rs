//! What happens in a round, in the order that it happens.

use serde::{Deserialize, Serialize};

use super::{Goods, Resource, Side, Target, Unit};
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

/// Why an action came to nothing. It prints as a clause: "the way is blocked".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    /// This kind of unit has no such action.
    #[error("it is not built for that")]
    Unable,
    /// The path is longer than the boat's speed, or the target is out of range.
    #[error("that is too far")]
    TooFar,
    /// There is nothing there that the action applies to.
    #[error("there is no such target")]
    NoTarget,
    /// An enemy wall is in the line of fire.
    #[error("a wall is in the line of fire")]
    Screened,
    /// The boat stopped short. It keeps the steps that it took.
    #[error("the way is blocked")]
    Blocked,
    /// Too little fish to fire or to trade.
    #[error("there is not enough fish")]
    NoFish,
    /// Too little metal for the boat.
    #[error("there is not enough metal")]
    NoMetal,
    /// Too little algae for the wall.
    #[error("there is not enough algae")]
    NoAlgae,
    /// The cell or the giver has none of it.
    #[error("there is nothing to load")]
    NoStock,
    /// The hold is full, or does not take that resource.
    #[error("the hold has no room for it")]
    NoRoom,
    /// The cell is off the map, in a biome, or too near a hub.
    #[error("walls need open sea, away from the hubs")]
    BadSite,
    /// A boat or a wall is there.
    #[error("the place is taken")]
    Occupied,
    /// Both sides tried to build on the cell.
    #[error("both sides tried to build there")]
    Contested,
    /// The wall needs no repair.
    #[error("the wall is whole")]
    Undamaged,
    /// The side has as many boats as it may.
    #[error("the fleet is full")]
    FleetFull,
    /// The amount is 0, or above the limit.
    #[error("that amount is not allowed")]
    BadAmount,
}
