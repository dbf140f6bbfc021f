//! Small positions, played by hand.

mod actions;
mod cases;
mod computer;
mod orders;
mod passing;
mod standing;
mod symmetry;
mod test_game;

use super::Side::{East, West};
use super::*;
use crate::game::{Game, Illegal};
use crate::games::testing::{Xy, play_round, tile};
use crate::world::{Facing, Health, Id};
use crate::{Dice, Tile};

const E: Facing = Facing::East;
const N: Facing = Facing::North;
const S: Facing = Facing::South;
const W: Facing = Facing::West;

fn fish(amount: u32) -> Goods {
    Goods::of(Resource::Fish, amount)
}

fn algae(amount: u32) -> Goods {
    Goods::of(Resource::Algae, amount)
}

fn sail(steps: &[Facing]) -> Action {
    Action::Move(steps.to_vec())
}

fn fire(at: Id) -> Action {
    Action::Fire(Target::Unit(at))
}

/// A match with both hubs and no boats, and the events of its latest round.
struct Scenario {
    state: State,
    events: Vec<Event>,
}

impl Scenario {
    fn of(state: State) -> Self {
        Self { state, events: Vec::new() }
    }

    /// The numbers that balancing moves are fixed here, so that it breaks no test of a rule.
    fn new() -> Self {
        let walls = WallRules {
            hp: 24,
            cost: 2,
            repair: 12,
            repair_cost: 1,
            decay_every: 4,
            ram_damage: 1,
            hub_clearance: 2,
        };
        let mut rules = Rules { walls, ..Rules::default() };
        let Classes { cargo, constructor, .. } = &mut rules.units;
        (cargo.speed, cargo.hp, cargo.cost) = (1, 60, 30);
        (constructor.speed, constructor.mason) = (1, Some(Mason { range: 2 }));
        constructor.hold.capacity = Some(40);
        let mut state = State::new(rules);
        state.sea.retain(|element| element.components.speed.is_none());
        Self::of(state)
    }

    fn boat(&mut self, side: Side, kind: Kind, at: Xy) -> Id {
        self.state.launch(side, kind, tile(at))
    }

    fn laden(&mut self, side: Side, kind: Kind, at: Xy, goods: Goods) -> Id {
        let boat = self.boat(side, kind, at);
        self.state.sea.set(boat, goods);
        boat
    }

    fn wall(&mut self, side: Side, at: Xy) -> Id {
        self.state.raise_wall(side, tile(at))
    }

    fn set_hp(&mut self, id: Id, hp: i16) {
        self.state.sea.component_mut::<Health>(id).unwrap().hp = hp;
    }

    fn view(&self, side: Side) -> View {
        OutFish::view(&self.state, side.seat().into())
    }

    fn order(&mut self, unit: Id, order: Order) {
        let orders = Orders { standing: [(unit, order)].into(), ..Orders::default() };
        assert_eq!(OutFish::check(&self.view(self.unit(unit).side), &orders), Ok(()));
        self.state.sea.issue(&orders);
    }

    fn play<const COUNT: usize>(&mut self, actions: [(Id, Action); COUNT]) {
        let orders = Side::BOTH.map(|side| {
            let own = actions.iter().filter(|(id, _)| self.unit(*id).side == side);
            Some(Orders { actions: own.cloned().collect(), ..Orders::default() })
        });
        self.events = OutFish::resolve(&mut self.state, &orders);
    }

    fn pass(&mut self, rounds: u16) {
        (0..rounds).for_each(|_| self.play([]));
    }

    /// Plays one action, and tells why it failed if it did.
    fn attempt(&mut self, unit: Id, action: Action) -> Option<Failure> {
        self.play([(unit, action)]);
        self.failure(unit)
    }

    fn failure(&self, id: Id) -> Option<Failure> {
        self.events.iter().find_map(|event| match *event {
            Event::Failed { unit, why, .. } if unit == id => Some(why),
            _ => None,
        })
    }

    /// What `id` would do this round under its standing order.
    fn intent(&self, id: Id) -> Action {
        self.state.situation().obey(self.unit(id), &self.standing(id))
    }

    fn standing(&self, id: Id) -> Order {
        self.view(self.unit(id).side).standing(id).clone()
    }

    fn unit(&self, id: Id) -> Unit {
        self.state.sea.unit(id).unwrap()
    }

    fn is_afloat(&self, id: Id) -> bool {
        self.state.sea.unit(id).is_some()
    }

    fn at(&self, id: Id) -> Xy {
        let Tile { x, y } = self.unit(id).at;
        (x, y)
    }

    fn goods(&self, id: Id) -> Goods {
        self.unit(id).goods
    }

    fn wall_hp(&self, at: Xy) -> Option<i16> {
        self.state.sea.wall_at(tile(at)).map(|wall| wall.hp)
    }

    fn stock(&self, at: Xy) -> u32 {
        self.state.sea.deposit_at(tile(at)).unwrap().stock
    }
}
