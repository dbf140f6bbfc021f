//! The components of which Mothership's units and resources are made.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ByKind, Order};
use crate::world::{Element, Engine, Health, Id, World, components};
use crate::{Seat, Tile};

/// Everything on the board.
pub type Sea = World<Parts>;

components! {
    /// What a unit or a resource may carry.
    pub struct Parts, changed by PartChange {
        /// It is a unit, and so fills its tile.
        kind: Kind,
        /// It can be sunk.
        health: Health,
        /// It moves.
        engine: Engine,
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

/// A type of unit: the name of a row in the unit table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The unit that a player must not lose.
    Mothership,
    /// Fast, and strong against Submarines.
    Jet,
    /// Long in range, and strong against Jets.
    Destroyer,
    /// Strong against Destroyers.
    Submarine,
}

impl Kind {
    /// Every kind, in the order of the unit table.
    pub const ALL: [Self; 4] = [Self::Mothership, Self::Jet, Self::Destroyer, Self::Submarine];

    /// The kind's name on screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mothership => "Mothership",
            Self::Jet => "Jet",
            Self::Destroyer => "Destroyer",
            Self::Submarine => "Submarine",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The means to attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    /// The furthest it hits.
    pub(crate) range: u8,
    /// What one hit takes from each kind of target.
    pub(crate) damage: ByKind<u8>,
}

/// The means to take resources. The braces keep it apart from `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Captor {}

/// The mark of the unit on which its owner's match depends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flagship {}

/// The means to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Builder {
    /// A Mothership's, which launches onto the water beside it.
    Deck,
    /// A Shipyard's, which launches onto its own tile.
    Slipway,
}

/// A type of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
        match self {
            Self::Island => "Island",
            Self::Shipyard => "Shipyard",
        }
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

    pub(super) fn of(element: &Element<Parts>) -> Option<Self> {
        let Parts { kind, health, .. } = element.components;
        let (id, at) = (element.id(), element.at);
        Some(Self { id, owner: element.owner?, kind: kind?, at, hp: health?.hp })
    }
}

/// An Island or a Shipyard at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    /// Its identity.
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

    pub(super) fn islands(&self, seat: Seat) -> usize {
        self.resources().filter(|r| r.site == Site::Island && r.owner == Some(seat)).count()
    }

    /// How many of `seat`'s units count towards the fleet cap.
    pub(super) fn fleet_size(&self, seat: Seat) -> usize {
        let counts = |e: &Element<Parts>| e.owner == Some(seat) && e.components.flagship.is_none();
        self.with::<Kind>().filter(|(element, _)| counts(element)).count()
    }
}
