//! How `hard` places its fleet.
//!
//! A fleet placed at random is densest in the middle, where good players look first. This one
//! leans towards the rim, but not so far that an opponent who knows it gains much.

use std::sync::LazyLock;

use super::odds::Field;
use crate::Dice;
use crate::games::battleship::{Fleet, Placement, Rules, Ship};

/// Rounds of rescaling, after which a ship covers all cells about equally often.
const LEVELLINGS: usize = 20;
/// Fleets to draw before settling for a random one.
const ATTEMPTS: usize = 500;

/// For each ship, its placements with the running total of their weights.
static HIDEOUTS: LazyLock<[Vec<(Placement, f64)>; Ship::ALL.len()]> =
    LazyLock::new(|| Ship::ALL.map(hideouts));

pub(super) fn fleet(rules: Rules, dice: &mut Dice) -> Fleet {
    (0..ATTEMPTS)
        .find_map(|_| Fleet::checked(&Ship::ALL.map(|ship| draw(ship, dice)), rules).ok())
        .unwrap_or_else(|| Fleet::random(rules, dice))
}

fn draw(ship: Ship, dice: &mut Dice) -> Placement {
    let hideouts = &HIDEOUTS[ship.index()];
    let (_, total) = hideouts[hideouts.len() - 1];
    let throw = dice.fraction() * total;
    hideouts[hideouts.partition_point(|&(_, so_far)| so_far < throw)].0
}

fn hideouts(ship: Ship) -> Vec<(Placement, f64)> {
    let mut hulls: Vec<_> = ship.placements().map(|way| (way.cells(ship), 1.0)).collect();
    for _ in 0..LEVELLINGS {
        let mut cover = Field::ZERO;
        hulls.iter().for_each(|&(hull, weight)| cover.add(hull, weight));
        hulls.iter_mut().for_each(|(hull, weight)| *weight /= cover.sum(*hull));
    }
    // Squaring overshoots an even cover, towards the cells that are searched last.
    let totals = hulls.iter().scan(0.0, |total, (_, weight)| {
        *total += weight * weight;
        Some(*total)
    });
    ship.placements().zip(totals).collect()
}
