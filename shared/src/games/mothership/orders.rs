//! What players ask for, and what they may ask for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Kind, Sea, Unit, View};
use crate::game::Illegal;
use crate::world::Id;
use crate::{Seat, Tile};

/// All of one seat's changes in one round. What it leaves out carries on as before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
#[serde(rename_all = "snake_case")]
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
#[serde(rename_all = "snake_case")]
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

    /// The build queue as it will be, given the one that stands in `view`.
    pub fn queue<'a>(&'a self, view: &'a View) -> &'a [Build] {
        self.queue.as_deref().unwrap_or(&view.queue)
    }

    /// Puts `build` last in the queue, in place of any entry for its builder.
    pub fn enqueue(&mut self, view: &View, build: Build) {
        self.cancel(view, build.builder);
        self.queue.get_or_insert_default().push(build);
    }

    /// Takes the entry for `builder` out of the queue.
    pub fn cancel(&mut self, view: &View, builder: Id) {
        let queue = self.queue.get_or_insert_with(|| view.queue.clone());
        queue.retain(|build| build.builder != builder);
    }

    /// Makes the new unit orders the standing ones.
    pub(super) fn issue(&self, sea: &mut Sea) {
        for &UnitOrder { unit, order } in &self.units {
            // The target's owner may have resigned since the order was accepted.
            let gone = order.target().is_some_and(|target| sea.unit(target).is_none());
            if let Some(standing) = sea.component_mut::<Order>(unit) {
                *standing = if gone { order.without_target() } else { order };
            }
        }
    }

    /// Every entry must name a different thing that the seat owns, which also bounds the size.
    pub(super) fn check(&self, view: &View) -> Result<(), Illegal> {
        let Some(seat) = view.seat else { return refuse("Spectators cannot give orders.") };
        let mut ordered = BTreeSet::new();
        for &UnitOrder { unit: id, order } in &self.units {
            let Some(unit) = view.unit(id).filter(|unit| unit.owner == seat) else {
                return refuse(format!("You have no unit {}.", id.0));
            };
            if !ordered.insert(id) {
                return refuse(format!("The {} on {} has two orders.", unit.kind, unit.at));
            }
            check_order(view, unit, order)?;
        }
        let mut busy = BTreeSet::new();
        for &build in self.queue.iter().flatten() {
            check_build(view, seat, build)?;
            if !busy.insert(build.builder) {
                return refuse("A Mothership or Shipyard can queue only one unit at a time.");
            }
        }
        Ok(())
    }
}

fn check_order(view: &View, unit: Unit, order: Order) -> Result<(), Illegal> {
    if let Order::Go { to, action } = order {
        if !view.board.contains(to) {
            return refuse(format!("{to} is off the board."));
        }
        if action == Action::Capture && !view.rules.units[unit.kind].captures {
            return refuse(format!("A {} cannot capture.", unit.kind));
        }
    }
    // Units struck by a resignation still count, so that orders given before it stay good.
    match order.target().map(|target| view.sea.get(target).and_then(Unit::of)) {
        Some(None) => refuse("There is no such enemy in sight."),
        Some(Some(target)) if target.owner == unit.owner => {
            refuse(format!("The {} on {} is your own.", target.kind, target.at))
        }
        _ => Ok(()),
    }
}

fn check_build(view: &View, seat: Seat, Build { builder, kind }: Build) -> Result<(), Illegal> {
    let own = view.sea.get(builder).filter(|element| element.owner == Some(seat));
    let Some(builder) = own.and_then(|element| element.components.builder) else {
        return refuse("You can build only at your Mothership and your own Shipyards.");
    };
    if view.rules.units[kind].built_by != Some(builder) {
        let offered: Vec<_> = view.rules.built_by(builder).map(Kind::name).collect();
        return refuse(format!("That builds a {}, not a {kind}.", offered.join(" or a ")));
    }
    Ok(())
}

fn refuse(reason: impl Into<String>) -> Result<(), Illegal> {
    Err(Illegal(reason.into()))
}
