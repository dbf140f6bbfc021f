//! What a player asks for in a round.

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::Tile;
use crate::world::Id;

/// All of one seat's changes in one round. What it leaves out carries on as before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orders {
    /// New standing orders, at most one for each unit.
    pub units: Vec<UnitOrder>,
    /// The whole build queue, if it changes.
    pub queue: Option<Vec<Build>>,
}

/// A new standing order for one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitOrder {
    /// Who is to obey.
    pub unit: Id,
    /// What it is to do.
    pub order: Order,
}

/// What a unit does, round after round, until it is done or told otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Stay and attack.
    #[default]
    Hold,
    /// Head for a tile, attacking on the way.
    Go {
        /// The destination, which may be the unit's own tile.
        to: Tile,
        /// What to do there.
        action: Action,
    },
    /// Close to range of an enemy and attack it.
    Chase {
        /// The enemy.
        target: Id,
    },
}

/// What a unit does at its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Hold fire, and repair if this is a friendly resource.
    Wait,
    /// Take the resource.
    Capture,
    /// Fire.
    Attack {
        /// The enemy to prefer.
        target: Option<Id>,
    },
}

/// An entry in a build queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Build {
    /// The Mothership or Shipyard that is to build.
    pub builder: Id,
    /// What it is to build.
    pub kind: Kind,
}

impl Order {
    /// The enemy that the order names.
    pub fn target(self) -> Option<Id> {
        match self {
            Self::Chase { target } => Some(target),
            Self::Go { action: Action::Attack { target }, .. } => target,
            Self::Hold | Self::Go { .. } => None,
        }
    }

    /// What a unit with this order does once it has moved to `at`.
    pub(super) fn duty(self, at: Tile, can_capture: impl FnOnce() -> bool) -> Action {
        match self {
            Self::Go { to, action: Action::Wait } if to == at => Action::Wait,
            Self::Go { to, action: Action::Capture } if to == at && can_capture() => {
                Action::Capture
            }
            _ => Action::Attack { target: self.target() },
        }
    }

    /// What is left of the order when its target is gone.
    pub(super) fn without_target(self) -> Self {
        match self {
            Self::Chase { .. } => Self::Hold,
            Self::Go { to, action: Action::Attack { .. } } => {
                Self::Go { to, action: Action::Attack { target: None } }
            }
            Self::Hold | Self::Go { .. } => self,
        }
    }
}

impl Orders {
    /// Gives `unit` an order, in place of any that it has here.
    pub fn give(&mut self, unit: Id, order: Order) {
        self.units.retain(|given| given.unit != unit);
        self.units.push(UnitOrder { unit, order });
    }
}
