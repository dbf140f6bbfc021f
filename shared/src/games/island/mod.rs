//! The Survivor Island: the sea rises every turn, dry land earns, and earnings raise land.
//!
//! One player lasts as long as they can, or two race on copies of one island. A map number is the
//! only chance in a match, and what each player has made of their island is the only secret.

mod computer;
mod json;
mod land;
mod rules;
mod settings;
mod side;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use self::land::Island;
pub use self::rules::{Flooding, Preset, Rules};
pub(crate) use self::rules::{LAST_MAP, LAST_TURN};
pub use self::side::{Fate, Forecast, Land, Score, Side};
pub use self::state::State;
pub use self::view::{Delta, View};
use crate::game::{
    self, Computer, Game, Illegal, Info, Level, Opening, Pace, Role, Settings, Verdict,
};
use crate::{Dice, Seat, Tile, Viewer};

/// What a player does in a turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Orders {
    /// The cells to raise by one. A cell may be named more than once.
    #[serde(default)]
    pub raise: Vec<Tile>,
    /// The cells to hold from this turn on: raises left over go to the lowest of them. Without
    /// this, the marks stay as they were.
    #[serde(default)]
    pub hold: Option<BTreeSet<Tile>>,
}

impl Orders {
    /// Orders to raise `cells` and leave the marks alone.
    pub fn raising(cells: impl IntoIterator<Item = Tile>) -> Self {
        Self { raise: cells.into_iter().collect(), hold: None }
    }
}

/// Something that happened in a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Land was raised. Only its owner hears of it.
    Raised {
        /// Whose island it was.
        by: Seat,
        /// A cell for each raise, with those of the hold order last.
        cells: Vec<Tile>,
    },
    /// Land was flooded. Only its owner hears of it.
    Flooded {
        /// Whose island it was.
        by: Seat,
        /// The cells, in the order that the water reached them.
        cells: Vec<Tile>,
    },
    /// An island's game came to an end.
    Ended {
        /// Whose island it was.
        by: Seat,
        /// How it ended.
        fate: Fate,
        /// How many turns it survived.
        turns: u16,
    },
}

impl Event {
    fn is_known_to(&self, viewer: Viewer) -> bool {
        match *self {
            Self::Raised { by, .. } | Self::Flooded { by, .. } => viewer == by.into(),
            Self::Ended { .. } => true,
        }
    }
}

/// The game of The Survivor Island.
#[derive(Clone, Copy, Debug)]
pub struct SurvivorIsland;

impl Game for SurvivorIsland {
    const INFO: Info = Info {
        id: "island",
        title: "The Survivor Island",
        blurb: "The sea rises every turn. Raise your land and outlast it.",
        rules_version: 1,
        settings: settings::SETTINGS,
        // Leaving a turn to the hold order is a way to play, and the sea ends every match.
        forfeit_after_missed: None,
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
        state.is_valid_start(seats)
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
        state.withdraw(seats)
    }

    fn view(state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn events(_: &State, report: &Vec<Event>, viewer: Viewer) -> Vec<Event> {
        report.iter().filter(|event| event.is_known_to(viewer)).cloned().collect()
    }

    fn reveal(state: &State, report: Option<&Vec<Event>>, viewer: Viewer) -> (View, Vec<Event>) {
        (state.reveal(viewer), report.cloned().unwrap_or_default())
    }

    fn verdicts(state: &State) -> Option<Vec<Verdict>> {
        state.verdicts()
    }

    fn scores(state: &State) -> Option<Vec<game::Score>> {
        Some(state.sides.iter().map(|side| side.score.into()).collect())
    }

    fn computer(level: Level, dice: Dice) -> Box<dyn Computer<Self>> {
        Box::new(computer::Dykemaster::new(level, dice))
    }
}
