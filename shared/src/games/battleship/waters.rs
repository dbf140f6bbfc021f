//! One player's grid, as far as a viewer knows it.

use super::cells::Cells;
use super::ships::MOST_SHIPS;
use super::{Fleet, Impact, Placement, Rules, Ship, Shot};
use crate::game::Illegal;
use crate::{Seat, Tile};

/// What is known of one player's grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waters {
    rules: Rules,
    pub(super) misses: Cells,
    pub(super) hits: Cells,
    /// The hits that are known to be on a sunk ship.
    wreckage: Cells,
    ships: [Sighting; MOST_SHIPS],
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
    /// Waters of which nothing is known.
    pub fn new(rules: Rules) -> Self {
        let (misses, hits, wreckage, ships) = Default::default();
        Self { rules, misses, hits, wreckage, ships }
    }

    /// The waters of `owner` after `shots`, for a viewer who may know the `fleet` in them.
    pub(crate) fn after(rules: Rules, owner: Seat, fleet: Option<&Fleet>, shots: &[Shot]) -> Self {
        let mut waters = Self::new(rules);
        let placements = fleet.into_iter().flat_map(Fleet::ships).map(|(_, placement)| placement);
        waters.ships.iter_mut().zip(placements).for_each(|(ship, it)| ship.hull = Some(it));
        shots.iter().filter(|shot| shot.by != owner).for_each(|shot| waters.record(shot));
        waters
    }

    /// A view comes from a peer, so a shot may name a ship that the fleet lacks.
    pub(super) fn record(&mut self, shot: &Shot) {
        let cell = Cells::of(shot.at);
        match shot.result {
            Impact::Miss => self.misses |= cell,
            Impact::Hit { .. } | Impact::Sunk { .. } => self.hits |= cell,
        }
        let Some(ship) = shot.result.ship().filter(|it| self.rules.ships().contains(it)) else {
            return;
        };
        let sighting = &mut self.ships[ship.index()];
        sighting.named |= cell;
        if let Impact::Sunk { hull, .. } = shot.result {
            sighting.sunk = true;
            sighting.hull = sighting.hull.or(hull);
            self.wreckage |= sighting.hull.map_or(sighting.named, |hull| hull.cells(ship));
        }
    }

    /// The rules that give its size and its ships.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    fn sighting(&self, ship: Ship) -> Sighting {
        self.ships.get(ship.index()).copied().unwrap_or_default()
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
        self.sighting(ship).hull
    }

    /// The ship that is known to lie on `tile`.
    pub fn ship_at(&self, tile: Tile) -> Option<Ship> {
        self.rules.ships().each().find(|&ship| self.known_cells(ship).contains(tile))
    }

    /// Whether `ship` has sunk.
    pub fn is_sunk(&self, ship: Ship) -> bool {
        self.sighting(ship).sunk
    }

    /// The number of hits that `ship` is known to have taken.
    pub fn damage(&self, ship: Ship) -> usize {
        (self.known_cells(ship) & self.hits).len()
    }

    /// The number of ships that have not sunk.
    pub fn afloat(&self) -> usize {
        self.rules.ships().each().filter(|&ship| !self.is_sunk(ship)).count()
    }

    /// Checks that `tile` may be fired at.
    pub fn check_target(&self, tile: Tile) -> Result<(), Illegal> {
        if !self.rules.has(tile) {
            let last = Tile::new(self.rules.size() - 1, self.rules.size() - 1);
            Err(Illegal(format!("{tile} is off the grid, which runs from A1 to {last}.")))
        } else if !self.untried().contains(tile) {
            Err(Illegal(format!("You have already fired at {tile}.")))
        } else {
            Ok(())
        }
    }

    pub(super) fn untried(&self) -> Cells {
        self.rules.grid() - self.misses - self.hits
    }

    pub(super) fn known_cells(&self, ship: Ship) -> Cells {
        let Sighting { hull, named, .. } = self.sighting(ship);
        hull.map_or(named, |hull| hull.cells(ship))
    }
}
