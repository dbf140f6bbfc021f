//! What a side asks of its units: orders that stand, and actions for one round.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, Class, Kind, Resource, Sea, Unit, View, is_charted};
use crate::Tile;
use crate::game::Illegal;
use crate::world::Id;

/// The longest that a hub's queue may be.
pub const MOST_QUEUED: usize = 16;
/// No boat is faster than this under any rules.
pub(super) const MOST_STEPS: u8 = 8;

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

impl Order {
    /// Whether a unit of this class can obey the order.
    pub(super) fn suits(&self, class: &Class) -> bool {
        let is_boat = class.speed > 0;
        match self {
            Self::Idle => true,
            Self::Goto(_) => is_boat,
            Self::Harvest { resource, .. } => {
                class.harvester.is_some() && class.hold.takes[*resource]
            }
            Self::Ferry { .. } | Self::Supply { .. } => is_boat && class.hold.capacity.is_none(),
            Self::Guard(_) | Self::AttackMove(_) => class.weapon.is_some(),
            Self::WallLine { .. } => class.mason.is_some(),
            Self::Queue(_) => !is_boat,
        }
    }

    /// A friend that has sunk is no fault, since each order says what happens then.
    fn check(&self, view: &View, unit: Unit) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let charted = |tile| require(is_charted(tile), "that place is off the map");
        let fits = |at| require(unit.size.at(at).is_charted(), "it would be off the map there");
        let is_friend = |id: Id| id != unit.id && id == Id::of_unit(unit.side.seat(), id.number());
        let is_store = |it: Unit| view.rules.units[it.kind].hold.capacity.is_none();
        require(self.suits(&view.rules.units[unit.kind]), "it is not built for that")?;
        match *self {
            Self::Idle => Ok(()),
            Self::Goto(to) => fits(to),
            Self::Harvest { near, depot, .. } => charted(near).and(require(
                depot.is_none_or(|id| is_friend(id) && view.unit(id).is_none_or(is_store)),
                "a depot is your hub or one of your cargo boats",
            )),
            Self::Ferry { post, load } | Self::Supply { post, load, .. } => {
                fits(post).and(require(load > 0, "a load is at least 1"))
            }
            Self::Guard(Ward::Cell(cell)) | Self::AttackMove(cell) => charted(cell),
            Self::Guard(Ward::Unit(ward)) => {
                require(is_friend(ward), "it guards only another unit of yours")
            }
            Self::WallLine { from, to } => charted(from).and(charted(to)).and(require(
                from.x == to.x || from.y == to.y,
                "a wall runs along one row or one column",
            )),
            Self::Queue(ref kinds) => require(kinds.len() <= MOST_QUEUED, "the queue is too long")
                .and(require(!kinds.contains(&Kind::Hub), "it launches only boats")),
        }
    }
}

impl Orders {
    /// Whether they change nothing.
    pub fn is_empty(&self) -> bool {
        self.standing.is_empty() && self.actions.is_empty()
    }

    /// An action that cannot work is no reason to refuse the rest: it fails when it is played.
    pub(super) fn check(&self, view: &View) -> Result<(), Illegal> {
        let own = |id: Id| {
            let unit = view.unit(id).filter(|unit| Some(unit.side) == view.side);
            unit.ok_or_else(|| Illegal(format!("You have no unit {}.", id.0)))
        };
        let refusal = |unit: Unit, fault| Illegal(format!("{unit} cannot do that: {fault}."));
        for (&id, order) in &self.standing {
            let unit = own(id)?;
            order.check(view, unit).map_err(|fault| refusal(unit, fault))?;
        }
        for (&id, action) in &self.actions {
            let unit = own(id)?;
            if matches!(action, Action::Move(path) if path.len() > MOST_STEPS.into()) {
                return Err(refusal(unit, "the path is far too long"));
            }
        }
        Ok(())
    }

    /// Gives the units their new standing orders.
    pub(super) fn issue(&self, sea: &mut Sea) {
        for (&id, order) in &self.standing {
            if let Some(element) = sea.get_mut(id) {
                element.components.order = (*order != Order::Idle).then(|| order.clone());
            }
        }
    }
}
