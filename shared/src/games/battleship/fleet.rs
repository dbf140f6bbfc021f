//! Ships, and where they may lie.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::Rules;
use super::cells::{Cells, SIZE};
use crate::game::Illegal;
use crate::{Dice, Tile};

/// One of the five ships of a fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Ship {
    /// Five cells.
    Carrier,
    /// Four cells.
    Battleship,
    /// Three cells.
    Cruiser,
    /// Three cells.
    Submarine,
    /// Two cells.
    Destroyer,
}

impl Ship {
    /// Every ship, in fleet order.
    pub const ALL: [Self; 5] =
        [Self::Carrier, Self::Battleship, Self::Cruiser, Self::Submarine, Self::Destroyer];

    /// The number of cells that it covers.
    pub fn length(self) -> u8 {
        match self {
            Self::Carrier => 5,
            Self::Battleship => 4,
            Self::Cruiser | Self::Submarine => 3,
            Self::Destroyer => 2,
        }
    }

    /// Its position in fleet order.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Every way in which it fits on an empty grid.
    pub(super) fn placements(self) -> impl Iterator<Item = Placement> {
        Tile::grid(SIZE - self.length() + 1, SIZE).flat_map(|at| {
            let mirrored = Tile::new(at.y, at.x);
            [
                Placement { at, dir: Direction::Across },
                Placement { at: mirrored, dir: Direction::Down },
            ]
        })
    }
}

/// The way a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// To the right.
    Across,
    /// Towards the bottom.
    Down,
}

/// Where one ship lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Placement {
    /// Its top or leftmost cell.
    pub at: Tile,
    /// The way it runs from there.
    pub dir: Direction,
}

impl Placement {
    /// The tiles that `ship` covers when it lies so, on the grid or not.
    pub fn tiles(self, ship: Ship) -> impl Iterator<Item = Tile> {
        let Tile { x, y } = self.at;
        (0..ship.length()).map(move |step| match self.dir {
            Direction::Across => Tile::new(x.saturating_add(step), y),
            Direction::Down => Tile::new(x, y.saturating_add(step)),
        })
    }

    pub(super) fn cells(self, ship: Ship) -> Cells {
        self.tiles(ship).collect()
    }

    /// Checks that `ship` may lie so, given where some `others` lie.
    pub fn check(
        self,
        ship: Ship,
        others: impl IntoIterator<Item = (Ship, Self)>,
        rules: Rules,
    ) -> Result<(), Illegal> {
        let cells = self.cells(ship);
        if cells.len() < ship.length().into() {
            return Err(Illegal(format!("The {ship} does not fit on the grid from {}.", self.at)));
        }
        for (other, placement) in others.into_iter().filter(|&(other, _)| other != ship) {
            let taken = placement.cells(other);
            if let Some(tile) = (cells & taken).tiles().next() {
                return Err(Illegal(format!("The {ship} overlaps the {other} at {tile}.")));
            }
            if cells.meets(rules.clearance(taken)) {
                return Err(Illegal(format!(
                    "The {ship} touches the {other}, and ships may not touch in this match."
                )));
            }
        }
        Ok(())
    }
}

/// Where each ship lies, in fleet order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fleet(pub [Placement; Ship::ALL.len()]);

impl Fleet {
    /// A legal fleet, each as likely as any other.
    pub fn random(rules: Rules, dice: &mut Dice) -> Self {
        // Moving only the ship that collides would favour some fleets, so all are thrown again.
        loop {
            let fleet = Self(Ship::ALL.map(|ship| {
                let along = dice.below((SIZE - ship.length() + 1).into()) as u8;
                let line = dice.below(SIZE.into()) as u8;
                if dice.flip() {
                    Placement { at: Tile::new(along, line), dir: Direction::Across }
                } else {
                    Placement { at: Tile::new(line, along), dir: Direction::Down }
                }
            }));
            if Self::check_partial(&fleet.0, rules).is_ok() {
                return fleet;
            }
        }
    }

    /// The fleet that `placements` describe, if it is whole and legal.
    pub fn checked(placements: &[Placement], rules: Rules) -> Result<Self, Illegal> {
        let miscounted = |_| {
            Illegal(format!("A fleet has {} ships, not {}.", Ship::ALL.len(), placements.len()))
        };
        let fleet = Self(placements.try_into().map_err(miscounted)?);
        Self::check_partial(placements, rules).map(|()| fleet)
    }

    /// Checks the first ships of a fleet that is still being placed.
    pub fn check_partial(placements: &[Placement], rules: Rules) -> Result<(), Illegal> {
        let ships = Ship::ALL.into_iter().zip(placements.iter().copied());
        ships.clone().try_for_each(|(ship, placement)| {
            placement.check(ship, ships.clone().take(ship.index()), rules)
        })
    }

    /// Each ship with its placement.
    pub fn ships(self) -> impl Iterator<Item = (Ship, Placement)> {
        Ship::ALL.into_iter().zip(self.0)
    }

    /// The ship that covers `tile`, if any does.
    pub fn ship_at(self, tile: Tile) -> Option<Ship> {
        Ship::ALL.into_iter().find(|&ship| self[ship].tiles(ship).any(|covered| covered == tile))
    }
}

impl Index<Ship> for Fleet {
    type Output = Placement;

    fn index(&self, ship: Ship) -> &Placement {
        &self.0[ship.index()]
    }
}
