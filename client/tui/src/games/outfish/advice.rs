//! The advice on offer, so that Enter alone plays a fair match.

use std::collections::BTreeSet;

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{Action, Order, Orders, Unit, View, Ward, advice};
use ironwake_shared::world::Id;

use super::draft::Draft;
use super::{Scene, is_playing, log};

#[derive(Default)]
pub(super) struct Advice {
    /// What has not been taken or overruled in this round.
    orders: Orders,
    /// The units whose orders the player chose. They are advised again only when those run out.
    overruled: BTreeSet<Id>,
}

impl Advice {
    pub(super) fn update(&mut self, scene: &Scene, draft: &Draft) {
        let view = scene.view;
        let is_wanted = is_playing(scene) && scene.theme.hints;
        self.orders = if is_wanted { advice(view) } else { Orders::default() };
        let situation = view.situation();
        for unit in view.own_units() {
            let is_at_work = !draft.is_idle(view, unit)
                && situation.obstacle(unit, draft.order(view, unit.id)).is_none();
            if draft.has_order(unit.id) || (is_at_work && self.overruled.contains(&unit.id)) {
                self.remove(unit.id);
            }
        }
    }

    pub(super) fn covers(&self, unit: Id) -> bool {
        self.orders.standing.contains_key(&unit) || self.orders.actions.contains_key(&unit)
    }

    /// The cell that the advice for `unit` is about.
    pub(super) fn cell(&self, unit: Unit) -> Tile {
        match self.order(unit.id) {
            Some(
                &(Order::Harvest { near: cell, .. }
                | Order::Ferry { post: cell, .. }
                | Order::Guard(Ward::Cell(cell))
                | Order::AttackMove(cell)
                | Order::WallLine { from: cell, .. }),
            ) => cell,
            _ => unit.at,
        }
    }

    pub(super) fn order(&self, unit: Id) -> Option<&Order> {
        self.orders.standing.get(&unit)
    }

    pub(super) fn words(&self, view: &View, unit: Id) -> String {
        let trade = match self.orders.actions.get(&unit) {
            Some(&Action::Trade(metal)) => {
                Some(format!("trade {} fish for {metal} metal", metal * view.rules.trade_price))
            }
            _ => None,
        };
        let order = self.order(unit).map(|order| log::order(view, order));
        Vec::from_iter(trade.into_iter().chain(order)).join(", ")
    }

    pub(super) fn follow(&mut self, unit: Id, draft: &mut Draft) {
        self.overruled.remove(&unit);
        let (order, action) = self.remove(unit);
        order.into_iter().for_each(|order| draft.give(unit, order));
        action.into_iter().for_each(|action| draft.act(unit, action));
    }

    pub(super) fn overrule(&mut self, unit: Id) {
        self.overruled.insert(unit);
        self.remove(unit);
    }

    fn remove(&mut self, unit: Id) -> (Option<Order>, Option<Action>) {
        (self.orders.standing.remove(&unit), self.orders.actions.remove(&unit))
    }
}
