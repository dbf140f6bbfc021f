//! How `hard` places its fleet.
//!
//! A fleet placed at random is densest in the middle, where good players look first. This one
//! covers all cells about equally often, so that an opponent who knows it has no best place to look.

use super::cache::Cache;
use super::odds::Field;
use crate::Dice;
use crate::games::battleship::{Fleet, Placement, Rules, Ship};

/// Rounds of rescaling, after which a ship covers all cells about equally often.
const LEVELLINGS: usize = 20;
/// Fleets to draw before settling for a random one.
const ATTEMPTS: usize = 500;

/// A ship's placements, with the running total of their weights.
static HIDEOUTS: Cache<Vec<(Placement, f64)>> = Cache::new(hideouts);

pub(super) fn fleet(rules: Rules, dice: &mut Dice) -> Fleet {
    Fleet::drawn(rules, ATTEMPTS, |ship| draw(HIDEOUTS.get(ship, rules.size()), dice))
        .unwrap_or_else(|| Fleet::random(rules, dice))
}

fn draw(hideouts: &[(Placement, f64)], dice: &mut Dice) -> Placement {
    let (_, total) = hideouts[hideouts.len() - 1];
    let throw = dice.fraction() * total;
    hideouts[hideouts.partition_point(|&(_, so_far)| so_far < throw)].0
}

fn hideouts(ship: Ship, size: u8) -> Vec<(Placement, f64)> {
    let mut hulls: Vec<_> = Placement::all(ship, size).map(|way| (way.cells(ship), 1.0)).collect();
    for _ in 0..LEVELLINGS {
        let mut cover = Field::ZERO;
        hulls.iter().for_each(|&(hull, weight)| cover.add(hull, weight));
        hulls.iter_mut().for_each(|(hull, weight)| *weight /= cover.sum(*hull));
    }
    let totals = hulls.iter().scan(0.0, |total, (_, weight)| {
        *total += weight;
        Some(*total)
    });
    Placement::all(ship, size).zip(totals).collect()
}
