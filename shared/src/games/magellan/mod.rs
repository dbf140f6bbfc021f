//! Magellan: agents cross a maze of invisible walls in real time, for coins and then a treasure.
//!
//! The maze is kept from everyone until the end, and each agent's saved bytes from everyone else.

mod computer;
mod delta;
mod event;
mod json;
mod maze;
mod orders;
mod pieces;
mod pilot;
mod point;
mod resolve;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod walls;

pub use self::delta::Delta;
pub use self::event::Event;
pub use self::orders::{Orders, SAVED_BYTES, Saved};
pub use self::pieces::{Agent, Coin, Field, Id, Life, Shot, Weapon};
pub use self::pilot::{Chart, Course, Mark, Pilot};
pub use self::point::{CELL, CELLS, Point, WORLD};
pub use self::rules::{MOST_AGENTS, Phase, Rules, STEPS, TICK};
pub use self::state::State;
pub use self::view::View;
pub use self::walls::{BLOCKS, Edge, Grid, Heading, Walls};
use crate::game::{
    Computer, Game, Illegal, Info, Joining, Level, Opening, Pace, Role, Score, Settings, Verdict,
};
use crate::{Dice, Seat, Viewer};

/// The game of Magellan.
#[derive(Clone, Copy, Debug)]
pub struct Magellan;

impl Game for Magellan {
    const INFO: Info = Info {
        id: "magellan",
        title: "Magellan",
        blurb: "Feel your way through an invisible maze, in real time.",
        rules_version: 1,
        settings: rules::SETTINGS,
        // Sending nothing is how an agent keeps its course.
        forfeit_after_missed: None,
        has_lesson: false,
    };
    const JOINING: Option<Joining<Self>> =
        Some(Joining { most_seats: MOST_AGENTS, join: State::join });

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Vec<Event>;
    type Event = Event;

    fn start(settings: &Settings, opening: Opening) -> State {
        State::new(Rules::new(settings), settings.starting_seats(), opening.dice)
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        state.is_valid_start(seats)
    }

    fn pace(_: &State) -> Pace {
        Pace::Tick(TICK)
    }

    fn role(state: &State, seat: Seat) -> Role {
        state.role(seat)
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        view.check(orders)
    }

    fn resolve(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
        resolve::tick(state, orders)
    }

    fn withdraw(state: &mut State, seats: &[Seat]) -> Vec<Event> {
        state.withdraw(seats)
    }

    fn view(state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn events(state: &State, report: &Vec<Event>, viewer: Viewer) -> Vec<Event> {
        let blinded = state.blinded(viewer);
        let is_seen = |event: &&Event| blinded.is_none_or(|seat| event.befell(seat));
        report.iter().filter(is_seen).cloned().collect()
    }

    fn reveal(state: &State, report: Option<&Vec<Event>>, viewer: Viewer) -> (View, Vec<Event>) {
        (state.reveal(viewer), report.cloned().unwrap_or_default())
    }

    fn verdicts(state: &State) -> Option<Vec<Verdict>> {
        state.verdicts()
    }

    fn scores(state: &State) -> Option<Vec<Score>> {
        let score = |agent: &Agent| Score { points: agent.score, tiebreaks: Vec::new() };
        Some(state.field.agents.iter().map(score).collect())
    }

    fn computer(level: Level, dice: Dice) -> Box<dyn Computer<Self>> {
        computer::new(level, dice)
    }
}
