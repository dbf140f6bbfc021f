//! One player's grid, as far as a viewer knows it.

use super::cells::Cells;
use super::{Fleet, Impact, Placement, Ship, Shot};
use crate::game::Illegal;
use crate::{Seat, Tile};

/// What is known of one player's grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waters {
    pub(super) misses: Cells,
    pub(super) hits: Cells,
    /// The hits that are known to be on a sunk ship.
    wreckage: Cells,
    ships: [Sighting; Ship::ALL.len()],
}

/// What is known of one ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Sighting {
    hull: Option<Placement>,
    /// The hits that were announced with its name.
    named: Cells,
    sunk: bool,
}

/// What the shots so far have left on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Nobody has fired at it.
    Untried,
    /// Open water.
    Miss,
    /// Part of a ship.
    Hit,
    /// Part of a ship that has sunk.
    Sunk,
}

impl Waters {
    /// The waters of `owner` after `shots`, for a viewer who may know the `fleet` in them.
    pub(crate) fn new(owner: Seat, fleet: Option<Fleet>, shots: &[Shot]) -> Self {
        let mut waters = Self::default();
        for (ship, placement) in fleet.into_iter().flat_map(Fleet::ships) {
            waters.ships[ship.index()].hull = Some(placement);
        }
        shots.iter().filter(|shot| shot.by != owner).for_each(|shot| waters.record(shot));
        waters
    }

    pub(super) fn record(&mut self, shot: &Shot) {
        let cell = Cells::of(shot.at);
        match shot.result {
            Impact::Miss => self.misses |= cell,
            Impact::Hit { .. } | Impact::Sunk { .. } => self.hits |= cell,
        }
        if let Some(ship) = shot.result.ship() {
            self.ships[ship.index()].named |= cell;
        }
        if let Impact::Sunk { ship, hull } = shot.result {
            let sighting = &mut self.ships[ship.index()];
            sighting.sunk = true;
            sighting.hull = sighting.hull.or(hull);
            self.wreckage |= sighting.hull.map_or(sighting.named, |hull| hull.cells(ship));
        }
    }

    /// What the shots have left on `tile`.
    pub fn mark(&self, tile: Tile) -> Mark {
        [(self.wreckage, Mark::Sunk), (self.hits, Mark::Hit), (self.misses, Mark::Miss)]
            .into_iter()
            .find_map(|(cells, mark)| cells.contains(tile).then_some(mark))
            .unwrap_or(Mark::Untried)
    }

    /// Where `ship` lies, if that is known.
    pub fn hull(&self, ship: Ship) -> Option<Placement> {
        self.ships[ship.index()].hull
    }

    /// The ship that is known to lie on `tile`.
    pub fn ship_at(&self, tile: Tile) -> Option<Ship> {
        Ship::ALL.into_iter().find(|&ship| self.known_cells(ship).contains(tile))
    }

    /// Whether `ship` has sunk.
    pub fn is_sunk(&self, ship: Ship) -> bool {
        self.ships[ship.index()].sunk
    }

    /// The number of hits that `ship` is known to have taken.
    pub fn damage(&self, ship: Ship) -> usize {
        (self.known_cells(ship) & self.hits).len()
    }

    /// The number of ships that have not sunk.
    pub fn afloat(&self) -> usize {
        self.ships.iter().filter(|sighting| !sighting.sunk).count()
    }

    /// Checks that `tile` may be fired at.
    pub fn check_target(&self, tile: Tile) -> Result<(), Illegal> {
        if !Cells::ALL.contains(tile) {
            Err(Illegal(format!("{tile} is off the grid, which runs from A1 to J10.")))
        } else if !self.untried().contains(tile) {
            Err(Illegal(format!("You have already fired at {tile}.")))
        } else {
            Ok(())
        }
    }

    pub(super) fn untried(&self) -> Cells {
        Cells::ALL - self.misses - self.hits
    }

    pub(super) fn known_cells(&self, ship: Ship) -> Cells {
        let Sighting { hull, named, .. } = self.ships[ship.index()];
        hull.map_or(named, |hull| hull.cells(ship))
    }
}
