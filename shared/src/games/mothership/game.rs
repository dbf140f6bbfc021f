//! The [`Game`] implementation, through which the server plays.

use super::computer::{ComputerPlayer, Params};
use super::fog::EventFilter;
use super::{
    Event, Mothership, Orders, Rules, State, View, lesson, map, old_rules, resolve, rules, validate,
};
use crate::game::{
    Computer, Game, Illegal, Info, Level, OldRules, Opening, Pace, Role, Settings, Verdict,
};
use crate::{Dice, Seat, Viewer};

/// One step's events with nothing left out.
#[derive(Debug)]
pub struct Report {
    pub(super) events: Vec<Event>,
    /// The match before the step, which says what each viewer could see then.
    before: State,
}

impl Game for Mothership {
    const INFO: Info = Info {
        id: "mothership",
        title: "Mothership",
        blurb: "Take islands, build a fleet and sink their Mothership. Everyone moves at once.",
        rules_version: 2,
        settings: rules::SETTINGS,
        forfeit_after_missed: None,
        check: rules::check_settings,
        lessons: lesson::ALL,
    };
    const OLD_RULES: &[OldRules<Self>] = old_rules::ALL;

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Report;
    type Event = Event;

    fn start(settings: &Settings, mut opening: Opening) -> State {
        settings
            .lesson_index()
            .map_or_else(|| map::start(settings, &mut opening.dice), lesson::opening)
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        validate::is_valid_start(state, seats)
    }

    fn pace(state: &State) -> Pace {
        state.clock.map_or(Pace::Untimed, Pace::Clock)
    }

    fn role(state: &State, seat: Seat) -> Role {
        if state.is_afloat(seat) { Role::Acts } else { Role::Out }
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        validate::check_orders(view, orders)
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
        let filter = EventFilter { seat, before, after, sea: &state.sea };
        report.events.iter().filter_map(|event| filter.apply(event)).collect()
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
        Box::new(ComputerPlayer::new(Params::of(level), dice))
    }
}
