//! What stays the same all through a match, for the rules and for whoever looks ahead.

use super::board::TileOrder;
use super::terrain::Pathfinder;
use super::{Action, Board, Components, Kind, Order, Orders, Rules, Sea, Terrain, Unit, UnitOrder};
use crate::world::Element;
use crate::{Seat, Tile};

/// The board, its terrain, the rules and the starts.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) board: Board,
    pub(super) terrain: &'a Terrain,
    pub(super) rules: &'a Rules,
    pub(super) starts: Vec<Tile>,
}

impl<'a> Field<'a> {
    pub(super) fn pathfinder(&self, kind: Kind) -> Pathfinder<'a> {
        Pathfinder::new(self.board, self.terrain, kind)
    }

    pub(super) fn ties(&self, seat: Seat) -> TileOrder {
        self.board.tile_order(
            self.starts.get(seat.index()).copied().unwrap_or_default(),
            self.rules.radial_ties,
        )
    }

    pub(super) fn path(&self, unit: Unit, to: Tile) -> Vec<Tile> {
        self.pathfinder(unit.kind).path(unit.at, to, self.ties(unit.owner))
    }

    /// Makes the new unit orders the standing ones.
    pub(super) fn issue(&self, sea: &mut Sea, orders: &Orders) {
        for &UnitOrder { unit, order } in &orders.units {
            sea.set(unit, self.feasible(sea, sea.unit(unit), order));
        }
    }

    /// What is left of `order` if its target has resigned since, or its tile cannot be entered.
    pub(super) fn feasible(&self, sea: &Sea, unit: Option<Unit>, order: Order) -> Order {
        let is_gone = order.target().is_some_and(|target| sea.unit(target).is_none());
        match (if is_gone { order.without_target() } else { order }, unit) {
            (Order::Go { to: wanted, action }, Some(unit)) => {
                let to = self.pathfinder(unit.kind).landing(unit.at, wanted, self.ties(unit.owner));
                let is_void = to != wanted && action == Action::Capture;
                Order::Go {
                    to,
                    action: if is_void { Action::Attack { target: None } } else { action },
                }
            }
            (order, _) => order,
        }
    }

    /// Whether `unit` has damage that it could repair where it stands.
    pub(super) fn can_repair(&self, sea: &Sea, unit: &Element<Components>) -> bool {
        unit.components.flagship.is_none()
            && unit.components.health.is_some_and(|health| health.hp < health.max)
            && unit.owner.is_some_and(|owner| sea.is_dock(self.rules, owner, unit.at))
    }
}
