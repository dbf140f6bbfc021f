//! How a standing order becomes one round's action.

use crate::Tile;
use crate::games::outfish::route::follow;
use crate::games::outfish::{
    Action, Area, Cells, Failure, Kind, Order, Resource, Situation, Size, Target, Transfer, Unit,
    Ward,
};
use crate::world::Id;

/// What an order comes to in one position.
enum Goal {
    /// Do this here.
    Now(Action),
    /// Travel to any of these positions, and do this there.
    At(Cells, Action),
}

impl Goal {
    const NONE: Self = Self::Now(Action::Wait);

    fn near(unit: Unit, place: impl Into<Area>, distance: u8, action: Action) -> Self {
        Self::At(Cells::from(place.into()).within(distance).positions(unit.size), action)
    }
}

impl Situation<'_> {
    /// What `unit` does this round under `order`.
    pub fn obey(&self, unit: Unit, order: &Order) -> Action {
        match self.goal(unit, order) {
            Goal::Now(action) => action,
            Goal::At(goals, _) if self.rules.gives_way && self.is_cut_off(unit, goals) => {
                self.travel(unit, self.out_of_the_way(unit)).unwrap_or(Action::Wait)
            }
            Goal::At(goals, action) => self.travel(unit, goals).unwrap_or(action),
        }
    }

    /// Why `unit` can make no progress under `order`, if it cannot.
    pub fn obstacle(&self, unit: Unit, order: &Order) -> Option<Failure> {
        let lacks = |resource, needed| {
            unit.goods[resource] < needed && self.store(unit, resource).is_none()
        };
        let fuel = self.class(unit).weapon.map_or(0, |weapon| weapon.fuel);
        Some(match *order {
            Order::WallLine { from, to }
                if !line(from, to).iter().any(|&at| self.is_wall_site(at)) =>
            {
                Failure::BadSite
            }
            Order::WallLine { .. } if lacks(Resource::Algae, self.rules.walls.cost) => {
                Failure::NoAlgae
            }
            Order::Guard(_) | Order::AttackMove(_) if lacks(Resource::Fish, fuel) => {
                Failure::NoFish
            }
            _ => match self.goal(unit, order) {
                Goal::At(patch, Action::Harvest) if patch.is_empty() => Failure::NoStock,
                Goal::At(goals, _) if self.is_cut_off(unit, goals) => Failure::Blocked,
                _ => return None,
            },
        })
    }

    /// Where a boat that is cut off does not in turn cut off an older friend.
    fn out_of_the_way(&self, unit: Unit) -> Cells {
        let older = self.units.iter().filter(|it| it.side == unit.side && it.id < unit.id);
        let lane = |&friend: &Unit| {
            let order = self.sea.get(friend.id)?.components.order.as_ref()?;
            let Goal::At(goals, _) = self.goal(friend, order) else { return None };
            self.is_cut_off(friend, goals).then(|| self.lane(friend, goals, unit))
        };
        let lanes = older.filter_map(lane).fold(Cells::default(), |all, lane| all | lane);
        Cells::fitting(unit.size) - lanes.positions(unit.size)
    }

    /// Each position on the way that `order` now sends `unit`, if nothing else were to move.
    pub fn course(&self, unit: Unit, order: &Order) -> Vec<Tile> {
        let Goal::At(goals, _) = self.goal(unit, order) else { return Vec::new() };
        follow(unit.at, &self.route(unit, goals).unwrap_or_default()).collect()
    }

    fn goal(&self, unit: Unit, order: &Order) -> Goal {
        let hub = unit.side.hub();
        let wait_at = |post: Tile| Goal::At(post.into(), Action::Wait);
        match *order {
            Order::Idle => Goal::NONE,
            Order::Goto(to) => wait_at(to),
            Order::Harvest { resource, near, depot } => self.harvest(unit, resource, near, depot),
            Order::Ferry { load, .. } if unit.goods.total() >= load => self.unload(unit, hub),
            Order::Supply { resource, load, .. } if unit.goods[resource] == 0 => {
                let terms = Transfer { partner: hub, resource: Some(resource), amount: Some(load) };
                self.visit(unit, hub, Action::Take(terms))
            }
            Order::Ferry { post, .. } | Order::Supply { post, .. } => wait_at(post),
            Order::Guard(Ward::Cell(cell)) => self.guard(unit, cell.into()),
            Order::Guard(Ward::Unit(ward)) => {
                self.sea.unit(ward).map_or(Goal::NONE, |ward| self.guard(unit, ward.area()))
            }
            Order::AttackMove(to) => self.advance(unit, to),
            Order::WallLine { from, to } => self.fortify(unit, from, to),
            Order::Queue(ref kinds) => kinds
                .first()
                .map_or(Goal::NONE, |&kind| Goal::Now(Action::Spawn { kind, at: None })),
        }
    }

    fn visit(&self, unit: Unit, friend: Id, action: Action) -> Goal {
        self.sea.unit(friend).map_or(Goal::NONE, |friend| Goal::near(unit, friend, 1, action))
    }

    fn unload(&self, unit: Unit, depot: Id) -> Goal {
        self.visit(unit, depot, Action::Give(Transfer::all(depot)))
    }

    /// The nearest hub or cargo boat of `unit`'s side that has any `resource`.
    fn store(&self, unit: Unit, resource: Resource) -> Option<&Unit> {
        let has_some = |it: &&Unit| {
            it.side == unit.side
                && self.class(**it).hold.capacity.is_none()
                && it.goods[resource] > 0
        };
        let stores = self.units.iter().filter(has_some);
        stores.min_by_key(|store| (store.area().distance(unit), store.id))
    }

    fn restock(&self, unit: Unit, resource: Resource) -> Goal {
        match self.store(unit, resource) {
            Some(store) => {
                let terms = Transfer { resource: Some(resource), ..Transfer::all(store.id) };
                self.visit(unit, store.id, Action::Take(terms))
            }
            None => self.visit(unit, unit.side.hub(), Action::Wait),
        }
    }

    /// The cells around `near` that have enough `resource` for a whole round of `unit`'s work.
    pub(crate) fn patch(&self, unit: Unit, resource: Resource, near: Tile) -> Cells {
        let Some(harvester) = self.class(unit).harvester else { return Cells::default() };
        let stocked = self.sea.deposits().filter(|(at, deposit)| {
            deposit.resource == resource
                && deposit.stock >= harvester.rate
                && at.distance(near) <= self.rules.patch_radius.into()
        });
        stocked.map(|(at, _)| at).collect()
    }

    fn harvest(&self, unit: Unit, resource: Resource, near: Tile, depot: Option<Id>) -> Goal {
        let patch = self.patch(unit, resource, near);
        let is_full = self.class(unit).hold.room(unit.goods, resource) == 0;
        if is_full || (patch.is_empty() && unit.goods.total() > 0) {
            let depot = depot.filter(|&depot| self.sea.unit(depot).is_some());
            self.unload(unit, depot.unwrap_or(unit.side.hub()))
        } else {
            Goal::At(patch, Action::Harvest)
        }
    }

    fn guard(&self, unit: Unit, ward: Area) -> Goal {
        self.fight(unit, ward)
            .unwrap_or_else(|| Goal::near(unit, ward, self.rules.station_radius, Action::Wait))
    }

    fn advance(&self, unit: Unit, to: Tile) -> Goal {
        let hub = self.sea.unit(unit.side.rival().hub());
        self.fight(unit, unit.area())
            .or_else(|| hub.filter(|&hub| self.can_hit(unit, hub)).map(fire_at))
            .unwrap_or_else(|| Goal::near(unit, to, self.rules.station_radius, Action::Wait))
    }

    /// Refuels, fires on an enemy boat, or chases one that is near `post`, if any of them applies.
    fn fight(&self, unit: Unit, post: Area) -> Option<Goal> {
        if unit.goods.fish < self.class(unit).weapon?.fuel {
            return Some(self.restock(unit, Resource::Fish));
        }
        let enemies = self.units.iter().copied().filter(|it| it.side != unit.side && it.is_boat());
        let priority = |enemy: &Unit| (enemy.kind != Kind::Attack, enemy.hp, enemy.id);
        let in_range = enemies.clone().filter(|&enemy| self.can_hit(unit, enemy));
        in_range.min_by_key(priority).map(fire_at).or_else(|| {
            let near = enemies.filter(|&it| post.distance(it) <= self.rules.chase_radius.into());
            let prey = near.min_by_key(|it| (it.area().distance(unit), priority(it)))?;
            Some(Goal::At(self.firing_positions(unit, prey), Action::Wait))
        })
    }

    fn fortify(&self, unit: Unit, from: Tile, to: Tile) -> Goal {
        let (Some(mason), walls) = (self.class(unit).mason, self.rules.walls) else {
            return Goal::NONE;
        };
        if unit.goods.algae < walls.cost.max(walls.repair_cost) {
            return self.restock(unit, Resource::Algae);
        }
        let work = |at: Tile| match self.wall(unit.side, at) {
            Some(wall) => (wall.hp <= walls.hp.saturating_sub(walls.repair.into()))
                .then(|| Goal::near(unit, at, mason.range, Action::Repair(at))),
            // The constructor's own hull is no obstacle, since it can move aside.
            None if self.is_occupied(at) && !unit.area().overlaps(at) => None,
            None => self.is_wall_site(at).then(|| {
                let [near, over] =
                    [mason.range, 0].map(|it| Cells::from(at).within(it).positions(unit.size));
                Goal::At(near - over, Action::Build(at))
            }),
        };
        line(from, to).into_iter().find_map(work).unwrap_or(Goal::NONE)
    }
}

fn fire_at(enemy: Unit) -> Goal {
    Goal::Now(Action::Fire(Target::Unit(enemy.id)))
}

/// The cells of a row or a column, in order from `from` to `to`.
fn line(from: Tile, to: Tile) -> Vec<Tile> {
    let length = |a: u8, b| a.abs_diff(b).saturating_add(1);
    let size = Size { width: length(from.x, to.x), height: length(from.y, to.y) };
    let mut cells = Vec::from_iter(size.at(Tile::new(from.x.min(to.x), from.y.min(to.y))).tiles());
    if to < from {
        cells.reverse();
    }
    cells
}
