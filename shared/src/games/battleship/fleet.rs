//! Where ships may lie.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::cells::Cells;
use super::packing::pack;
use super::{Rules, Ship};
use crate::game::Illegal;
use crate::{Dice, Tile};

/// How often a whole fleet is thrown before it counts as crowded. The classic one all but never is.
const THROWS: usize = 2000;
/// How often each ship of a crowded fleet is moved.
const MOVES: usize = 24;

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
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// Its top or leftmost cell.
    pub at: Tile,
    /// The way it runs from there.
    pub dir: Direction,
}

impl Placement {
    /// Every way in which `ship` fits on an empty grid of this `size`.
    pub(super) fn all(ship: Ship, size: u8) -> impl Iterator<Item = Self> {
        Tile::grid(size - ship.length() + 1, size).flat_map(|at| {
            let mirrored = Tile::new(at.y, at.x);
            [Self { at, dir: Direction::Across }, Self { at: mirrored, dir: Direction::Down }]
        })
    }

    fn random(ship: Ship, size: u8, dice: &mut Dice) -> Self {
        let along = dice.below((size - ship.length() + 1).into()) as u8;
        let line = dice.below(size.into()) as u8;
        if dice.flip() {
            Self { at: Tile::new(along, line), dir: Direction::Across }
        } else {
            Self { at: Tile::new(line, along), dir: Direction::Down }
        }
    }

    /// Where `ship` lies once the grid has been turned a quarter clockwise.
    fn turned(self, ship: Ship, size: u8) -> Self {
        let Tile { x, y } = self.at;
        match self.dir {
            Direction::Across => Self { at: Tile::new(size - 1 - y, x), dir: Direction::Down },
            Direction::Down => {
                Self { at: Tile::new(size - ship.length() - y, x), dir: Direction::Across }
            }
        }
    }

    /// The tiles that `ship` covers when it lies so, on the grid or not.
    pub fn tiles(self, ship: Ship) -> impl Iterator<Item = Tile> {
        let Tile { x, y } = self.at;
        (0..ship.length()).map(move |step| match self.dir {
            Direction::Across => Tile::new(x.saturating_add(step), y),
            Direction::Down => Tile::new(x, y.saturating_add(step)),
        })
    }

    pub(super) fn cells(self, ship: Ship) -> Cells {
        match self.dir {
            Direction::Across => Cells::block(self.at, ship.length(), 1),
            Direction::Down => Cells::block(self.at, 1, ship.length()),
        }
    }

    /// Checks that `ship` may lie so, given where some `others` lie.
    pub fn check(
        self,
        ship: Ship,
        others: impl IntoIterator<Item = (Ship, Self)>,
        rules: Rules,
    ) -> Result<(), Illegal> {
        let cells = self.cells(ship);
        if (cells & rules.grid()).len() < ship.length().into() {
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fleet(pub Vec<(Ship, Placement)>);

impl Fleet {
    /// A legal fleet, each as likely as any other unless the grid is crowded.
    pub fn random(rules: Rules, dice: &mut Dice) -> Self {
        // Moving only the ship that collides would favour some fleets, so all are thrown again.
        Self::drawn(rules, THROWS, |ship| Placement::random(ship, rules.size(), dice))
            .unwrap_or_else(|| Self::crowded(rules, dice))
    }

    /// The first legal one of at most `tries` fleets, whose ships lie on the grid as `draw` says.
    pub(super) fn drawn(
        rules: Rules,
        tries: usize,
        mut draw: impl FnMut(Ship) -> Placement,
    ) -> Option<Self> {
        let lay = |barred: Cells, (ship, placement): (Ship, Placement)| {
            let hull = placement.cells(ship);
            (!barred.meets(hull)).then(|| barred | rules.clearance(hull))
        };
        (0..tries)
            .map(|_| Self(rules.ships().each().map(|ship| (ship, draw(ship))).collect()))
            .find(|fleet| fleet.ships().try_fold(Cells::NONE, lay).is_some())
    }

    /// Starts from a layout that is known to fit, and moves one ship at a time to any free place.
    fn crowded(rules: Rules, dice: &mut Dice) -> Self {
        let (mut fleet, size) = (pack(rules).unwrap_or_default(), rules.size());
        for _ in 0..dice.below(4) {
            fleet.0.iter_mut().for_each(|(ship, it)| *it = it.turned(*ship, size));
        }
        for ship in rules.ships().each().cycle().take(MOVES * fleet.0.len()) {
            let others = fleet.ships().filter(|&(other, _)| other != ship);
            let barred = rules.clearance(others.flat_map(|(other, it)| it.tiles(other)).collect());
            let free = Placement::all(ship, size).filter(|it| !barred.meets(it.cells(ship)));
            fleet[ship] = dice.pick(&Vec::from_iter(free)).copied().unwrap_or(fleet[ship]);
        }
        fleet
    }

    /// The fleet that `placements` describe, if it is whole and legal.
    pub fn checked(placements: &[Placement], rules: Rules) -> Result<Self, Illegal> {
        match (rules.ships().len(), placements.len()) {
            (due, given) if due == given => Self::partial(placements, rules),
            (1, given) => Err(Illegal(format!("A fleet has 1 ship, not {given}."))),
            (due, given) => Err(Illegal(format!("A fleet has {due} ships, not {given}."))),
        }
    }

    /// The first ships of a fleet that is still being placed, if they are legal.
    pub fn partial(placements: &[Placement], rules: Rules) -> Result<Self, Illegal> {
        let fleet = Self(rules.ships().each().zip(placements.iter().copied()).collect());
        for (ship, placement) in fleet.ships() {
            placement.check(ship, fleet.ships().take(ship.index()), rules)?;
        }
        Ok(fleet)
    }

    /// Each ship with its placement.
    pub fn ships(&self) -> impl Iterator<Item = (Ship, Placement)> {
        self.0.iter().copied()
    }

    /// The ship that covers `tile`, if any does.
    pub fn ship_at(&self, tile: Tile) -> Option<Ship> {
        self.ships().find(|&(ship, it)| it.cells(ship).contains(tile)).map(|(ship, _)| ship)
    }
}

impl Index<Ship> for Fleet {
    type Output = Placement;

    fn index(&self, ship: Ship) -> &Placement {
        &self.0[ship.index()].1
    }
}

impl IndexMut<Ship> for Fleet {
    fn index_mut(&mut self, ship: Ship) -> &mut Placement {
        &mut self.0[ship.index()].1
    }
}
