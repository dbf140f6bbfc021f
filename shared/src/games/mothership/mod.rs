//! Mothership: two to six fleets give orders at once, and the last Mothership afloat wins.

mod aim;
mod board;
mod computer;
mod event;
mod fog;
mod forecast;
mod json;
mod lesson;
mod map;
mod orders;
mod parts;
mod resolve;
mod rules;
mod soundness;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use self::board::{Board, path};
pub use self::event::Event;
pub use self::fog::Sight;
use self::fog::Witness;
pub use self::forecast::Forecast;
pub use self::orders::{Action, Build, Order, Orders, UnitOrder};
pub use self::parts::{
    Builder, Captor, Flagship, Kind, PartChange, Parts, Resource, Sea, Site, Unit, Weapon,
};
pub use self::rules::{ByKind, Class, Rules};
pub use self::state::State;
pub use self::view::{Finish, Player, View, ViewDelta};
use crate::game::{
    Computer, Game, Illegal, Info, Level, Opening, Pace, Role, Setting, Settings, Values, Verdict,
};
use crate::world::Engine;
use crate::{Dice, Seat, Viewer};

const FOG: Setting = Setting {
    key: "fog",
    help: "Hides enemy units that are more than 5 tiles from everything you own.",
    values: Values::Flag,
    default: "false",
};

/// The game of Mothership.
#[derive(Clone, Copy, Debug)]
pub struct Mothership;

/// One step's events with nothing left out.
#[derive(Debug)]
pub struct Report {
    events: Vec<Event>,
    /// The match before the step, which says what each viewer could see then.
    before: State,
}

impl Game for Mothership {
    const INFO: Info = Info {
        id: "mothership",
        title: "Mothership",
        blurb: "Take islands, build a fleet and sink their Mothership. Everyone moves at once.",
        rules_version: 1,
        settings: &[
            Setting::players(2, 6, "2"),
            Setting::clock("45", "Seconds for each round's orders."),
            FOG,
        ],
        forfeit_after_missed: None,
        has_lesson: true,
    };

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Report;
    type Event = Event;

    fn start(settings: &Settings, mut opening: Opening) -> State {
        if settings.is_lesson() {
            lesson::opening()
        } else {
            State::generate(settings, &mut opening.dice)
        }
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        soundness::is_valid_start(state, seats)
    }

    fn pace(state: &State) -> Pace {
        state.clock.map_or(Pace::Untimed, Pace::Clock)
    }

    fn role(state: &State, seat: Seat) -> Role {
        if state.is_afloat(seat) { Role::Acts } else { Role::Out }
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        orders.check(view)
    }

    fn resolve(state: &mut State, orders: &[Option<Orders>]) -> Report {
        Report { before: state.clone(), events: resolve::round(state, orders) }
    }

    fn withdraw(state: &mut State, seats: &[Seat]) -> Report {
        Report { before: state.clone(), events: resolve::withdraw(state, seats) }
    }

    fn view(state: &State, viewer: Viewer) -> View {
        state.view(viewer.seat())
    }

    fn events(state: &State, report: &Report, viewer: Viewer) -> Vec<Event> {
        let seat = viewer.seat();
        let (before, after) = (report.before.sight(seat), state.sight(seat));
        let witness = Witness { seat, before, after, sea: &state.sea };
        report.events.iter().filter_map(|event| witness.account(event)).collect()
    }

    fn reveal(state: &State, report: Option<&Report>, viewer: Viewer) -> (View, Vec<Event>) {
        let clear = State { rules: Rules { sight: None, ..state.rules.clone() }, ..state.clone() };
        (clear.view(viewer.seat()), report.map(|report| report.events.clone()).unwrap_or_default())
    }

    fn verdicts(state: &State) -> Option<Vec<Verdict>> {
        let finish = state.finish.as_ref()?;
        Some(state.seats().map(|seat| finish.verdict(seat)).collect())
    }

    fn computer(level: Level, dice: Dice) -> Box<dyn Computer<Self>> {
        Box::new(computer::Admiral::new(level, dice))
    }
}
