//! Standing orders: how one is given, and when it ends.

use crate::games::mothership::{Action, Components, Order, Orders, Sea, State};
use crate::world::Element;

pub(super) fn take_orders(state: &mut State, orders: &[Option<Orders>]) {
    // Units struck by a resignation were kept only for as long as orders could name them.
    state.sea.retain(|element| element.active);
    for (side, orders) in state.sides.iter_mut().zip(orders) {
        let Some(orders) = orders.as_ref().filter(|_| side.player.afloat) else { continue };
        state.sea.issue(orders);
        if let Some(queue) = &orders.queue {
            side.queue.clone_from(queue);
        }
    }
}

/// Whether `unit` has damage that it could repair where it stands.
pub(super) fn can_repair(sea: &Sea, unit: &Element<Components>) -> bool {
    unit.components.flagship.is_none()
        && unit.components.health.is_some_and(|health| health.hp < health.max)
        && sea.resource_at(unit.at).is_some_and(|resource| resource.owner == unit.owner)
}

pub(super) fn end_finished_orders(sea: &mut Sea) {
    let is_finished = |&(unit, &order): &(&Element<Components>, &Order)| match order {
        Order::Go { to, action } if unit.at == to => match action {
            Action::Capture => !sea.can_capture(unit, to),
            Action::Wait => !can_repair(sea, unit),
            Action::Attack { .. } => true,
        },
        _ => false,
    };
    for unit in Vec::from_iter(sea.with().filter(is_finished).map(|(unit, _)| unit.id())) {
        sea.set(unit, Order::Hold);
    }
}

/// A target is lost when it is gone, or hidden from the owner of the unit that named it.
pub(super) fn forget_lost_targets(state: &mut State) {
    for seat in state.afloat() {
        let (sea, sight) = (&state.sea, state.sight(Some(seat)));
        let is_lost = |target| sea.unit(target).is_none_or(|target| !sight.covers(target.at));
        let affected: Vec<_> = (sea.with::<Order>())
            .filter(|(unit, order)| unit.owner == Some(seat) && order.target().is_some_and(is_lost))
            .map(|(unit, order)| (unit.id(), order.without_target()))
            .collect();
        affected.into_iter().for_each(|(unit, order)| state.sea.set(unit, order));
    }
}
