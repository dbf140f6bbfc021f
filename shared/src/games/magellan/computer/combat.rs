//! Which weapon to hold, and where to point it.

use crate::games::magellan::pilot::aim;
use crate::games::magellan::{Agent, Orders, Point, Rules, Weapon};

/// Each refinement cuts the error to the ratio of an agent's speed to a shot's.
const REFINEMENTS: usize = 4;

/// Arms `own`, and attacks `spot` if there is one. Within its reach the blade earns far faster than
/// the cannon, for those who `uses_blade`.
pub(super) fn fight(
    orders: &mut Orders,
    own: &Agent,
    spot: Option<Point>,
    uses_blade: bool,
    rules: &Rules,
) {
    // A change of weapon costs a tick, so the blade is drawn later than it is put away.
    let slack = if own.weapon == Weapon::Blade { rules.agent_size / 2.0 } else { 0.0 };
    let is_close = |spot| own.position.distance(spot) <= rules.blade_length + slack;
    let weapon =
        if uses_blade && spot.is_some_and(is_close) { Weapon::Blade } else { Weapon::Cannon };
    if own.weapon != weapon {
        orders.switch = Some(weapon);
    } else if let Some(spot) = spot {
        aim(orders, own, spot, rules);
    }
}

/// Where a shot fired now from `gun` would meet `enemy`, if it holds its course.
pub(super) fn lead(gun: Point, enemy: &Agent, rules: &Rules) -> Point {
    let goal = enemy.destination.unwrap_or(enemy.position);
    (0..REFINEMENTS).fold(enemy.position, |spot, _| {
        enemy.position.toward(goal, gun.distance(spot) / rules.shot_speed * rules.agent_speed)
    })
}
