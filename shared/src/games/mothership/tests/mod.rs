//! Positions set up by hand, and what the tests of them share.

mod cases;
mod computer;
mod fog;
mod maps;
mod orders;
mod rounds;
mod standard;
mod test_game;

use super::map::classic::MapSpec;
use super::*;
use crate::game::{Computer, Game, Level, Role, Verdict};
use crate::games::testing::{A, B, C, Xy, play_round, start, tile};
use crate::world::{Health, Id};
use crate::{Dice, Seat, Tile, Viewer};

fn go(to: Xy) -> Order {
    go_and(to, Action::Attack { target: None })
}

fn go_and(to: Xy, action: Action) -> Order {
    Order::Go { to: tile(to), action }
}

fn mothership(seat: Seat) -> Id {
    Id::of_unit(seat, 0)
}

/// Where each unit ends a round in which it heads from one tile for another, and its HP.
fn moves<const N: usize>(units: [(Seat, Kind, Xy, Xy); N]) -> [(Xy, i16); N] {
    let mut game = Scenario::duel();
    let units = units.map(|(owner, kind, from, to)| game.sent(owner, kind, from, go(to)));
    game.play();
    units.map(|unit| game.find(unit).unwrap())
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
        let rules = Rules::classic(spec.storm_begins, false);
        let mut state = State::open_sea(spec.board, rules, &starts);
        state.sides.iter_mut().for_each(|side| side.player.credits = 0);
        Self { state, orders: vec![Orders::default(); starts.len()] }
    }

    fn in_fog(mut self) -> Self {
        self.state.rules = Rules::classic(self.state.rules.storm_begins, true);
        self
    }

    fn unit(&mut self, owner: Seat, kind: Kind, at: Xy) -> Id {
        self.state.launch(owner, kind, tile(at)).unwrap().id
    }

    /// A new unit with an order for this round.
    fn sent(&mut self, owner: Seat, kind: Kind, at: Xy, order: Order) -> Id {
        let unit = self.unit(owner, kind, at);
        self.give(unit, order);
        unit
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
        let (seats, orders) = (self.orders.len(), &mut self.orders);
        play_round::<Mothership>(&mut self.state, seats, |seat, _| {
            Some(std::mem::take(&mut orders[seat.index()]))
        })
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
