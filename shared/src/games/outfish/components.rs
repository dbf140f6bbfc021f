//! The components of which hubs, boats, walls and deposits are made.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Area, Class, Goods, Harvester, Hold, Kind, Mason, Order, Orders, Resource, Rules, Side, Size,
    Weapon,
};
use crate::Tile;
use crate::world::{Element, Health, Id, Speed, World, components};

/// Everything on the map.
pub(crate) type Sea = World<Components>;

components! {
    /// What a unit, a wall or a deposit may carry.
    pub(crate) struct Components, changed by ComponentChange {
        /// It is a unit: a hub or a boat.
        kind: Kind,
        /// The cells that it fills.
        size: Size,
        /// It can be destroyed.
        health: Health,
        /// It moves.
        speed: Speed,
        /// What it can carry.
        hold: Hold,
        /// What it carries.
        goods: Goods,
        /// It gathers.
        harvester: Harvester,
        /// It fires.
        weapon: Weapon,
        /// It builds and repairs walls.
        mason: Mason,
        /// It bars enemy boats and shots, and decays.
        barrier: Barrier,
        /// It can be harvested.
        deposit: Deposit,
        /// Its standing order, which only its owner sees.
        order: Order,
        /// Where it was stopped from going last round, which only its owner sees.
        setback: Setback,
    }
}

/// The mark of a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Barrier;

/// One cell's worth of a resource. It stays on the map when it is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Deposit {
    /// What it yields.
    pub resource: Resource,
    /// What is left.
    pub stock: u32,
    /// What it began with, and never exceeds.
    pub max: u32,
    /// Whether it grows back.
    pub regrows: bool,
}

/// The position that a boat failed to enter.
/// If that is its own position, it is giving way, and stays there for a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setback(pub Tile);

/// A hub or a boat at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Unit {
    /// Its identity.
    pub id: Id,
    /// Whose it is.
    pub side: Side,
    /// Its row in the unit table.
    pub kind: Kind,
    /// Its top left cell.
    pub at: Tile,
    /// Its extent from there.
    pub size: Size,
    /// What it has left.
    pub hp: i16,
    /// What it carries.
    pub goods: Goods,
}

impl Unit {
    /// Its place in the order in which its side's boats were launched. The hub is 0.
    pub fn number(self) -> u16 {
        self.id.number()
    }

    /// The cells that it fills.
    pub fn area(self) -> Area {
        self.size.at(self.at)
    }

    /// Whether it is anything but a hub.
    pub fn is_boat(self) -> bool {
        self.kind != Kind::Hub
    }

    pub(super) fn of(element: &Element<Components>) -> Option<Self> {
        let Components { kind, size, health, goods, .. } = element.components;
        let (id, at, side) = (element.id(), element.at, Side::of(element.owner?)?);
        Some(Self { id, side, kind: kind?, at, size: size?, hp: health?.hp, goods: goods? })
    }
}

impl fmt::Display for Unit {
    /// "Fish boat 3", or "Hub".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Hub => self.kind.fmt(f),
            kind => f.pad(&format!("{kind} {}", self.number())),
        }
    }
}

impl From<Unit> for Area {
    fn from(unit: Unit) -> Self {
        unit.area()
    }
}

/// A wall at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Wall {
    /// Its identity.
    pub(crate) id: Id,
    /// Whose it is.
    pub side: Side,
    /// Its cell.
    pub at: Tile,
    /// What it has left.
    pub hp: i16,
}

impl Wall {
    pub(super) fn of(element: &Element<Components>) -> Option<Self> {
        let (Barrier, health) = (element.components.barrier?, element.components.health?);
        let side = Side::of(element.owner?)?;
        Some(Self { id: element.id(), side, at: element.at, hp: health.hp })
    }
}

/// Above both sides' blocks of unit ids.
const FIRST_DEPOSIT_ID: u32 = 2000;
/// Above the id of the deposit on any tile.
const FIRST_WALL_ID: u32 = FIRST_DEPOSIT_ID + (1 << 16);

/// Deposits never move, so each is known by its place.
pub(super) fn deposit_id(at: Tile) -> Id {
    Id(FIRST_DEPOSIT_ID + u32::from(u16::from_be_bytes([at.y, at.x])))
}

/// The id of the wall that `side` builds after `built` others.
pub(super) fn wall_id(side: Side, built: u16) -> Id {
    Id(FIRST_WALL_ID + 2 * u32::from(built) + side as u32)
}

impl Sea {
    pub(super) fn units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.iter().take_while(|element| element.id().0 < FIRST_DEPOSIT_ID).filter_map(Unit::of)
    }

    pub(super) fn unit(&self, id: Id) -> Option<Unit> {
        self.get(id).and_then(Unit::of)
    }

    pub(super) fn walls(&self) -> impl Iterator<Item = Wall> + Clone {
        self.iter().filter_map(Wall::of)
    }

    pub(super) fn wall_at(&self, tile: Tile) -> Option<Wall> {
        self.iter().filter(|element| element.at == tile).find_map(Wall::of)
    }

    pub(super) fn deposits(&self) -> impl Iterator<Item = (Tile, Deposit)> + Clone {
        self.with().map(|(element, &deposit)| (element.at, deposit))
    }

    pub(super) fn deposit_at(&self, tile: Tile) -> Option<Deposit> {
        self.get(deposit_id(tile))?.components.deposit
    }

    pub(super) fn fleet_size(&self, side: Side) -> usize {
        self.units().filter(|unit| unit.side == side && unit.is_boat()).count()
    }

    pub(super) fn fish(&self, side: Side) -> u32 {
        let own = self.units().filter(|unit| unit.side == side);
        own.fold(0, |fish, unit| fish.saturating_add(unit.goods.fish))
    }

    /// Gives the units their new standing orders.
    pub(super) fn issue(&mut self, orders: &Orders) {
        for (&id, order) in &orders.standing {
            if let Some(element) = self.get_mut(id) {
                element.components.order = (*order != Order::Idle).then(|| order.clone());
            }
        }
    }
}

impl Rules {
    /// The components of a new unit.
    pub(super) fn components(&self, kind: Kind) -> Components {
        let Class { size, speed, hp, hold, harvester, weapon, mason, cost: _ } = self.units[kind];
        Components {
            kind: Some(kind),
            size: Some(size),
            health: Some(Health::full(hp)),
            speed: (speed > 0).then_some(Speed(speed)),
            hold: Some(hold),
            goods: Some(Goods::default()),
            harvester,
            weapon,
            mason,
            ..Components::default()
        }
    }
}
