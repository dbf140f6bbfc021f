//! The player's orders that the view does not show yet.

use std::mem;

use ironwake_shared::games::outfish::{Action, Event, Kind, Order, Orders, Unit, View};
use ironwake_shared::world::Id;

#[derive(Default)]
pub(super) struct Draft {
    /// What has been sent for the open round.
    sent: Orders,
    /// What has been ordered since.
    unsent: Orders,
}

impl Draft {
    pub(super) fn after(sent: Orders) -> Self {
        Self { sent, unsent: Orders::default() }
    }

    /// The standing order that `unit` was last given.
    pub(super) fn order<'a>(&'a self, view: &'a View, unit: Id) -> &'a Order {
        self.unsent.standing.get(&unit).unwrap_or_else(|| view.order(&self.sent, unit))
    }

    pub(super) fn queue<'a>(&'a self, view: &'a View) -> &'a [Kind] {
        match view.side.map(|side| self.order(view, side.hub())) {
            Some(Order::Queue(kinds)) => kinds,
            _ => &[],
        }
    }

    /// Whether `unit` has a new standing order that the view does not show yet.
    pub(super) fn has_order(&self, unit: Id) -> bool {
        self.unsent.standing.contains_key(&unit) || self.sent.standing.contains_key(&unit)
    }

    pub(super) fn has_action(&self, unit: Id) -> bool {
        self.unsent.actions.contains_key(&unit) || self.sent.actions.contains_key(&unit)
    }

    /// Whether `unit` is the viewer's and wants an order. A hub does once it can afford a boat.
    pub(super) fn is_idle(&self, view: &View, unit: Unit) -> bool {
        let can_launch = || {
            view.boats(unit.side).count() < view.rules.fleet_cap.into()
                && Kind::BOATS.iter().any(|&kind| view.rules.units[kind].cost <= unit.goods.metal)
        };
        Some(unit.side) == view.side
            && !self.has_action(unit.id)
            && match *self.order(view, unit.id) {
                _ if !unit.is_boat() => self.queue(view).is_empty() && can_launch(),
                ref order => *order == Order::Idle,
            }
    }

    pub(super) fn give(&mut self, unit: Id, order: Order) {
        self.unsent.standing.insert(unit, order);
    }

    pub(super) fn act(&mut self, unit: Id, action: Action) {
        self.unsent.actions.insert(unit, action);
    }

    /// The unsent orders, less what was meant for boats that have sunk since.
    pub(super) fn take_orders(&mut self, view: &View) -> Option<Orders> {
        self.sent = mem::take(&mut self.unsent);
        self.sent.standing.retain(|&id, _| view.unit(id).is_some());
        self.sent.actions.retain(|&id, _| view.unit(id).is_some());
        (!self.sent.is_empty()).then(|| self.sent.clone())
    }

    /// Puts `late` back among the unsent orders, of which anything newer stands.
    pub(super) fn restore_orders(&mut self, late: Orders) {
        let newer = mem::replace(&mut self.unsent, late);
        self.unsent.standing.extend(newer.standing);
        self.unsent.actions.extend(newer.actions);
    }

    pub(super) fn next_round(&mut self, view: &View, events: &[Event]) {
        self.sent = Orders::default();
        // A queue that was edited while the round closed still lists the boat that it launched.
        for event in events {
            if let Event::Launched(boat) = event
                && Some(boat.side) == view.side
                && let Some(Order::Queue(kinds)) = self.unsent.standing.get_mut(&boat.side.hub())
                && kinds.first() == Some(&boat.kind)
            {
                kinds.remove(0);
            }
        }
    }
}
