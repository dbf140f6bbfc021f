//! Where units try to go this round. The rules and the players' forecasts share it.

use std::collections::{BTreeMap, BTreeSet};

use super::board::TileOrder;
use super::{Board, Engine, Order, Sea};
use crate::world::Id;
use crate::{Seat, Tile};

/// The tile at which each of `seat`'s units aims.
pub(super) fn aims(sea: &Sea, board: Board, seat: Seat, ties: TileOrder) -> BTreeMap<Id, Tile> {
    let mut aims = BTreeMap::new();
    let mut travellers = Vec::new();
    for (unit, &Engine { speed }) in sea.with().filter(|(unit, _)| unit.owner == Some(seat)) {
        match unit.components.order.unwrap_or_default() {
            Order::Go { to, .. } if unit.at.distance(to) <= speed.into() => {
                aims.insert(unit.id(), to);
            }
            Order::Go { to, .. } => travellers.push((unit, speed, to, 0)),
            Order::Chase { target } => {
                let range = unit.components.weapon.map_or(0, |weapon| weapon.range);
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
