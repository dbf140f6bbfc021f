//! Where units try to go and whom they fire at, for the rules, the forecasts and the computer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::board::TileOrder;
use super::{Board, Class, Kind, Order, Rules, Sea, Unit};
use crate::world::Id;
use crate::{Seat, Tile};

type Aims = BTreeMap<Id, Tile>;

/// The tile at which each of `seat`'s units aims.
pub(super) fn aims(sea: &Sea, rules: &Rules, board: Board, seat: Seat, ties: TileOrder) -> Aims {
    let mut aims = BTreeMap::new();
    let mut travellers = Vec::new();
    for (unit, &kind) in sea.with::<Kind>().filter(|(unit, _)| unit.owner == Some(seat)) {
        let Class { speed, range, .. } = rules.units[kind];
        match unit.components.order.unwrap_or_default() {
            Order::Go { to, .. } if unit.at.distance(to) <= speed.into() => {
                aims.insert(unit.id(), to);
            }
            Order::Go { to, .. } => travellers.push((unit, speed, to, 0)),
            Order::Chase { target } => {
                let goal = sea.unit(target).map_or(unit.at, |target| target.at);
                travellers.push((unit, speed, goal, range));
            }
            Order::Hold => {
                aims.insert(unit.id(), unit.at);
            }
        }
    }

    let occupied = sea.units().map(|unit| unit.at);
    let mut taken: BTreeSet<_> = occupied.chain(aims.values().copied()).collect();
    for (unit, speed, goal, near_enough) in travellers {
        let gap = |tile: Tile| tile.distance(goal).saturating_sub(near_enough.into());
        let aim = (board.within(unit.at, speed))
            .filter(|tile| *tile == unit.at || !taken.contains(tile))
            .min_by_key(|&tile| (gap(tile), tile.distance(unit.at), ties.rank(tile)))
            .unwrap_or(unit.at);
        taken.insert(aim);
        aims.insert(unit.id(), aim);
    }
    aims
}

/// A key by which the enemy that `class` fires at sorts first, if its order `named` one or not.
pub(super) fn priority(
    class: &Class,
    named: Option<Id>,
    enemy: Unit,
    ties: TileOrder,
) -> impl Ord + use<> {
    (named != Some(enemy.id), Reverse(class.damage[enemy.kind]), enemy.hp, ties.rank(enemy.at))
}
