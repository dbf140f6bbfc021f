//! What a unit can do in one round, and why it may fail.

use serde::{Deserialize, Serialize};

use super::{Kind, Resource};
use crate::Tile;
use crate::world::{Facing, Id};

/// One unit's deed for one round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Nothing.
    #[default]
    Wait,
    /// Takes these steps, no more than its speed.
    Move(Vec<Facing>),
    /// Gathers from its own cell.
    Harvest,
    /// Hands goods to a friend that it touches.
    Give(Transfer),
    /// Takes goods from a friend that it touches.
    Take(Transfer),
    /// Burns fuel to shoot.
    Fire(Target),
    /// Strikes an enemy wall that it touches.
    Ram(Tile),
    /// Spends algae on a new wall.
    Build(Tile),
    /// Spends algae on a damaged wall of its own side.
    Repair(Tile),
    /// The hub launches a boat.
    Spawn {
        /// What to launch.
        kind: Kind,
        /// Its position, or else the free one nearest the enemy.
        at: Option<Tile>,
    },
    /// The hub buys this much metal with fish.
    Trade(u32),
}

/// The terms of a gift or a taking. Stock and room limit it further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Transfer {
    /// The other boat, or the hub.
    pub partner: Id,
    /// What to move, or else everything.
    pub resource: Option<Resource>,
    /// The most to move in all, or else as much as possible.
    pub amount: Option<u32>,
}

impl Transfer {
    /// As much as possible of everything.
    pub(crate) fn all(partner: Id) -> Self {
        Self { partner, resource: None, amount: None }
    }
}

/// What a shot is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// An enemy boat or hub.
    Unit(Id),
    /// The enemy wall on this cell.
    Wall(Tile),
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
