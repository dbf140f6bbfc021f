//! Where each enemy ship can still be.

use super::cache::Cache;
use crate::Seat;
use crate::games::battleship::cells::Cells;
use crate::games::battleship::ships::MOST_SHIPS;
use crate::games::battleship::{Impact, Placement, Rules, Ship, View, Waters};

/// Every set of cells that a ship could cover on an empty grid.
static HULLS: Cache<Vec<Cells>> =
    Cache::new(|ship, size| Placement::all(ship, size).map(|it| it.cells(ship)).collect());

/// All that follows from the shots at one player's waters.
pub(super) struct Deduction {
    pub(super) rules: Rules,
    waters: Waters,
    /// For each ship, the hulls that agree with every report. The true one is always among them.
    hulls: Vec<Vec<Cells>>,
}

impl Deduction {
    pub(super) fn new(view: &View, owner: Seat) -> Self {
        let mut waters = Waters::new(view.rules);
        // A sunk ship lies wholly on cells that had been hit by the time it sank.
        let mut hits_at_sinking = [None; MOST_SHIPS];
        for shot in view.shots.iter().filter(|shot| shot.by != owner) {
            waters.record(shot);
            if let Impact::Sunk { ship, .. } = shot.result
                && let Some(hits) = hits_at_sinking.get_mut(ship.index())
            {
                *hits = Some(waters.hits);
            }
        }
        let hulls = view.rules.ships().each().map(|ship| {
            let cells = waters.known_cells(ship);
            let agrees = |&hull: &Cells| {
                let lies_right = match hits_at_sinking[ship.index()] {
                    Some(hits) => hits.covers(hull),
                    None => !hull.meets(waters.misses) && !waters.hits.covers(hull),
                };
                lies_right
                    && hull.covers(cells)
                    && !(view.rules.clearance(hull) - hull).meets(waters.hits)
            };
            let mut hulls = HULLS.get(ship, view.rules.size()).clone();
            hulls.retain(agrees);
            hulls
        });
        let mut known = Self { rules: view.rules, hulls: hulls.collect(), waters };
        while known.narrow() {}
        known
    }

    /// Keeps each ship off the cells that another is sure to need, and says if that taught anything.
    fn narrow(&mut self) -> bool {
        let mut narrowed = false;
        for ship in self.rules.ships().each() {
            let taken = self.rules.clearance(self.certain(ship));
            if taken.is_empty() {
                continue;
            }
            for other in self.rules.ships().each().filter(|&other| other != ship) {
                let hulls = &mut self.hulls[other.index()];
                let before = hulls.len();
                hulls.retain(|hull| !hull.meets(taken));
                narrowed |= hulls.len() < before;
            }
        }
        narrowed
    }

    /// The cells that `ship` covers however it lies.
    pub(super) fn certain(&self, ship: Ship) -> Cells {
        self.hulls(ship).iter().copied().reduce(|a, b| a & b).unwrap_or_default()
    }

    pub(super) fn hulls(&self, ship: Ship) -> &[Cells] {
        &self.hulls[ship.index()]
    }

    /// Those that it could have had before any shot.
    pub(super) fn all_hulls(&self, ship: Ship) -> &'static [Cells] {
        HULLS.get(ship, self.rules.size())
    }

    pub(super) fn is_sunk(&self, ship: Ship) -> bool {
        self.waters.is_sunk(ship)
    }

    pub(super) fn afloat(&self) -> impl Iterator<Item = Ship> {
        self.rules.ships().each().filter(|&ship| !self.waters.is_sunk(ship))
    }

    pub(super) fn untried(&self) -> Cells {
        self.waters.untried()
    }

    pub(super) fn hits(&self) -> Cells {
        self.waters.hits
    }

    /// The hits that may be on a ship afloat.
    pub(super) fn live_hits(&self) -> Cells {
        self.hits() & self.reach(self.afloat())
    }

    /// Every cell that one of `ships` may cover.
    pub(super) fn reach(&self, ships: impl Iterator<Item = Ship>) -> Cells {
        ships.flat_map(|ship| self.hulls(ship)).fold(Cells::NONE, |reach, &hull| reach | hull)
    }
}
