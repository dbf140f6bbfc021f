//! Computer players.

use super::{Kind, Order, Orders, OutFish, Resource, View};
use crate::Dice;
use crate::game::{Computer, Level};

pub(super) fn new(_: Level, _: Dice) -> Box<dyn Computer<OutFish>> {
    Box::new(Angler)
}

/// Fishes the nearest water, and nothing else.
struct Angler;

impl Computer<OutFish> for Angler {
    fn orders(&mut self, view: &View) -> Orders {
        let resource = Resource::Fish;
        let idle = view.own_units().filter(|unit| *view.standing(unit.id) == Order::Idle);
        let standing = idle.filter(|unit| unit.kind == Kind::Fisher).filter_map(|unit| {
            let fish = view.deposits().filter(|(_, it)| it.resource == resource);
            let near = fish.map(|(at, _)| at).min_by_key(|at| at.distance(unit.at))?;
            Some((unit.id, Order::Harvest { resource, near, depot: None }))
        });
        Orders { standing: standing.collect(), ..Orders::default() }
    }
}
