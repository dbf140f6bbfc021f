//! Advice for a person: the computer's plan, in orders that need changing only now and then.

use super::survey::Survey;
use super::{Params, build, combat, harvest, walls};
use crate::games::outfish::{Kind, Order, Orders, Resource, Unit, View, Ward};

/// How many boats are queued at a time.
const QUEUED: usize = 3;
/// How far a guard's post must have moved to be worth a new order.
const NEW_POST: u16 = 4;

/// The orders that are worth changing now, and any trade that the next boat needs.
pub fn advice(view: &View) -> Orders {
    let (params, mut orders) = (Params::advised(), Orders::default());
    let Some(survey) = Survey::new(view, &params) else { return orders };
    build::assign(&survey, &mut orders);
    harvest::assign(&survey, &mut orders);
    combat::assign(&survey, &mut orders);
    for boat in survey.boats(Kind::Constructor) {
        orders.standing.extend(walls::open_side(&survey).map(|order| (boat.id, order)));
    }
    let has_trade = !orders.actions.is_empty();
    if let Some(Order::Queue(kinds)) = orders.standing.get_mut(&survey.hub.id) {
        let is_urgent = build::lacking(&survey).next() != kinds.first().copied();
        kinds.extend(build::lacking(&survey).skip(1).take(if is_urgent { 0 } else { QUEUED - 1 }));
        kinds.truncate(payable(&survey, kinds).max(has_trade.into()));
    }
    orders.standing.retain(|&unit, order| !is_alike(view.standing(unit), order));
    orders
}

/// How many of `kinds` the metal in hand pays for, with what the excavators will dig.
fn payable(survey: &Survey, kinds: &[Kind]) -> usize {
    let mine = |boat: Unit| match *survey.view.standing(boat.id) {
        Order::Harvest { resource: Resource::Metal, near, .. } => {
            survey.stock(Resource::Metal, near)
        }
        Order::Idle => survey.stock(Resource::Metal, survey.place(harvest::HOME_MINE)),
        _ => 0,
    };
    let to_come = survey.boats(Kind::Excavator).map(mine).max().unwrap_or(0);
    let held = survey.view.own_units().map(|unit| unit.goods.metal);
    let mut metal = Some(held.fold(to_come, u32::saturating_add));
    let pay = |&&kind: &&Kind| {
        metal = metal.and_then(|it| it.checked_sub(survey.view.rules.units[kind].cost));
        metal.is_some()
    };
    kinds.iter().take_while(pay).count()
}

fn is_alike(standing: &Order, advised: &Order) -> bool {
    match (standing, advised) {
        (Order::Queue(queued), Order::Queue(wanted)) => queued.first() == wanted.first(),
        (Order::Idle, Order::Queue(wanted)) => wanted.is_empty(),
        (Order::Guard(Ward::Cell(post)), Order::Guard(Ward::Cell(wanted))) => {
            post.distance(*wanted) < NEW_POST
        }
        _ => standing == advised,
    }
}
