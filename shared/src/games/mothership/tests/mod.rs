//! Positions set up by hand, and what the tests of them share.

mod cases;
mod computer;
mod fog;
mod maps;
mod orders;
mod rounds;
mod test_game;

use super::map::MapSpec;
use super::*;
use crate::game::{Computer, Game, Level, Opening, Role, Settings, Verdict};
use crate::world::{Health, Id};
use crate::{Dice, Seat, Tile, Viewer};

const A: Seat = Seat(0);
const B: Seat = Seat(1);
const C: Seat = Seat(2);

type Xy = (u8, u8);

fn tile((x, y): Xy) -> Tile {
    Tile::new(x, y)
}

fn go(to: Xy) -> Order {
    go_and(to, Action::Attack { target: None })
}

fn go_and(to: Xy, action: Action) -> Order {
    Order::Go { to: tile(to), action }
}

fn mothership(seat: Seat) -> Id {
    Id::of_unit(seat, 0)
}

fn generated(choices: &[(&str, &str)], seed: u64) -> State {
    let settings = Settings::chosen(&Mothership::INFO, choices.iter().copied()).unwrap();
    Mothership::start(&settings, Opening { dice: Dice::new(seed), first: A })
}

/// A match on open water with no credits, and the orders given so far this round.
#[derive(Clone)]
struct Scenario {
    state: State,
    orders: Vec<Orders>,
}

impl Scenario {
    fn duel() -> Self {
        Self::between(&[(2, 2), (14, 10)])
    }

    fn three_way() -> Self {
        Self::between(&[(2, 2), (14, 6), (6, 14)])
    }

    fn between(starts: &[Xy]) -> Self {
        let spec = MapSpec::for_players(starts.len());
        let starts: Vec<_> = starts.iter().copied().map(tile).collect();
        let rules = Rules::standard(spec.storm_begins, false);
        let mut state = State::open_sea(spec.board, rules, &starts);
        state.sides.iter_mut().for_each(|side| side.player.credits = 0);
        Self { state, orders: vec![Orders::default(); starts.len()] }
    }

    fn in_fog(mut self) -> Self {
        self.state.rules = Rules::standard(self.state.rules.storm_begins, true);
        self
    }

    fn unit(&mut self, owner: Seat, kind: Kind, at: Xy) -> Id {
        self.state.launch(owner, kind, tile(at)).unwrap().id
    }

    fn island(&mut self, owner: Option<Seat>, at: Xy) -> Id {
        self.state.place(Site::Island, tile(at), owner)
    }

    fn shipyard(&mut self, owner: Seat, at: Xy) -> Id {
        self.state.place(Site::Shipyard, tile(at), Some(owner))
    }

    fn set_hp(&mut self, unit: Id, hp: i16) {
        self.state.sea.component_mut::<Health>(unit).unwrap().hp = hp;
    }

    fn set_credits(&mut self, seat: Seat, credits: u32) {
        self.state.sides[seat.index()].player.credits = credits;
    }

    fn give(&mut self, unit: Id, order: Order) {
        let owner = self.state.sea.unit(unit).unwrap().owner;
        self.orders[owner.index()].give(unit, order);
    }

    fn chase(&mut self, unit: Id, target: Id) {
        self.give(unit, Order::Chase { target });
    }

    fn enqueue(&mut self, seat: Seat, builder: Id, kind: Kind) {
        let view = self.view(seat);
        self.orders[seat.index()].enqueue(&view, Build { builder, kind });
    }

    /// Checks the orders given and plays the round.
    fn play(&mut self) -> Report {
        let submit = |seat: Seat| {
            let orders = std::mem::take(&mut self.orders[seat.index()]);
            Mothership::check(&self.state.view(Some(seat)), &orders).unwrap();
            Some(orders)
        };
        let orders: Vec<_> = self.state.seats().map(submit).collect();
        Mothership::resolve(&mut self.state, &orders)
    }

    fn view(&self, seat: Seat) -> View {
        self.state.view(Some(seat))
    }

    /// Where `unit` is and its HP, unless it is gone.
    fn find(&self, unit: Id) -> Option<(Xy, i16)> {
        self.state.sea.unit(unit).map(|unit| ((unit.at.x, unit.at.y), unit.hp))
    }

    fn at(&self, unit: Id) -> Xy {
        self.find(unit).unwrap().0
    }

    fn hp(&self, unit: Id) -> i16 {
        self.find(unit).unwrap().1
    }

    fn order(&self, unit: Id) -> Order {
        self.state.sea.get(unit).unwrap().components.order.unwrap()
    }

    fn owner(&self, resource: Id) -> Option<Seat> {
        self.state.sea.get(resource).unwrap().owner
    }

    fn credits(&self, seat: Seat) -> u32 {
        self.state.sides[seat.index()].player.credits
    }

    fn queued(&self, seat: Seat) -> Vec<Kind> {
        self.view(seat).queue.iter().map(|build| build.kind).collect()
    }
}
