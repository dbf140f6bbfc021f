//! Where units try to go and whom they fire at, for the rules, the forecasts and the computer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::board::TileOrder;
use super::field::Field;
use super::{Class, Order, Sea, Unit};
use crate::world::Id;
use crate::{Seat, Tile};

/// The tile at which each of `seat`'s units aims, and the steps to it.
pub(super) fn aims(sea: &Sea, field: &Field, seat: Seat) -> BTreeMap<Id, (Tile, u16)> {
    let mut aims = BTreeMap::new();
    let mut travellers = Vec::new();
    for unit in sea.units().filter(|unit| unit.owner == seat) {
        let Class { speed, range, .. } = field.rules.units[unit.kind];
        let within_speed = |to| {
            let steps = || field.pathfinder(unit.kind).steps(unit.at, to);
            (unit.at.distance(to) <= speed.into()).then(steps)?.filter(|&it| it <= speed.into())
        };
        match sea.get(unit.id).and_then(|it| it.components.order).unwrap_or_default() {
            Order::Go { to, .. } => match within_speed(to) {
                Some(steps) => _ = aims.insert(unit.id, (to, steps)),
                None => travellers.push((unit, speed, to, 0)),
            },
            Order::Chase { target } => {
                let goal = sea.unit(target).map_or(unit.at, |target| target.at);
                travellers.push((unit, speed, goal, range));
            }
            Order::Hold => _ = aims.insert(unit.id, (unit.at, 0)),
        }
    }

    let (occupied, ties) = (sea.units().map(|unit| unit.at), field.ties(seat));
    let mut taken: BTreeSet<_> = occupied.chain(aims.values().map(|&(aim, _)| aim)).collect();
    for (unit, speed, goal, near_enough) in travellers {
        let pathfinder = field.pathfinder(unit.kind);
        let gaps = pathfinder.approach(goal, near_enough);
        let aim = (pathfinder.reach(unit.at, speed).into_iter())
            .filter(|(tile, _)| *tile == unit.at || !taken.contains(tile))
            .min_by_key(|&(tile, steps)| {
                (gaps.of(tile).unwrap_or(u16::MAX), steps, ties.rank(tile))
            })
            .unwrap_or((unit.at, 0));
        taken.insert(aim.0);
        aims.insert(unit.id, aim);
    }
    aims
}

/// A key by which the enemy that is fired at sorts first, given the `damage` that it would take.
pub(super) fn priority(
    named: Option<Id>,
    enemy: Unit,
    damage: u8,
    ties: TileOrder,
) -> impl Ord + use<> {
    (named != Some(enemy.id), Reverse(damage), enemy.hp, ties.rank(enemy.at))
}
