//! Battleship: each player hides five ships on a 10×10 grid, and wins by sinking the other's.
//!
//! The first round places both fleets. In each later one a player fires, or both do, and everyone
//! hears the same result. So the only secrets are the fleets, and those are shown at the end.

mod cells;
mod computer;
mod fleet;
mod json;
mod rules;
mod shot;
#[cfg(test)]
mod specimen;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod waters;

use serde::{Deserialize, Serialize};

pub use self::cells::SIZE;
pub use self::computer::Advice;
pub use self::fleet::{Direction, Fleet, Placement, Ship};
pub use self::rules::{Disclosure, Mode, Rules};
pub use self::shot::{Impact, Shot};
pub use self::state::State;
pub use self::view::{Delta, Phase, View};
pub use self::waters::{Mark, Waters};
use crate::game::{Computer, Game, Illegal, Info, Level, Opening, Pace, Role, Settings, Verdict};
use crate::{Dice, Seat, Tile, Viewer};

/// The two seats of a match.
pub const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// The seat that plays against `seat`.
pub fn opponent(seat: Seat) -> Seat {
    Seat(u8::from(seat.0 == 0))
}

/// What a player does in a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Orders {
    /// Hide the ships, given in fleet order.
    Place(Vec<Placement>),
    /// Fire at these cells: exactly [`View::shots_due`] of them.
    Fire(Vec<Tile>),
}

impl Orders {
    /// Legal orders for the seat that has `view`, chosen by chance alone.
    pub fn random(view: &View, dice: &mut Dice) -> Self {
        match view.seat {
            Some(seat) if view.phase != Phase::Placing => {
                let mut targets: Vec<_> = view.waters(opponent(seat)).untried().tiles().collect();
                dice.shuffle(&mut targets);
                targets.truncate(view.shots_due());
                Self::Fire(targets)
            }
            _ => Fleet::random(view.rules, dice).into(),
        }
    }
}

impl From<Fleet> for Orders {
    fn from(fleet: Fleet) -> Self {
        Self::Place(fleet.0.to_vec())
    }
}

/// Something that happened in a round. Every viewer hears of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A shot was fired.
    Shot(Shot),
    /// A player ran out of time, and their fleet was placed for them.
    PlacedAtRandom {
        /// Who ran out of time.
        by: Seat,
    },
    /// A player ran out of time, and the shots that follow were aimed for them.
    FiredAtRandom {
        /// Who ran out of time.
        by: Seat,
    },
}

/// The game of Battleship.
#[derive(Clone, Copy, Debug)]
pub struct Battleship;

impl Game for Battleship {
    const INFO: Info = Info {
        id: "battleship",
        title: "Battleship",
        blurb: "Hide five ships, and sink theirs before they find yours.",
        rules_version: 1,
        settings: rules::SETTINGS,
        forfeit_after_missed: Some(3),
        has_lesson: false,
    };

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Vec<Event>;
    type Event = Event;

    fn start(settings: &Settings, opening: Opening) -> State {
        State::new(settings, opening)
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        seats == SEATS.len() && state.is_untouched()
    }

    fn pace(state: &State) -> Pace {
        state.pace()
    }

    fn role(state: &State, seat: Seat) -> Role {
        state.role(seat)
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        view.check(orders)
    }

    fn resolve(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
        state.resolve(orders)
    }

    fn withdraw(state: &mut State, seats: &[Seat]) -> Vec<Event> {
        state.withdraw(seats);
        Vec::new()
    }

    fn view(state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn events(_: &State, report: &Vec<Event>, _: Viewer) -> Vec<Event> {
        report.clone()
    }

    fn reveal(state: &State, report: Option<&Vec<Event>>, viewer: Viewer) -> (View, Vec<Event>) {
        let fleets = state.sides.each_ref().map(|side| side.fleet);
        (View { fleets, ..state.view(viewer) }, report.cloned().unwrap_or_default())
    }

    fn verdicts(state: &State) -> Option<Vec<Verdict>> {
        state.verdicts()
    }

    fn computer(level: Level, dice: Dice) -> Box<dyn Computer<Self>> {
        Box::new(computer::Gunner::new(level, dice))
    }
}
