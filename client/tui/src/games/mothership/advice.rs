//! Sensible orders that take one key, and what a player may have overlooked.

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Action, Order, Orders, Unit, View};

use super::choices;

/// A reasonable order for `unit`, judged from the view alone and one unit at a time.
pub(super) fn suggest(view: &View, draft: &Orders, unit: Unit) -> Option<Order> {
    let class = view.rules.units[unit.kind];
    let go = |action| move |&to: &Tile| Order::Go { to, action };
    let prizes = choices::prizes(view, draft, unit);
    let prize = prizes.first().filter(|&&to| !choices::is_claimed(view, draft, unit, to));
    if view.exposure(unit.at, 1) > 0 {
        let mut way = view.path(unit, view.board.centre());
        way.truncate(usize::from(class.speed) + 1);
        return way.last().map(go(Action::Attack { target: None }));
    } else if class.flagship {
        // It is too slow for a journey, and too precious for a fight.
        return prize.filter(|to| to.distance(unit.at) <= 3).map(go(Action::Capture));
    }
    let harbours = choices::harbours(view, unit);
    let repair = harbours.first().filter(|_| unit.hp <= class.hp / 3).map(go(Action::Wait));
    let target = choices::targets(view, unit).into_iter().next();
    let chase = |enemy: Unit| Order::Chase { target: enemy.id };
    let at_hand = target.filter(|&enemy| view.can_strike(unit, enemy.at));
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
    let queue = draft.queue(view);
    let prices =
        queue.iter().enumerate().filter_map(|(earlier, it)| view.price(seat, it.kind, earlier));
    let spare = prices.fold(view.player(seat)?.credits, u32::saturating_sub);
    let is_affordable = |kind| view.price(seat, kind, queue.len()).is_some_and(|it| it <= spare);
    let can_build =
        (view.builders().filter(|&(id, ..)| queue.iter().all(|build| build.builder != id)))
            .any(|(.., means)| view.rules.built_by(means).any(is_affordable));
    let unspent = can_build.then(|| format!("{spare} credits unspent"));
    idle.into_iter().chain(unspent).reduce(|idle, unspent| format!("{idle}, {unspent}"))
}
