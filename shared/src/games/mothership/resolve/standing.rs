//! Standing orders: how one is given, and when it ends.

use crate::games::mothership::{Action, Components, Order, Orders, State};
use crate::world::Element;

pub(super) fn take_orders(state: &mut State, orders: &[Option<Orders>]) {
    // Units struck by a resignation were kept only for as long as orders could name them.
    state.sea.retain(|element| element.active);
    for (seat, orders) in state.seats().zip(orders) {
        let Some(orders) = orders.as_ref().filter(|_| state.is_afloat(seat)) else { continue };
        let (field, sea) = state.field_and_sea();
        field.issue(sea, orders);
        if let Some(queue) = &orders.queue {
            state.sides[seat.index()].queue.clone_from(queue);
        }
    }
}

pub(super) fn end_finished_orders(state: &mut State) {
    let (field, sea) = state.field_and_sea();
    let is_finished = |&(unit, &order): &(&Element<Components>, &Order)| match order {
        Order::Go { to, action } if unit.at == to => match action {
            Action::Capture => !sea.can_capture(unit, to),
            Action::Wait => !field.can_repair(sea, unit),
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
