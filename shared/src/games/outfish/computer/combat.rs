//! Work for attack boats.

use super::survey::{FULL_STRENGTH, Stance, Survey};
use crate::Tile;
use crate::games::outfish::{Action, Cells, Kind, Order, Orders, Resource, Transfer, Unit, Ward};

/// Between the hub, the home fish and the home metal.
const HOME_STATION: Tile = Tile::new(6, 8);
/// On the central fish, and so inside the pen if there is one.
const CENTRAL_STATION: Tile = Tile::new(17, 7);
const ENEMY_HUB: Tile = Tile::new(32, 9);
/// An enemy this near the hub is in home waters.
const HOME_WATERS: u16 = 10;

pub(super) fn assign(survey: &Survey, orders: &mut Orders) {
    let mission = mission(survey);
    for boat in survey.boats(Kind::Attack) {
        let mut order = mission.clone();
        if survey.params.drilled {
            let is_home = survey.hub.area().distance(boat) <= HOME_WATERS / 2;
            if !is_home && boat.goods.fish > 0 && survey.peril(boat) > FULL_STRENGTH {
                order = Order::Goto(survey.place(HOME_STATION));
            }
            let action = top_up(survey, boat).or_else(|| take_cover(survey, boat));
            orders.actions.extend(action.map(|action| (boat.id, action)));
        }
        orders.standing.insert(boat.id, order);
    }
}

/// What the attack boats do together.
fn mission(survey: &Survey) -> Order {
    let from_hub = |raider: &&Unit| survey.hub.area().distance(**raider);
    let intruder = survey.raiders.iter().min_by_key(from_hub);
    let intruder = intruder.filter(|raider| from_hub(raider) <= HOME_WATERS);
    let guard = |cell| Order::Guard(Ward::Cell(cell));
    match (intruder, survey.stance) {
        (Some(raider), _) if survey.params.prudent => guard(raider.at),
        (_, Stance::Home) => guard(survey.place(HOME_STATION)),
        (_, Stance::Centre) => guard(survey.place(CENTRAL_STATION)),
        (_, Stance::Assault) => Order::AttackMove(survey.place(ENEMY_HUB)),
    }
}

/// A standing order refuels only an empty tank, which is apt to happen in the middle of a fight.
fn top_up(survey: &Survey, boat: Unit) -> Option<Action> {
    let class = survey.view.rules.units.attack;
    let range = class.weapon?.range.into();
    let is_engaged = survey.raiders.iter().any(|&raider| boat.area().distance(raider) <= range);
    if is_engaged || class.hold.room(boat.goods, Resource::Fish) == 0 {
        return None;
    }
    let mut depots = survey.boats(Kind::Cargo).chain([survey.hub]);
    let depot = depots.find(|depot| depot.goods.fish > 0 && depot.area().distance(boat) == 1)?;
    Some(Action::Take(Transfer { resource: Some(Resource::Fish), ..Transfer::all(depot.id) }))
}

/// A move to where it can fire over its own wall and get no answer. Its order would take it to the
/// nearest cell in range, which is as often the top of the wall.
fn take_cover(survey: &Survey, boat: Unit) -> Option<Action> {
    let speed = survey.view.rules.units.attack.speed;
    let near = |raider: &&Unit| boat.area().distance(**raider) <= 2 * u16::from(speed);
    let raiders = survey.raiders.iter().filter(near).copied();
    if boat.goods.fish == 0 || raiders.clone().next().is_none() || survey.cover(boat) == 0 {
        return None;
    }
    let situation = survey.view.situation();
    if raiders.clone().any(|raider| situation.can_hit(boat, raider)) {
        return None;
    }
    let is_loophole = |&at: &Tile| {
        raiders.clone().any(|raider| situation.can_hit(Unit { at, ..boat }, raider))
            && !raiders.clone().any(|raider| situation.can_hit(raider, Unit { at, ..boat }))
    };
    let loopholes: Cells = Cells::from(boat.at).within(speed).tiles().filter(is_loophole).collect();
    let steps = situation.route(boat, loopholes).filter(|steps| steps.len() <= speed.into())?;
    Some(Action::Move(steps))
}
