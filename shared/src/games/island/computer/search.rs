//! The search for the region that can be kept longest. Its work is a fixed count of steps.

use std::cmp::Reverse;

use super::outlook::{Outlook, TURN};
use super::region::Region;
use crate::Dice;

/// How many of the best patches the first search reshapes.
const STARTS: usize = 24;
/// The changes that the first search tries on each.
const FIRST_STEPS: i64 = 600;
/// The changes that are tried on the plan in each later turn.
const REVISION_STEPS: i64 = 200;
/// The loss in the estimate that halves a first step's chance of being taken. It falls to nothing.
const HEAT: i64 = TURN / 5;

/// A patch of `cells` round each dry cell, the most promising first.
pub(super) fn patches(outlook: &Outlook, cells: usize) -> impl Iterator<Item = Region> + use<> {
    let dry = outlook.dry;
    let mut patches: Vec<_> = dry.tiles().map(|centre| dry.nearest(centre, cells)).collect();
    patches.sort_by_cached_key(|&patch| Reverse(outlook.estimate(patch)));
    patches.into_iter()
}

/// The best region that can be found on the whole island.
pub(super) fn best(outlook: &Outlook, dice: &mut Dice) -> Option<Region> {
    (patches(outlook, outlook.rules.needed.into()).take(STARTS))
        .map(|patch| reshape(outlook, patch, FIRST_STEPS, dice))
        .max_by_key(|&region| outlook.play_out(region))
}

/// `kept`, or something near it that scores more.
pub(super) fn revise(outlook: &Outlook, kept: Region, dice: &mut Dice) -> Region {
    let reshaped = reshape(outlook, kept, REVISION_STEPS, dice);
    let is_better = reshaped != kept && outlook.play_out(reshaped) > outlook.play_out(kept);
    if is_better { reshaped } else { kept }
}

/// Simulated annealing, in whole numbers so that every platform plays alike.
fn reshape(outlook: &Outlook, start: Region, steps: i64, dice: &mut Dice) -> Region {
    let mut current = (start, outlook.estimate(start));
    let mut best = current;
    for steps_left in (0..steps).rev() {
        if best.1 == outlook.best_possible() {
            break;
        }
        let Some(region) = nudge(outlook, current.0, dice) else { continue };
        let estimate = outlook.estimate(region);
        let heads_in_a_row = i64::from((dice.below(1 << 16) as u16).trailing_zeros());
        if estimate >= current.1 - heads_in_a_row * HEAT * steps_left / steps {
            current = (region, estimate);
        }
        if estimate > best.1 {
            best = (region, estimate);
        }
    }
    best.0
}

/// `region` with a cell more or a cell less. If it has none to spare, one is moved instead.
fn nudge(outlook: &Outlook, region: Region, dice: &mut Dice) -> Option<Region> {
    let grow = |dice: &mut Dice| (region.surroundings() & outlook.dry).pick(dice);
    if dice.below(3) == 0 {
        return Some(region.toggled(grow(dice)?));
    }
    let shrunk = region.toggled(region.rim().pick(dice)?);
    if shrunk.len() >= outlook.rules.needed.into() {
        return Some(shrunk);
    }
    Some(shrunk.toggled(grow(dice)?))
}
