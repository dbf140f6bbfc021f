//! The numbers of the rules. Each match carries its own, so rebalancing breaks no record.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Area, Goods, Hold, Resource, Size};
use crate::Tile;
use crate::game::{Setting, Values};

pub(super) const SETTINGS: &[Setting] = &[
    Setting::clock("5", "The longest that a round waits for a slow link or bot."),
    Setting {
        key: "rounds",
        help: "When the fish are counted, if both hubs still stand.",
        values: Values::OneOf(&["100", "200", "300", "450", "600"]),
        default: "300",
    },
];

/// A type of unit: the name of a row in the unit table.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A side's base, which stores goods, trades and launches boats.
    Hub,
    /// Catches fish.
    #[strum(to_string = "Fish boat")]
    Fisher,
    /// Digs metal and algae.
    Excavator,
    /// Large and slow, and carries any amount of anything.
    #[strum(to_string = "Cargo boat")]
    Cargo,
    /// Large and slow, and turns algae into walls.
    Constructor,
    /// Fast, and burns fish to fire.
    #[strum(to_string = "Attack boat")]
    Attack,
}

impl Kind {
    /// The kinds that a hub launches.
    pub const BOATS: [Self; 5] =
        [Self::Fisher, Self::Excavator, Self::Cargo, Self::Constructor, Self::Attack];
}

/// The means to gather whatever the hold takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Harvester {
    /// The most that it takes in a round. A cell with less counts as exhausted.
    pub(crate) rate: u32,
}

/// The means to fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Weapon {
    /// The furthest that it hits.
    pub(crate) range: u8,
    /// What one shot takes from its target.
    pub(crate) damage: u8,
    /// The fish that one shot burns.
    pub(crate) fuel: u32,
}

/// The means to build and repair walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Mason {
    /// The furthest that it works.
    pub(crate) range: u8,
}

/// A row of the unit table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Class {
    /// The cells that it fills.
    pub(crate) size: Size,
    /// The most steps that it takes in a round.
    pub(crate) speed: u8,
    /// Its HP when whole.
    pub hp: i16,
    /// Its price in metal.
    pub cost: u32,
    /// What it can carry.
    pub hold: Hold,
    /// How it gathers, if it does.
    pub(crate) harvester: Option<Harvester>,
    /// How it fires, if it does.
    pub weapon: Option<Weapon>,
    /// How it works on walls, if it does.
    pub(crate) mason: Option<Mason>,
}

/// The unit table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Classes {
    /// The hub.
    pub(crate) hub: Class,
    /// The fish boat.
    pub(crate) fisher: Class,
    /// The excavator.
    pub(crate) excavator: Class,
    /// The cargo boat.
    pub(crate) cargo: Class,
    /// The wall constructor.
    pub(crate) constructor: Class,
    /// The attack boat.
    pub(crate) attack: Class,
}

impl Index<Kind> for Classes {
    type Output = Class;

    fn index(&self, kind: Kind) -> &Class {
        match kind {
            Kind::Hub => &self.hub,
            Kind::Fisher => &self.fisher,
            Kind::Excavator => &self.excavator,
            Kind::Cargo => &self.cargo,
            Kind::Constructor => &self.constructor,
            Kind::Attack => &self.attack,
        }
    }
}

/// The numbers of walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct WallRules {
    /// The HP of a new wall, and the most that any has.
    pub hp: i16,
    /// The algae that one takes to build.
    pub(crate) cost: u32,
    /// The HP that a repair adds.
    pub(crate) repair: u8,
    /// The algae that a repair takes.
    pub(crate) repair_cost: u32,
    /// Every wall loses 1 HP on the rounds that this divides.
    pub(crate) decay_every: u16,
    /// What ramming takes from one.
    pub(crate) ram_damage: u8,
    /// None may stand this close to a hub.
    pub(crate) hub_clearance: u8,
}

/// A biome of the west half, which the east half mirrors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Biome {
    /// What it yields.
    pub resource: Resource,
    /// Its cells.
    pub area: Area,
    /// What each begins with, and never exceeds.
    pub(crate) stock: u32,
    /// Whether it grows back.
    pub(crate) regrows: bool,
}

/// The numbers by which one match is played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rules {
    /// Whether a boat lets an older friend pass, where the two would block each other.
    pub(crate) gives_way: bool,
    /// The last round.
    pub rounds: u16,
    /// The unit table.
    pub units: Classes,
    /// The numbers of walls.
    pub walls: WallRules,
    /// Where the resources are.
    pub biomes: Vec<Biome>,
    /// What a hub begins with.
    pub starting_goods: Goods,
    /// The most boats that a side may have afloat.
    pub fleet_cap: u8,
    /// The fish that buy 1 metal.
    pub trade_price: u32,
    /// The most metal that one trade buys.
    pub trade_limit: u32,
    /// Cells that regrow gain 1 on the rounds that this divides.
    pub(crate) regrow_every: u16,
    /// How far from its cell a harvest loop works.
    pub patch_radius: u8,
    /// How far away an enemy is worth a chase.
    pub(crate) chase_radius: u8,
    /// How close to its ward or its goal an attack boat keeps.
    pub(crate) station_radius: u8,
}

impl Default for Rules {
    fn default() -> Self {
        use Resource::{Algae, Fish, Metal};
        let biome = |resource, (x, y), (width, height), stock| Biome {
            resource,
            area: Size { width, height }.at(Tile::new(x, y)),
            stock,
            regrows: resource != Metal,
        };
        Self {
            gives_way: true,
            rounds: 300,
            units: Classes::standard(),
            walls: WallRules {
                hp: 48,
                cost: 1,
                repair: 24,
                repair_cost: 1,
                decay_every: 4,
                ram_damage: 1,
                hub_clearance: 2,
            },
            biomes: vec![
                biome(Fish, (6, 2), (3, 3), 20),
                biome(Metal, (7, 13), (2, 2), 40),
                biome(Algae, (1, 14), (3, 3), 20),
                biome(Fish, (16, 7), (2, 4), 40),
                biome(Metal, (16, 1), (4, 2), 40),
            ],
            starting_goods: Goods::of(Metal, 10),
            fleet_cap: 16,
            trade_price: 2,
            trade_limit: 10,
            regrow_every: 5,
            patch_radius: 6,
            chase_radius: 6,
            station_radius: 2,
        }
    }
}

impl Classes {
    fn standard() -> Self {
        use Resource::{Algae, Fish, Metal};
        let class = |size, speed, hp, cost, hold| Class {
            size,
            speed,
            hp,
            cost,
            hold,
            harvester: None,
            weapon: None,
            mason: None,
        };
        let (small, large) = (Size::CELL, Size { width: 4, height: 2 });
        let (tank, store) = (Hold::new(Some(10), &[Fish]), Hold::new(None, &Resource::ALL));
        let harvester = Some(Harvester { rate: 2 });
        Self {
            hub: class(Size { width: 2, height: 2 }, 0, 200, 0, store),
            fisher: Class { harvester, ..class(small, 2, 12, 10, tank) },
            excavator: Class {
                harvester,
                ..class(small, 2, 12, 15, Hold::new(Some(10), &[Metal, Algae]))
            },
            cargo: class(large, 1, 120, 5, store),
            constructor: Class {
                mason: Some(Mason { range: 5 }),
                ..class(large, 1, 60, 5, Hold::new(Some(40), &[Algae]))
            },
            attack: Class {
                weapon: Some(Weapon { range: 2, damage: 4, fuel: 1 }),
                ..class(small, 3, 20, 25, tank)
            },
        }
    }
}
