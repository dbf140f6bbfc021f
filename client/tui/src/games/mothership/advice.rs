//! Sensible orders that take one key, and what a player may have overlooked.

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Action, Kind, Order, Orders, Unit, View};

use super::choices;

/// A reasonable order for `unit`, judged from the view alone and one unit at a time.
pub(super) fn suggest(view: &View, draft: &Orders, unit: Unit) -> Option<Order> {
    let class = view.rules.units[unit.kind];
    let go = |action| move |&to: &Tile| Order::Go { to, action };
    let prizes = choices::prizes(view, draft, unit);
    let prize = prizes.first().filter(|&&to| !choices::is_claimed(view, draft, unit, to));
    if class.flagship {
        // It is too slow for a journey, and too precious for a fight.
        return prize.filter(|to| to.distance(unit.at) <= 3).map(go(Action::Capture));
    }
    let harbours = choices::harbours(view, unit);
    let repair = harbours.first().filter(|_| unit.hp <= class.hp / 3).map(go(Action::Wait));
    let target = choices::targets(view, unit).into_iter().next();
    let chase = |enemy: Unit| Order::Chase { target: enemy.id };
    let at_hand = target.filter(|&enemy| choices::can_strike(view, unit, enemy));
    repair.or(at_hand.map(chase)).or(prize.map(go(Action::Capture))).or(target.map(chase))
}

/// What ending the round with `draft` leaves unused, such as `2 idle units, 9 credits unspent`.
pub(super) fn oversights(view: &View, draft: &Orders) -> Option<String> {
    let seat = view.seat?;
    let is_wasted = |&unit: &Unit| {
        let mut in_range = view.range(unit, unit.at).filter_map(|tile| view.unit_at(tile));
        choices::is_idle(view, draft, unit) && in_range.all(|other| other.owner == seat)
    };
    let idle = match view.own_units().filter(is_wasted).count() {
        0 => None,
        1 => Some("1 idle unit".to_owned()),
        units => Some(format!("{units} idle units")),
    };
    let (queue, cost) = (draft.queue(view), |kind: Kind| view.rules.units[kind].cost);
    let spare = (queue.iter())
        .fold(view.player(seat)?.credits, |left, build| left.saturating_sub(cost(build.kind)));
    let can_build = view.fleet_size(seat) + queue.len() < view.fleet_cap(seat)
        && (view.builders().filter(|&(id, ..)| queue.iter().all(|build| build.builder != id)))
            .any(|(.., means)| view.rules.built_by(means).any(|kind| cost(kind) <= spare));
    let unspent = can_build.then(|| format!("{spare} credits unspent"));
    idle.into_iter().chain(unspent).reduce(|idle, unspent| format!("{idle}, {unspent}"))
}
