//! The numbers of the rules. Each match carries its own, so rebalancing breaks no record.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::game::{Setting, Values};

pub(super) const SETTINGS: &[Setting] = &[
    Setting::players(2, 6, "2"),
    Setting::clock("45", "The time for each round's orders."),
    Setting {
        key: "fog",
        help: "Hides enemy units that are more than 5 tiles from everything you own.",
        values: Values::Flag,
        default: "false",
    },
];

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
    /// The storm's first round.
    pub(crate) storm_begins: u16,
    /// What the storm takes from a Mothership whose owner has as many Islands as anyone.
    pub(crate) storm_damage: u8,
    /// What it takes from the others.
    pub(crate) storm_damage_behind: u8,
    /// How far units and resources see, if there is fog.
    pub(crate) sight: Option<u8>,
}

impl Rules {
    pub(super) fn standard(storm_begins: u16, fog: bool) -> Self {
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
        }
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

    pub(super) fn income(&self, islands: usize) -> u32 {
        self.base_income.saturating_add(islands as u32)
    }
}
