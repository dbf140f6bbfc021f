//! What the conformance suite needs.

use super::*;
use crate::games::conformance::TestGame;
use crate::world::Element;

fn random_order(view: &View, unit: Unit, dice: &mut Dice) -> Order {
    let enemies: Vec<_> = view.units().filter(|other| other.owner != unit.owner).collect();
    let target = dice.pick(&enemies).map(|enemy| enemy.id);
    let mut resources: Vec<_> = view.resources().filter(|r| r.owner != view.seat).collect();
    resources.sort_by_key(|resource| resource.at.distance(unit.at));
    let to = *dice.pick(&view.board.within(unit.at, 6).collect::<Vec<_>>()).unwrap();
    match (dice.below(8), target, resources.first()) {
        (0, ..) => Order::Hold,
        (1, ..) => Order::Go { to, action: Action::Wait },
        (2 | 3, Some(target), _) => Order::Chase { target },
        (4.., _, Some(prize)) if view.rules.units[unit.kind].captures => {
            Order::Go { to: prize.at, action: Action::Capture }
        }
        _ => Order::Go { to, action: Action::Attack { target } },
    }
}

struct Swap(Seat, Seat);

impl Swap {
    fn seat(&self, seat: Seat) -> Seat {
        match seat {
            _ if seat == self.0 => self.1,
            _ if seat == self.1 => self.0,
            _ => seat,
        }
    }

    fn id(&self, Id(id): Id) -> Id {
        Id::of_unit(self.seat(Seat((id / 1000) as u8)), (id % 1000) as u16)
    }

    fn order(&self, order: Order) -> Order {
        match order {
            Order::Chase { target } => Order::Chase { target: self.id(target) },
            Order::Go { to, action: Action::Attack { target } } => {
                Order::Go { to, action: Action::Attack { target: target.map(|id| self.id(id)) } }
            }
            _ => order,
        }
    }

    fn queue(&self, queue: &mut [Build]) {
        queue.iter_mut().for_each(|build| build.builder = self.id(build.builder));
    }

    fn element(&self, old: &Element<Components>) -> Element<Components> {
        let owner = old.owner.map(|seat| self.seat(seat));
        let mut new = Element::new(self.id(old.id()), owner, old.at, old.components.clone());
        new.active = old.active;
        new.components.order = old.components.order.map(|order| self.order(order));
        new
    }

    fn finish(&self, finish: &Finish) -> Finish {
        match *finish {
            Finish::LastAfloat(seat) => Finish::LastAfloat(self.seat(seat)),
            Finish::MostHp(seat) => Finish::MostHp(self.seat(seat)),
            Finish::MostIslands(seat) => Finish::MostIslands(self.seat(seat)),
            Finish::Draw(ref tied) => {
                let mut tied: Vec<_> = tied.iter().map(|&seat| self.seat(seat)).collect();
                tied.sort();
                Finish::Draw(tied)
            }
        }
    }
}

impl TestGame for Mothership {
    const VARIANTS: &[&[(&str, &str)]] = &[
        &[],
        &[("fog", "true"), ("clock", "off")],
        &[("players", "3"), ("fog", "true")],
        &[("players", "6")],
        &[("rules", "classic")],
        &[("map", "maze")],
    ];

    fn random_orders(view: &View, dice: &mut Dice) -> Orders {
        let mut orders = Orders::default();
        for unit in view.own_units() {
            if dice.flip() {
                orders.give(unit.id, random_order(view, unit, dice));
            }
        }
        for (builder, _, means) in view.builders() {
            let kinds: Vec<_> = view.rules.built_by(means).collect();
            match dice.below(4) {
                0 => orders.cancel(view, builder),
                1 => {}
                // A forged unit table may leave a builder with nothing to build.
                _ if kinds.is_empty() => {}
                _ => orders.enqueue(view, Build { builder, kind: *dice.pick(&kinds).unwrap() }),
            }
        }
        orders
    }

    /// The seat's orders and queue, and the HP of its units that nobody else can see.
    fn disturb_secrets(state: &mut State, seat: Seat, dice: &mut Dice) {
        let view = state.view(Some(seat));
        let orders = Self::random_orders(&view, dice);
        let (field, sea) = state.field_and_sea();
        field.issue(sea, &orders);
        state.sides[seat.index()].queue = orders.queue(&view).to_vec();

        let others = state.seats().filter(|&other| other != seat);
        let sights: Vec<_> = others.map(|other| state.sight(Some(other))).collect();
        for unit in view.own_units().filter(|unit| !sights.iter().any(|s| s.covers(unit.at))) {
            state.sea.component_mut::<Health>(unit.id).unwrap().hp = 1 + dice.below(7) as i16;
        }
    }

    fn swap_seats(state: &State, a: Seat, b: Seat) -> State {
        let (swap, mut swapped) = (Swap(a, b), state.clone());
        swapped.sea = state.sea.iter().map(|element| swap.element(element)).collect();
        swapped.finish = state.finish.as_ref().map(|finish| swap.finish(finish));
        swapped.sides.swap(a.index(), b.index());
        swapped.sides.iter_mut().for_each(|side| swap.queue(&mut side.queue));
        swapped
    }

    fn swap_orders(_: &State, orders: &Orders, a: Seat, b: Seat) -> Orders {
        let (swap, mut swapped) = (Swap(a, b), orders.clone());
        for given in &mut swapped.units {
            *given = UnitOrder { unit: swap.id(given.unit), order: swap.order(given.order) };
        }
        swapped.queue.iter_mut().for_each(|queue| swap.queue(queue));
        swapped
    }
}
