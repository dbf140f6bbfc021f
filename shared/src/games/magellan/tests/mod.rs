mod cases;
mod mazes;
mod secrets;
mod test_game;
mod ticks;

use super::*;
use crate::game::{Game, Role, Verdict};
use crate::games::testing::{A, B, C};
use crate::world::Facing;
use crate::{Dice, Seat, Tile, Viewer};

/// A match with no coins and no inner walls, and an agent at each of `places`.
fn open_field(places: &[(f64, f64)]) -> State {
    let mut state = State::new(Rules::STANDARD, places.len(), Dice::new(1));
    state.maze.walls = Walls::border();
    state.field.coins.clear();
    for (agent, &(x, y)) in state.field.agents.iter_mut().zip(places) {
        agent.position = Point::new(x, y);
    }
    state
}

/// An open field on which the agent of `A` holds `weapon`.
fn armed(weapon: Weapon, places: &[(f64, f64)]) -> State {
    let mut state = open_field(places);
    state.agent(A).weapon = weapon;
    state
}

impl State {
    fn agent(&mut self, seat: Seat) -> &mut Agent {
        &mut self.field.agents[seat.index()]
    }

    /// Plays a tick in which only these seats send a message.
    fn play<const N: usize>(&mut self, messages: [(Seat, Orders); N]) -> Vec<Event> {
        let mut orders = vec![None; self.field.agents.len()];
        for (seat, message) in messages {
            orders[seat.index()] = Some(message);
        }
        Magellan::resolve(self, &orders)
    }

    fn wait(&mut self, ticks: u16) {
        (0..ticks).for_each(|_| drop(self.play([])));
    }

    fn skip_to_the_treasure(&mut self) -> Point {
        self.tick = self.rules.discovery_ticks - 1;
        self.wait(1);
        self.field.coins[0].position
    }
}

fn go(x: f64, y: f64) -> Orders {
    Orders::heading_for(Point::new(x, y))
}

fn shoot(x: f64, y: f64) -> Orders {
    Orders { shoot: Some(Point::new(x, y)), ..Orders::default() }
}

fn turn(angle: f64) -> Orders {
    Orders { rotate_blade: Some(angle), ..Orders::default() }
}

#[track_caller]
fn assert_near(point: Point, x: f64, y: f64) {
    assert!(point.distance(Point::new(x, y)) < 1e-6, "{point:?}");
}
