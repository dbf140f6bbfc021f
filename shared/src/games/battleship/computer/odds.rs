//! How likely each cell is to hide a ship.
//!
//! The ships that have been hit are enumerated together, since they must explain every hit between
//! them. The untouched ones are counted each on its own, which is far cheaper and aims as well.

use std::ops::{Index, IndexMut};

use super::deduction::Deduction;
use super::styles;
use crate::games::battleship::Ship;
use crate::games::battleship::cells::{Cells, SIDE};
use crate::games::battleship::ships::MOST_SHIPS;
use crate::{Dice, Tile};

const AREA: usize = SIDE as usize * SIDE as usize;
/// The most explanations that are tried. A salvo's scattered hits can have a million.
const BUDGET: usize = 1000;

/// A number for each cell of the grid.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Field([f64; AREA]);

impl Field {
    pub(super) const ZERO: Self = Self([0.0; AREA]);

    pub(super) fn add(&mut self, cells: Cells, amount: f64) {
        cells.tiles().for_each(|tile| self[tile] += amount);
    }

    pub(super) fn sum(&self, cells: Cells) -> f64 {
        cells.tiles().map(|tile| self[tile]).sum()
    }
}

impl Index<Tile> for Field {
    type Output = f64;

    fn index(&self, tile: Tile) -> &f64 {
        &self.0[tile.index(SIDE)]
    }
}

impl IndexMut<Tile> for Field {
    fn index_mut(&mut self, tile: Tile) -> &mut f64 {
        &mut self.0[tile.index(SIDE)]
    }
}

/// The odds in one player's waters, if they placed their fleet in one of the usual [`styles`].
pub(super) struct Odds {
    /// For each untried cell, the chance that a damaged ship lies on it.
    pub(super) damaged: Field,
    /// For each ship, each of its hulls that has no hit on it, and the chance of that one.
    untouched: Vec<Vec<(Cells, f64)>>,
}

impl Odds {
    /// `dice` are thrown only when there are too many explanations to try them all.
    pub(super) fn new(known: &Deduction, dice: &mut Dice) -> Self {
        let mut candidates = Vec::new();
        let mut untouched = Vec::new();
        for (ship, weights) in known.rules.ships().each().zip(styles::weights(known)) {
            let hulls = known.hulls(ship).iter().copied().zip(weights);
            let (hit, unhit): (Vec<_>, Vec<_>) = hulls.partition(|it| it.0.meets(known.hits()));
            candidates.extend(hit.into_iter().map(|(hull, weight)| Candidate {
                ship,
                hull,
                clearance: known.rules.clearance(hull),
                weight,
            }));
            untouched.push(unhit);
        }
        let hideouts =
            Vec::from_iter(untouched.iter().map(|hulls| hulls.iter().map(|it| it.1).sum()));
        let through =
            |tile| (0..candidates.len()).filter(|&id| candidates[id].hull.contains(tile)).collect();
        let mut clues: Vec<_> =
            known.hits().tiles().map(|tile| Clue { tile, candidates: through(tile) }).collect();
        // The plainest hits come first, so that dead ends are met before the search has branched.
        clues.sort_by_key(|clue| clue.candidates.len());

        let mut search = Search {
            candidates: &candidates,
            hideouts: &hideouts,
            dice,
            support: vec![0.0; candidates.len()],
            unhit: [0.0; MOST_SHIPS],
        };
        let (total, _) = search.explain(&clues, Partial::default(), 1.0, BUDGET);
        // With no explanation found, each hull keeps the weight that it has alone.
        let mut damaged = Field::ZERO;
        for (candidate, &support) in candidates.iter().zip(&search.support) {
            let chance = if total > 0.0 { support / total } else { candidate.weight };
            damaged.add(candidate.hull & known.untried(), chance);
        }
        for ((hulls, unhit), hideouts) in untouched.iter_mut().zip(search.unhit).zip(&hideouts) {
            let scale = if total > 0.0 { unhit / total / hideouts } else { 1.0 };
            hulls.iter_mut().for_each(|(_, chance)| *chance *= scale);
        }
        Self { damaged, untouched }
    }

    /// For each cell, the chance of an untouched ship that lies wholly on `open` cells, with each
    /// ship counted at its `worth`.
    pub(super) fn untouched(
        &self,
        known: &Deduction,
        open: Cells,
        worth: impl Fn(Ship) -> f64,
    ) -> Field {
        let mut field = Field::ZERO;
        for ship in known.afloat() {
            let hulls = self.untouched[ship.index()].iter().filter(|it| open.covers(it.0));
            hulls.for_each(|&(hull, chance)| field.add(hull, chance * worth(ship)));
        }
        field
    }
}

/// A way for a ship to lie on at least one hit.
struct Candidate {
    ship: Ship,
    hull: Cells,
    clearance: Cells,
    weight: f64,
}

/// A hit, and the candidates that would explain it.
struct Clue {
    tile: Tile,
    candidates: Vec<usize>,
}

/// The ships that an explanation has laid down so far.
#[derive(Clone, Copy, Default)]
struct Partial {
    laid: [bool; MOST_SHIPS],
    covered: Cells,
    barred: Cells,
}

impl Partial {
    fn admits(&self, candidate: &Candidate) -> bool {
        !self.laid[candidate.ship.index()] && !self.barred.meets(candidate.hull)
    }

    fn with(mut self, candidate: &Candidate) -> Self {
        self.laid[candidate.ship.index()] = true;
        self.covered |= candidate.hull;
        self.barred |= candidate.clearance;
        self
    }
}

struct Search<'a> {
    candidates: &'a [Candidate],
    /// For each ship, the weight of its hulls that have no hit on them.
    hideouts: &'a [f64],
    dice: &'a mut Dice,
    /// For each candidate, the fleets found that contain it.
    support: Vec<f64>,
    /// For each ship, the fleets found in which it has not been hit.
    unhit: [f64; MOST_SHIPS],
}

impl Search<'_> {
    /// Counts the fleets that extend `partial` to explain all `clues`, each `weight` times, and
    /// says how much of `budget` that took.
    ///
    /// Where the budget cannot try every branch, an evenly spaced sample stands for them all.
    fn explain(
        &mut self,
        clues: &[Clue],
        partial: Partial,
        weight: f64,
        budget: usize,
    ) -> (f64, usize) {
        let Some(next) = clues.iter().position(|clue| !partial.covered.contains(clue.tile)) else {
            let unlaid = (0..self.hideouts.len()).filter(|&ship| !partial.laid[ship]);
            let fleets = weight * unlaid.clone().map(|ship| self.hideouts[ship]).product::<f64>();
            unlaid.for_each(|ship| self.unhit[ship] += fleets);
            return (fleets, 1);
        };
        let candidates = self.candidates;
        let branches: Vec<_> = (clues[next].candidates.iter().copied())
            .filter(|&id| partial.admits(&candidates[id]))
            .collect();
        let tries = branches.len().min(budget);
        let offset = if tries < branches.len() { self.dice.below(branches.len()) } else { 0 };
        let (mut fleets, mut spent) = (0.0, 0);
        for tried in 0..tries {
            let id = branches[(tried * branches.len() + offset) / tries];
            let (found, cost) = self.explain(
                &clues[next + 1..],
                partial.with(&candidates[id]),
                weight * candidates[id].weight * branches.len() as f64 / tries as f64,
                (budget - spent) / (tries - tried),
            );
            self.support[id] += found;
            fleets += found;
            spent += cost;
        }
        (fleets, spent.max(1))
    }
}
