//! Out Fish The Sea for the conformance suite. To exchange the seats is to turn the map round.

use crate::game::Game;
use crate::games::conformance::TestGame;
use crate::games::outfish::components::{deposit_id, wall_id};
use crate::games::outfish::*;
use crate::world::{Element, Facing, Id};
use crate::{Dice, Seat, Tile};

impl TestGame for OutFish {
    const VARIANTS: &[&[(&str, &str)]] = &[&[("rounds", "100")]];

    fn random_orders(view: &View, dice: &mut Dice) -> Orders {
        let mut orders = Orders::default();
        for unit in view.own_units() {
            if *view.standing(unit.id) == Order::Idle || dice.below(24) == 0 {
                orders.standing.insert(unit.id, random_order(view, unit, dice));
            }
            if dice.below(10) == 0 {
                orders.actions.insert(unit.id, random_action(view, unit, dice));
            }
        }
        orders
    }

    fn disturb_secrets(state: &mut State, seat: Seat, dice: &mut Dice) {
        let view = OutFish::view(state, seat.into());
        let standing = view.own_units().map(|unit| (unit.id, random_order(&view, unit, dice)));
        let orders = Orders { standing: standing.collect(), ..Orders::default() };
        state.sea.issue(&orders);
    }

    fn swap_seats(state: &State, _: Seat, _: Seat) -> State {
        let [west, east] = state.counts;
        let finish = state.finish.map(|finish| match finish {
            Finish::LastHub(side) => Finish::LastHub(side.rival()),
            Finish::MoreFish(side) => Finish::MoreFish(side.rival()),
            Finish::SounderHub(side) => Finish::SounderHub(side.rival()),
            Finish::Stayed(side) => Finish::Stayed(side.rival()),
            Finish::Draw => Finish::Draw,
        });
        let sea = state.sea.iter().map(turn_element).collect();
        State { counts: [east, west], sea, finish, ..state.clone() }
    }

    fn swap_orders(before: &State, orders: &Orders, _: Seat, _: Seat) -> Orders {
        let size = |id| before.sea.unit(id).unwrap().size;
        let standing = orders.standing.iter().map(|(&id, it)| (twin(id), turn_order(it, size(id))));
        let actions = orders.actions.iter().map(|(&id, it)| (twin(id), turn_action(it, before)));
        Orders { standing: standing.collect(), actions: actions.collect() }
    }
}

fn near(at: Tile, reach: usize, dice: &mut Dice) -> Tile {
    let mut shift = |from: u8| (from + dice.below(2 * reach + 1) as u8).saturating_sub(reach as u8);
    Size::CELL.fit(Tile::new(shift(at.x), shift(at.y)))
}

fn pick<T: Clone>(items: impl IntoIterator<Item = T>, dice: &mut Dice) -> Option<T> {
    dice.pick(&Vec::from_iter(items)).cloned()
}

fn random_order(view: &View, unit: Unit, dice: &mut Dice) -> Order {
    let (cell, load) = (near(unit.at, 12, dice), dice.below(20) as u32 + 1);
    let (post, from) = (unit.size.fit(cell), near(unit.at, 4, dice));
    let friends = view.own_units().filter(|it| it.id != unit.id);
    let depot = pick(friends.clone().filter(|it| it.kind == Kind::Cargo).map(|it| it.id), dice);
    let ward = pick(friends, dice).map_or(Ward::Cell(cell), |it| Ward::Unit(it.id));
    let mut orders = vec![
        Order::Goto(post),
        Order::Ferry { post, load },
        Order::Supply { post, resource: pick(Resource::ALL, dice).unwrap(), load },
        Order::Guard(ward),
        Order::Guard(Ward::Cell(cell)),
        Order::AttackMove(unit.side.orient(Tile::new(31, 8))),
        Order::WallLine { from, to: Tile::new(from.x, cell.y) },
        Order::WallLine { from, to: Tile::new(cell.x, from.y) },
        Order::Queue(Vec::from_iter(pick(Kind::BOATS, dice))),
    ];
    orders.extend(view.rules.biomes.iter().map(|&Biome { resource, area, .. }| Order::Harvest {
        resource,
        near: unit.side.orient(area.at),
        depot,
    }));
    orders.retain(|order| order.suits(&view.rules.units[unit.kind]));
    pick(orders, dice).unwrap()
}

/// Mostly one that passes the opening checks.
fn random_action(view: &View, unit: Unit, dice: &mut Dice) -> Action {
    let cell = near(unit.at, 2, dice);
    let others = view.units().filter(|it| it.id != unit.id);
    let partner = others.min_by_key(|it| (it.area().distance(cell), it.id)).unwrap().id;
    let terms = Transfer {
        partner,
        resource: pick(Resource::ALL, dice).filter(|_| dice.flip()),
        amount: Some(dice.below(8) as u32).filter(|_| dice.flip()),
    };
    let kind = pick(Kind::BOATS, dice).unwrap();
    let berth = Some(view.rules.units[kind].size.fit(cell)).filter(|_| dice.flip());
    let mut actions = vec![
        Action::Wait,
        Action::Move((0..dice.below(4)).filter_map(|_| pick(unit.side.compass(), dice)).collect()),
        Action::Harvest,
        Action::Give(terms),
        Action::Take(terms),
        Action::Fire(Target::Unit(partner)),
        Action::Fire(Target::Wall(cell)),
        Action::Ram(cell),
        Action::Build(cell),
        Action::Repair(cell),
        Action::Spawn { kind, at: berth },
        Action::Trade(dice.below(12) as u32),
    ];
    if dice.below(4) > 0 {
        let situation = view.situation();
        actions.retain(|action| situation.check(unit, action).is_ok());
    }
    pick(actions, dice).unwrap()
}

fn turn(tile: Tile) -> Tile {
    Side::East.orient(tile)
}

fn turn_position(at: Tile, size: Size) -> Tile {
    Side::East.orient_area(size.at(at)).at
}

/// The id of the other side's unit with the same number.
fn twin(id: Id) -> Id {
    Id::of_unit(Seat(u8::from(id < Side::East.hub())), id.number())
}

fn turn_element(element: &Element<Components>) -> Element<Components> {
    let mut parts = element.components.clone();
    let size = parts.size.unwrap_or(Size::CELL);
    let at = turn_position(element.at, size);
    let side = element.owner.and_then(Side::of).map(Side::rival);
    let id = match side {
        None => deposit_id(at),
        Some(_) if parts.kind.is_some() => twin(element.id()),
        Some(side) => wall_id(side, ((element.id().0 - wall_id(Side::West, 0).0) / 2) as u16),
    };
    parts.order = parts.order.map(|order| turn_order(&order, size));
    parts.setback = parts.setback.map(|Setback(at)| Setback(turn_position(at, size)));
    Element::new(id, side.map(Side::seat), at, parts)
}

fn turn_order(order: &Order, size: Size) -> Order {
    let mut order = order.clone();
    match &mut order {
        Order::Idle | Order::Queue(_) => {}
        Order::Goto(post) | Order::Ferry { post, .. } | Order::Supply { post, .. } => {
            *post = turn_position(*post, size);
        }
        Order::Harvest { near, depot, .. } => (*near, *depot) = (turn(*near), depot.map(twin)),
        Order::Guard(Ward::Cell(cell)) | Order::AttackMove(cell) => *cell = turn(*cell),
        Order::Guard(Ward::Unit(ward)) => *ward = twin(*ward),
        Order::WallLine { from, to } => (*from, *to) = (turn(*from), turn(*to)),
    }
    order
}

fn turn_action(action: &Action, state: &State) -> Action {
    let opposite = |facing: Facing| Facing::ALL[(facing as usize + 2) % 4];
    let mut action = action.clone();
    match &mut action {
        Action::Wait | Action::Harvest | Action::Trade(_) => {}
        Action::Move(path) => path.iter_mut().for_each(|step| *step = opposite(*step)),
        Action::Give(Transfer { partner: id, .. })
        | Action::Take(Transfer { partner: id, .. })
        | Action::Fire(Target::Unit(id)) => *id = twin(*id),
        Action::Fire(Target::Wall(at))
        | Action::Ram(at)
        | Action::Build(at)
        | Action::Repair(at) => {
            *at = turn(*at);
        }
        Action::Spawn { kind, at } => {
            *at = at.map(|at| turn_position(at, state.rules.units[*kind].size));
        }
    }
    action
}
