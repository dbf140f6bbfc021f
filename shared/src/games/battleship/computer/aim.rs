//! Where `hard` fires: not quite at the likeliest cell, but where the hunt should end soonest.

use super::cache::Cache;
use super::deduction::Deduction;
use super::odds::{Field, Odds};
use crate::Tile;
use crate::games::battleship::Ship;
use crate::games::battleship::cells::{Cells, SIDE};

/// The pull of the shortest ship's lattice in a search, while the Destroyer is afloat and after.
const LATTICE: f64 = 0.4;
const LATE_LATTICE: f64 = 0.25;
/// The pull of the three-cell ships' lattice, which is wanted next should the Destroyer sink.
const NEXT_LATTICE: f64 = 0.2;
/// What a search holds against a cell for its neighbours' odds, since a miss there lowers them.
const CROWDING: f64 = 0.05;
/// In a chase, the worth of finding a new ship against that of hitting a damaged one again.
const DISCOVERY: f64 = 2.5;
/// The pull of the lattice in a chase, where a miss on it still helps the later search.
const CHASE_LATTICE: f64 = 0.07;
/// Scores this close differ only by rounding.
const TIE: f64 = 1e-9;

/// The sets of diagonals that are a ship's length apart. It crosses every one of these sets, so one
/// set is enough to search.
static LATTICES: Cache<Vec<Cells>> = Cache::new(|ship, size| {
    let lattice = |phase, line: fn(Tile) -> u8| {
        Tile::grid(size, size).filter(|&tile| line(tile) % ship.length() == phase).collect()
    };
    let both = |it| [lattice(it, |at| at.x + at.y), lattice(it, |at| SIDE + at.x - at.y)];
    (0..ship.length()).flat_map(both).collect()
});

/// The best cells among `open`, which leaves out those already chosen for this salvo. A search
/// takes in those that fall short of the best by no more than the share `slack`.
pub(super) fn best(known: &Deduction, odds: &Odds, open: Cells, slack: f64) -> Cells {
    let Some(shortest) = known.afloat().map(Ship::length).min() else { return open };
    let mean_worth = known.afloat().map(worth).sum::<f64>() / known.afloat().count() as f64;
    let untouched = odds.untouched(known, open, |ship| worth(ship) / mean_worth);
    let lattice = lattice_pull(known, shortest, open);
    let damaged = &odds.damaged;
    if damaged.sum(open) > 0.0 {
        return highest(open, 0.0, |tile| {
            let pull = if damaged[tile] > 0.0 { CHASE_LATTICE * lattice[tile] } else { 0.0 };
            damaged[tile] + DISCOVERY * untouched[tile] + pull
        });
    }
    let (strength, next) = match shortest {
        2 => (LATTICE, lattice_pull(known, 3, open)),
        _ => (LATE_LATTICE, Field::ZERO),
    };
    let possible: Cells = open.tiles().filter(|&tile| untouched[tile] > 0.0).collect();
    highest(if possible.is_empty() { open } else { possible }, slack, |tile| {
        let neighbours = Cells::of(tile).with_surroundings() - Cells::of(tile);
        untouched[tile] * (1.0 + strength * lattice[tile] + NEXT_LATTICE * next[tile])
            - CROWDING * untouched.sum(neighbours & possible)
    })
}

/// Long ships turn up anyway in the search for short ones, which decides how long a hunt lasts.
fn worth(ship: Ship) -> f64 {
    match ship.length() {
        5.. => 0.35,
        4 => 0.7,
        3 => 1.0,
        _ => 4.0,
    }
}

/// For each cell, from 0 to 1, how far it lies on the lattices for ships of `length` that are
/// nearest to being searched through. It is 0 throughout if no such ship is afloat.
fn lattice_pull(known: &Deduction, length: u8, open: Cells) -> Field {
    let ships = || known.afloat().filter(|ship| ship.length() == length);
    let Some(ship) = ships().next() else { return Field::ZERO };
    let possible = open & known.reach(ships());
    let lattices = LATTICES.get(ship, known.rules.size()).iter().map(|&lattice| lattice & possible);
    let weight = |left: Cells| 0.5_f64.powi(left.len() as i32);
    let total: f64 = lattices.clone().map(weight).sum();
    let mut pull = Field::ZERO;
    lattices.for_each(|left| pull.add(left, weight(left) / total));
    pull
}

/// The `cells` that score within `slack` of the highest, as a share of it.
fn highest(cells: Cells, slack: f64, score: impl Fn(Tile) -> f64) -> Cells {
    let scores = Vec::from_iter(cells.tiles().map(|tile| (tile, score(tile))));
    let top = scores.iter().map(|it| it.1).fold(f64::NEG_INFINITY, f64::max);
    let least = top - slack * top.abs() - TIE;
    scores.into_iter().filter(|it| it.1 >= least).map(|it| it.0).collect()
}
