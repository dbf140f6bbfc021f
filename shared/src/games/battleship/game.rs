//! The [`Game`] implementation, through which the server plays.

use std::time::Duration;

use super::computer::ComputerPlayer;
use super::rules::Choices;
use super::state::Side;
use super::{
    Battleship, Event, Orders, Phase, Rules, SEATS, State, View, old_rules, rules, validate,
};
use crate::game::{
    Computer, Game, Illegal, Info, Lesson, Level, OldRules, Opening, Pace, Role, Settings, Verdict,
};
use crate::{Dice, Seat, Viewer};

impl Game for Battleship {
    const INFO: Info = Info {
        id: "battleship",
        title: "Battleship",
        blurb: "Hide your ships, and sink theirs before they find yours.",
        rules_version: 2,
        settings: rules::SETTINGS,
        forfeit_after_missed: Some(3),
        check: |settings| Rules::try_from(rules::Choices::of(settings)).map(drop),
        lessons: &[Lesson::guided(&[])],
    };
    const OLD_RULES: &[OldRules<Self>] = old_rules::ALL;

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Vec<Event>;
    type Event = Event;

    fn start(settings: &Settings, Opening { mut dice, first }: Opening) -> State {
        State {
            rules: Rules::try_from(Choices::of(settings)).expect("the settings were checked"),
            clock_secs: settings.clock().and_then(|clock| clock.as_secs().try_into().ok()),
            lead: first,
            is_extra_turn: false,
            sides: SEATS.map(|_| Side { fleet: None, seed: dice.seed().0, beaten: false }),
            shots: Vec::new(),
        }
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        validate::is_valid_start(state, seats)
    }

    fn pace(state: &State) -> Pace {
        let share = if state.phase() == Phase::Placing { 2 } else { 1 };
        let clock = state.clock_secs.map(|secs| Duration::from_secs(secs.into()) * share);
        clock.map_or(Pace::Untimed, Pace::Clock)
    }

    fn role(state: &State, seat: Seat) -> Role {
        state.role(seat)
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        validate::check_orders(view, orders)
    }

    fn resolve(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
        state.resolve(orders)
    }

    fn withdraw(state: &mut State, seats: &[Seat]) -> Vec<Event> {
        for (seat, side) in SEATS.iter().zip(&mut state.sides) {
            side.beaten |= seats.contains(seat);
        }
        Vec::new()
    }

    fn view(state: &State, viewer: Viewer) -> View {
        state.view(viewer)
    }

    fn events(_: &State, report: &Vec<Event>, _: Viewer) -> Vec<Event> {
        report.clone()
    }

    fn reveal(state: &State, report: Option<&Vec<Event>>, viewer: Viewer) -> (View, Vec<Event>) {
        let fleets = state.sides.each_ref().map(|side| side.fleet.clone());
        (View { fleets, ..state.view(viewer) }, report.cloned().unwrap_or_default())
    }

    fn verdicts(state: &State) -> Option<Vec<Verdict>> {
        match state.sides.each_ref().map(|side| side.beaten) {
            [false, false] => None,
            [false, true] => Some(vec![Verdict::Win, Verdict::Loss]),
            [true, false] => Some(vec![Verdict::Loss, Verdict::Win]),
            [true, true] => Some(vec![Verdict::Draw; 2]),
        }
    }

    fn computer(level: Level, dice: Dice) -> Box<dyn Computer<Self>> {
        Box::new(ComputerPlayer::new(level, dice))
    }
}
