//! What a side asks of its units: orders that stand, and actions for one round.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Kind, Resource};
use crate::Tile;
use crate::world::{Facing, Id};

/// The longest that a hub's queue may be.
pub const MOST_QUEUED: usize = 16;

/// All of one side's changes in one round. What it leaves out carries on as before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orders {
    /// New standing orders, which take effect this round.
    pub standing: BTreeMap<Id, Order>,
    /// Actions that take the place of a unit's standing order, for this round only.
    pub actions: BTreeMap<Id, Action>,
}

/// What a unit does, round after round, until it is done or told otherwise.
///
/// A place for a large boat is where its top left cell should be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Nothing.
    #[default]
    Idle,
    /// Travels there, and is done.
    Goto(Tile),
    /// Fills its hold, empties it at the depot, and goes back.
    Harvest {
        /// What to gather.
        resource: Resource,
        /// The middle of the patch.
        near: Tile,
        /// A cargo boat, or else the hub.
        depot: Option<Id>,
    },
    /// A cargo boat collects goods at a post, and takes them to the hub.
    Ferry {
        /// Where it waits.
        post: Tile,
        /// How much sends it home.
        load: u32,
    },
    /// A cargo boat brings goods from the hub to a post, for others to take.
    Supply {
        /// Where it waits.
        post: Tile,
        /// What it brings.
        resource: Resource,
        /// How much it takes from the hub.
        load: u32,
    },
    /// An attack boat keeps by its ward, and fights whatever comes near it.
    Guard(Ward),
    /// An attack boat fights its way to a cell, and fires on the enemy hub if that is in range.
    AttackMove(Tile),
    /// A constructor builds a row or a column of walls, and keeps it in repair.
    WallLine {
        /// Where it begins.
        from: Tile,
        /// Where it ends.
        to: Tile,
    },
    /// The hub launches these boats in turn, each as soon as it can.
    Queue(Vec<Kind>),
}

/// What an attack boat guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ward {
    /// A place.
    Cell(Tile),
    /// A friendly boat or the hub. The order ends if it sinks.
    Unit(Id),
}

impl Orders {
    /// Whether they change nothing.
    pub fn is_empty(&self) -> bool {
        self.standing.is_empty() && self.actions.is_empty()
    }
}

/// One unit's action for one round.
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
#[serde(deny_unknown_fields)]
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
