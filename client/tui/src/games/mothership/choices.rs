//! The orders that a unit could be given for a tile, and their names.

use std::cmp::Reverse;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Action, Kind, Order, Orders, Site, Unit, View};
use ironwake_shared::world::Id;

use super::log::title;

/// What pointing `unit` at `tile` most likely means. Pointing at a friend who stays means no order.
pub(super) fn obvious(view: &View, draft: &Orders, unit: Unit, tile: Tile) -> Option<Order> {
    let go = |action| Some(Order::Go { to: tile, action });
    match view.unit_at(tile) {
        Some(other) if other.owner != unit.owner => Some(Order::Chase { target: other.id }),
        Some(other) if other.id != unit.id && !is_leaving(view, draft, other) => None,
        _ if can_capture(view, unit, tile) => go(Action::Capture),
        _ if can_repair(view, unit, tile) => go(Action::Wait),
        _ if tile == unit.at => None,
        _ => go(Action::Attack { target: None }),
    }
}

fn is_leaving(view: &View, draft: &Orders, unit: Unit) -> bool {
    view.plan(draft).get(&unit.id).is_some_and(|route| route.len() > 1)
}

/// Every order that has to do with `tile` and names no other, the likeliest first.
pub(super) fn all(view: &View, draft: &Orders, unit: Unit, tile: Tile) -> Vec<Order> {
    let go = |action| Order::Go { to: tile, action };
    let first = obvious(view, draft, unit, tile);
    let others = [
        can_capture(view, unit, tile).then(|| go(Action::Capture)),
        (tile != unit.at).then(|| go(Action::Attack { target: None })),
        (tile == unit.at).then_some(Order::Hold),
        Some(go(Action::Wait)),
        (tile != unit.at).then_some(Order::Hold),
    ];
    first.into_iter().chain(others.into_iter().flatten().filter(|&o| Some(o) != first)).collect()
}

/// The enemies in sight, the nearest to `tile` first.
pub(super) fn enemies(view: &View, tile: Tile) -> Vec<Unit> {
    let mut enemies: Vec<_> = view.units().filter(|unit| Some(unit.owner) != view.seat).collect();
    enemies.sort_by_key(|enemy| enemy.at.distance(tile));
    enemies
}

/// The enemies in sight: first those that `unit` can strike this round, by the harm that it does
/// them, and then the rest by distance.
pub(super) fn targets(view: &View, unit: Unit) -> Vec<Unit> {
    let mut enemies = enemies(view, unit.at);
    let harm = |enemy: Unit| view.can_strike(unit, enemy.at).then(|| view.damage(unit, enemy));
    enemies.sort_by_key(|&enemy| Reverse(harm(enemy)));
    enemies
}

/// The free places at which `unit` could repair, the nearest first.
pub(super) fn harbours(view: &View, unit: Unit) -> Vec<Tile> {
    let is_free = |tile| view.unit_at(tile).is_none_or(|other| other.id == unit.id);
    let beside = view.mothership(unit.owner).into_iter().flat_map(|it| view.board.within(it.at, 1));
    let is_water =
        |tile: &Tile| view.resource_at(*tile).is_none() && !view.terrain.reefs.contains(tile);
    let mut harbours =
        Vec::from_iter(view.resources().map(|it| it.at).chain(beside.filter(is_water)));
    harbours.retain(|&tile| can_repair(view, unit, tile) && is_free(tile));
    harbours.sort_by_key(|tile| tile.distance(unit.at));
    harbours
}

/// Whether a friend of `unit` is on its way to capture `to`.
pub(super) fn is_claimed(view: &View, draft: &Orders, unit: Unit, to: Tile) -> bool {
    let capture = Order::Go { to, action: Action::Capture };
    view.own_units().any(|other| other.id != unit.id && view.order(draft, other.id) == capture)
}

/// The resources that `unit` could take: the nearest first, but last those a friend is bound for.
pub(super) fn prizes(view: &View, draft: &Orders, unit: Unit) -> Vec<Tile> {
    let mut prizes: Vec<_> = view.resources().map(|resource| resource.at).collect();
    // Enter on another unit would pick it or chase it.
    let is_free = |tile| view.unit_at(tile).is_none_or(|other| other.id == unit.id);
    prizes.retain(|&tile| {
        can_capture(view, unit, tile) && is_free(tile) && view.exposure(tile, 0) == 0
    });
    prizes.sort_by_key(|&tile| (is_claimed(view, draft, unit, tile), tile.distance(unit.at)));
    prizes
}

/// Whether `unit` is waiting to be told something. A Mothership is meant to sit still, once it has
/// a Shipyard to build other ships, and is out of its way and the storm's.
pub(super) fn is_idle(view: &View, draft: &Orders, unit: Unit) -> bool {
    let has_yard = || view.resources().any(|r| r.site == Site::Shipyard && r.owner == view.seat);
    let is_needed = (!has_yard() && view.lesson.is_none())
        || blocks_shipyard(view, unit)
        || view.exposure(unit.at, 1) > 0;
    view.order(draft, unit.id) == Order::Hold
        && draft.units.iter().all(|given| given.unit != unit.id)
        && (is_needed || !view.rules.units[unit.kind].flagship)
}

/// Whether `unit` stands where one of its owner's Shipyards would launch.
pub(super) fn blocks_shipyard(view: &View, unit: Unit) -> bool {
    view.resource_at(unit.at).is_some_and(|r| r.site == Site::Shipyard && r.owner == view.seat)
}

/// The kind that `kind` hits hardest, in the triangle.
pub(super) fn prey(view: &View, kind: Kind) -> Option<Kind> {
    let damage = |target: &Kind| view.rules.damage(kind, *target);
    let prey = Kind::ALL.into_iter().max_by_key(damage);
    prey.filter(|prey| kind != Kind::Mothership && damage(prey) > damage(&kind))
}

/// An order in full, such as `Capture the Island at B7`.
pub(super) fn describe(view: &View, unit: Unit, order: Order) -> String {
    let enemy = |id: Id| view.unit(id).map_or_else(|| "an enemy".to_owned(), title);
    let Order::Go { to, action } = order else {
        let chase = |target| format!("Chase {}", enemy(target));
        return order.target().map_or_else(|| "Hold and fire".to_owned(), chase);
    };
    let go = if to == unit.at { "Stay".to_owned() } else { format!("Go to {to}") };
    match (action, view.resource_at(to)) {
        (Action::Capture, Some(resource)) => {
            format!("Capture the {} at {to}", resource.site.name())
        }
        (Action::Wait, _) if can_repair(view, unit, to) => format!("Repair at {to}"),
        (Action::Wait, _) => format!("{go} and wait"),
        (Action::Attack { target: Some(target) }, _) => format!("{go}, attack {}", enemy(target)),
        (Action::Attack { target: None } | Action::Capture, _) => format!("{go} and attack"),
    }
}

/// An order in at most 11 columns, such as `Capture B7`.
pub(super) fn summarise(view: &View, unit: Unit, order: Order) -> String {
    let target = order.target().and_then(|target| view.unit(target));
    match (order, target) {
        (Order::Go { to, action }, _) => match (action, target) {
            (Action::Capture, _) => format!("Capture {to}"),
            (Action::Wait, _) if can_repair(view, unit, to) => format!("Repair {to}"),
            (Action::Wait, _) => format!("Wait {to}"),
            (Action::Attack { .. }, Some(target)) => format!("{to} hit {}", target.at),
            (Action::Attack { .. }, None) => format!("Go {to}"),
        },
        (_, Some(target)) => format!("Chase {}", target.at),
        (_, None) => "Hold".to_owned(),
    }
}

fn can_capture(view: &View, unit: Unit, tile: Tile) -> bool {
    view.rules.units[unit.kind].captures
        && view.resource_at(tile).is_some_and(|resource| resource.owner != Some(unit.owner))
}

fn can_repair(view: &View, unit: Unit, tile: Tile) -> bool {
    let class = view.rules.units[unit.kind];
    !class.flagship && unit.hp < class.hp && view.is_dock(unit.owner, tile)
}
