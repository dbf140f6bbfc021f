//! The components of which Mothership's units and resources are made.

use serde::{Deserialize, Serialize};

use super::{Board, Builder, ByKind, Kind, Order, Rules};
use crate::world::{Element, Health, Id, Speed, World, components};
use crate::{Seat, Tile};

/// Everything on the board.
pub type Sea = World<Components>;

components! {
    /// What a unit or a resource may carry.
    pub struct Components, changed by ComponentChange {
        /// It is a unit, and so fills its tile.
        kind: Kind,
        /// It can be sunk.
        health: Health,
        /// It moves.
        speed: Speed,
        /// It attacks.
        weapon: Weapon,
        /// It takes resources.
        captor: Captor,
        /// Its owner is out without it. The storm wears it down, and it never repairs.
        flagship: Flagship,
        /// It builds units.
        builder: Builder,
        /// It is a resource.
        site: Site,
        /// Its standing order, which only its owner sees.
        order: Order,
    }
}

/// The means to attack. Its numbers are part of the stored format, but only the unit table is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    /// The furthest it hits.
    pub(crate) range: u8,
    /// What one hit takes from each kind of target.
    pub(crate) damage: ByKind<u8>,
}

/// The means to take resources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Captor;

/// The mark of the unit on which its owner's match depends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flagship;

/// A type of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Site {
    /// Raises income and the fleet cap.
    Island,
    /// Builds Destroyers and Submarines.
    Shipyard,
}

impl Site {
    /// The resource's name on screen.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A unit at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Unit {
    /// Its identity.
    pub id: Id,
    /// Whose it is.
    pub owner: Seat,
    /// Its row in the unit table.
    pub kind: Kind,
    /// Where it is.
    pub at: Tile,
    /// What it has left.
    pub hp: i16,
}

impl Unit {
    /// Its place in the order in which its owner's units were built. The Mothership is 0.
    pub fn number(self) -> u16 {
        self.id.number()
    }

    pub(super) fn of(element: &Element<Components>) -> Option<Self> {
        let Components { kind, health, .. } = element.components;
        let (id, at) = (element.id(), element.at);
        Some(Self { id, owner: element.owner?, kind: kind?, at, hp: health?.hp })
    }
}

/// An Island or a Shipyard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Place"))]
pub struct Resource {
    /// Its identity, which names a Shipyard as a builder.
    pub id: Id,
    /// Whose it is, unless it is neutral.
    pub owner: Option<Seat>,
    /// Which of the two it is.
    pub site: Site,
    /// Where it is.
    pub at: Tile,
}

impl Sea {
    pub(super) fn units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.active().filter_map(Unit::of)
    }

    pub(super) fn unit(&self, id: Id) -> Option<Unit> {
        self.get(id).filter(|element| element.active).and_then(Unit::of)
    }

    pub(super) fn unit_at(&self, tile: Tile) -> Option<Unit> {
        self.active().filter(|element| element.at == tile).find_map(Unit::of)
    }

    pub(super) fn flagships(&self) -> impl Iterator<Item = Unit> {
        self.with::<Flagship>().filter_map(|(element, _)| Unit::of(element))
    }

    pub(super) fn resources(&self) -> impl Iterator<Item = Resource> + Clone {
        self.with().map(|(e, &site)| Resource { id: e.id(), owner: e.owner, site, at: e.at })
    }

    pub(super) fn resource_at(&self, tile: Tile) -> Option<Resource> {
        self.resources().find(|resource| resource.at == tile)
    }

    /// Whether `unit` could take a resource on `tile`.
    pub(super) fn can_capture(&self, unit: &Element<Components>, tile: Tile) -> bool {
        unit.components.captor.is_some()
            && self.resource_at(tile).is_some_and(|resource| resource.owner != unit.owner)
    }

    pub(super) fn islands(&self, seat: Seat) -> usize {
        self.resources().filter(|r| r.site == Site::Island && r.owner == Some(seat)).count()
    }

    /// How many of `seat`'s units count towards the fleet cap.
    pub(super) fn fleet_size(&self, seat: Seat) -> usize {
        let counts =
            |e: &Element<Components>| e.owner == Some(seat) && e.components.flagship.is_none();
        self.with::<Kind>().filter(|(element, _)| counts(element)).count()
    }

    /// Whether `seat`'s units repair on `tile`.
    pub(super) fn is_dock(&self, rules: &Rules, seat: Seat, tile: Tile) -> bool {
        let is_beside = |ship: Unit| ship.owner == seat && ship.at.distance(tile) == 1;
        self.resource_at(tile).is_some_and(|resource| resource.owner == Some(seat))
            || (rules.mothership_repairs && self.flagships().any(is_beside))
    }
}

impl Rules {
    /// What the storm takes in `round` from `unit`, if it ends its move where it is.
    pub(super) fn storm_damage_to(&self, sea: &Sea, board: Board, round: u16, unit: Unit) -> u8 {
        let outside = self.ring.filter(|_| self.exposure(board, round, unit.at) > 0);
        let outside = outside.map_or(0, |ring| ring.damage);
        if round < self.storm_begins || !self.units[unit.kind].flagship {
            return outside;
        }
        let own = sea.islands(unit.owner);
        let behind = sea.resources().filter_map(|r| r.owner).any(|rival| sea.islands(rival) > own);
        outside.saturating_add(if behind { self.storm_damage_behind } else { self.storm_damage })
    }

    /// The components of a new unit.
    pub fn components(&self, kind: Kind) -> Components {
        let class = self.units[kind];
        Components {
            kind: Some(kind),
            health: Some(Health::full(class.hp)),
            speed: Some(Speed(class.speed)),
            weapon: Some(Weapon { range: class.range, damage: class.damage }),
            captor: class.captures.then_some(Captor),
            flagship: class.flagship.then_some(Flagship),
            builder: class.builder,
            site: None,
            order: Some(Order::Hold),
        }
    }
}
