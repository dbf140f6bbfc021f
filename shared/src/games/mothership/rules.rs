//! The numbers of the rules. Each match carries its own, so rebalancing breaks no record.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::Board;
use crate::Tile;
use crate::game::{Setting, Settings, Values};

pub(super) const SETTINGS: &[Setting] = &[
    Setting::players(2, 6, "2"),
    Setting {
        key: "map",
        help: "A new sea each time, or one of the named seas for two players.",
        values: Values::OneOf(&[
            "random", "strait", "atoll", "trench", "maze", "outposts", "knife",
        ]),
        default: "random",
    },
    Setting {
        key: "rules",
        help: "Classic has an open sea, no dodging, and a storm that is everywhere at once.",
        values: Values::OneOf(&["standard", "classic"]),
        default: "standard",
    },
    Setting::clock("45", "The time for each round's orders."),
    Setting {
        key: "fog",
        help: "Hides enemy units that are more than 5 tiles from everything you own.",
        values: Values::Flag,
        default: "false",
    },
];

pub(super) fn check_settings(settings: &Settings) -> Result<(), String> {
    match settings.word("map") {
        "random" => Ok(()),
        map if settings.players() > 2 => Err(format!("The map {map} is for two players.")),
        map if settings.word("rules") == "classic" => {
            Err(format!("The map {map} needs the standard rules."))
        }
        _ => Ok(()),
    }
}

/// A type of unit: the name of a row in the unit table.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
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
        self.into()
    }

    /// Whether it passes over reefs.
    pub fn flies(self) -> bool {
        self == Self::Jet
    }
}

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

/// One value for each kind of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ByKind<T> {
    mothership: T,
    jet: T,
    destroyer: T,
    submarine: T,
}

impl<T> Index<Kind> for ByKind<T> {
    type Output = T;

    fn index(&self, kind: Kind) -> &T {
        match kind {
            Kind::Mothership => &self.mothership,
            Kind::Jet => &self.jet,
            Kind::Destroyer => &self.destroyer,
            Kind::Submarine => &self.submarine,
        }
    }
}

/// A row of the unit table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Class {
    /// Its HP when whole.
    pub hp: i16,
    /// The most steps that it takes in a round.
    pub speed: u8,
    /// The furthest that it hits.
    pub range: u8,
    /// What its hit takes from each kind of target.
    pub(crate) damage: ByKind<u8>,
    /// Its price in credits.
    pub cost: u32,
    /// What builds it, if anything does.
    pub built_by: Option<Builder>,
    /// What it builds with, if anything.
    pub(crate) builder: Option<Builder>,
    /// Whether it takes resources.
    pub captures: bool,
    /// Whether its owner is out without it.
    pub flagship: bool,
}

/// The numbers by which one match is played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rules {
    /// The unit table.
    pub units: ByKind<Class>,
    /// Credits a round, before the one for each Island.
    pub(crate) base_income: u32,
    /// The fleet cap, before the one for each Island.
    pub(crate) base_fleet_cap: u8,
    /// The highest that the fleet cap goes.
    pub(crate) max_fleet_cap: u8,
    /// The HP that a round of repair restores.
    pub repair: u8,
    /// The first round in which the storm is everywhere, and hits every Mothership.
    pub(crate) storm_begins: u16,
    /// What the storm takes from a Mothership whose owner has as many Islands as anyone.
    pub(crate) storm_damage: u8,
    /// What it takes from the others.
    pub(crate) storm_damage_behind: u8,
    /// How far units and resources see, if there is fog.
    pub(crate) sight: Option<u8>,
    /// How the storm closes in before it is everywhere, if it does.
    pub ring: Option<Ring>,
    /// What each unit over the fleet cap adds to its price, if any can be built.
    pub surcharge: Option<u32>,
    /// How far out of range a unit that began in range must end, to dodge. Without it none can.
    pub dodge: Option<u8>,
    /// What a deep takes off each hit on a Submarine in it.
    pub deep_cover: u8,
    /// Whether waiting next to one's own Mothership repairs.
    pub mothership_repairs: bool,
    /// Whether ties go to the tile nearer one's start, and then clockwise. Reading order is fair
    /// only between two players who face each other.
    pub(crate) radial_ties: bool,
}

/// The calm water around the middle of the board, which shrinks by a tile each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Ring {
    /// The first round in which there is any storm.
    pub begins: u16,
    /// How far from the middle the water is calm in that round.
    pub widest: u8,
    /// The distance at which it stops shrinking.
    pub narrowest: u8,
    /// What each round takes from every unit outside.
    pub damage: u8,
}

impl Ring {
    /// How far from the middle the water is calm in `round`, unless it is calm everywhere.
    pub fn radius(self, round: u16) -> Option<u16> {
        let shrunk = u16::from(self.widest).saturating_sub(round.checked_sub(self.begins)?);
        Some(shrunk.max(self.narrowest.into()))
    }
}

impl Rules {
    /// Today's rules, for starts that are `radius` from the middle.
    pub(super) fn standard(radius: u8, fog: bool) -> Self {
        /// The rounds for which the smallest ring lasts.
        const EYE_ROUNDS: u16 = 12;
        let ring = Ring { begins: 19, widest: radius.max(1) + 2, narrowest: 3, damage: 3 };
        let closed = ring.begins + u16::from(ring.widest - ring.narrowest);
        let mut rules = Self {
            base_income: 6,
            base_fleet_cap: 5,
            max_fleet_cap: 12,
            ring: Some(ring),
            surcharge: Some(2),
            dodge: Some(2),
            deep_cover: 2,
            mothership_repairs: true,
            ..Self::classic(closed + EYE_ROUNDS, fog)
        };
        let ByKind { mothership, jet, destroyer, submarine } = &mut rules.units;
        (mothership.speed, mothership.range) = (2, 3);
        mothership.damage = ByKind { mothership: 6, jet: 5, destroyer: 5, submarine: 5 };
        for (class, cost) in [(jet, 10), (submarine, 11), (destroyer, 12)] {
            (class.hp, class.cost, class.damage.mothership) = (7, cost, 4);
        }
        rules
    }

    pub(super) fn classic(storm_begins: u16, fog: bool) -> Self {
        let ship = |speed, range, [jet, destroyer, submarine]: [u8; 3]| Class {
            hp: 9,
            speed,
            range,
            damage: ByKind { mothership: 3, jet, destroyer, submarine },
            cost: 6,
            built_by: Some(Builder::Slipway),
            builder: None,
            captures: true,
            flagship: false,
        };
        let units = ByKind {
            mothership: Class {
                hp: 36,
                cost: 0,
                built_by: None,
                builder: Some(Builder::Deck),
                flagship: true,
                ..ship(1, 2, [3, 3, 3])
            },
            jet: Class { built_by: Some(Builder::Deck), captures: false, ..ship(4, 1, [3, 2, 5]) },
            destroyer: ship(2, 2, [5, 3, 2]),
            submarine: ship(3, 1, [2, 5, 3]),
        };
        Self {
            units,
            base_income: 3,
            base_fleet_cap: 3,
            max_fleet_cap: 10,
            repair: 3,
            storm_begins,
            storm_damage: 2,
            storm_damage_behind: 4,
            sight: fog.then_some(5),
            ring: None,
            surcharge: None,
            dodge: None,
            deep_cover: 0,
            mothership_repairs: false,
            radial_ties: false,
        }
    }

    pub(super) fn weaken_mothership(&mut self) {
        self.units.mothership.damage = ByKind { mothership: 2, jet: 2, destroyer: 2, submarine: 2 };
    }

    /// What one hit by an `attacker` takes from a `target`.
    pub fn damage(&self, attacker: Kind, target: Kind) -> u8 {
        self.units[attacker].damage[target]
    }

    /// The kinds that `builder` builds.
    pub fn built_by(&self, builder: Builder) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.units[kind].built_by == Some(builder))
    }

    pub(super) fn fleet_cap(&self, islands: usize) -> usize {
        (usize::from(self.base_fleet_cap) + islands).min(self.max_fleet_cap.into())
    }

    /// The price of a `kind` to a player with a `fleet` and a `cap` of these sizes, if it is allowed.
    pub fn price(&self, kind: Kind, fleet: usize, cap: usize) -> Option<u32> {
        let cost = self.units[kind].cost;
        let Some(over) = fleet.checked_sub(cap) else { return Some(cost) };
        let surcharge = self.surcharge.filter(|_| fleet < self.max_fleet_cap.into())?;
        Some(cost.saturating_add(surcharge.saturating_mul(over as u32 + 1)))
    }

    /// Whether a gun of this `range` hits a unit whose distance from it is `before` and `after` the move.
    pub(super) fn is_in_range(&self, range: u8, before: u16, after: u16) -> bool {
        let dodges = self.dodge.is_some_and(|by| after >= u16::from(range) + u16::from(by));
        after <= range.into() || (before <= range.into() && !dodges)
    }

    /// How many steps `tile` is outside the calm water in `round`.
    pub(super) fn exposure(&self, board: Board, round: u16, tile: Tile) -> u16 {
        let radius = self.ring.and_then(|ring| ring.radius(round));
        radius.map_or(0, |radius| tile.distance(board.centre()).saturating_sub(radius))
    }

    pub(super) fn income(&self, islands: usize) -> u32 {
        self.base_income.saturating_add(islands as u32)
    }
}
