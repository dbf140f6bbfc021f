//! The [`Game`] implementation, through which the server plays.

use super::computer::ComputerPlayer;
use super::side::is_over;
use super::{
    Event, Fate, Island, LAST_MAP, Orders, Rules, State, SurvivorIsland, View, rules, validate,
};
use crate::game::{
    self, Computer, Game, Illegal, Info, Lesson, Level, Opening, Pace, Role, Settings, Verdict,
};
use crate::{Dice, Seat, Viewer};

impl Game for SurvivorIsland {
    const INFO: Info = Info {
        id: "island",
        title: "The Survivor Island",
        blurb: "The sea rises every turn. Raise your land and outlast it.",
        rules_version: 1,
        settings: rules::SETTINGS,
        // Leaving a turn to the hold order is a way to play, and the sea ends every match.
        forfeit_after_missed: None,
        check: |_| Ok(()),
        lessons: &[Lesson::guided(&[("preset", "classic"), ("map", "7")])],
    };

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Vec<Event>;
    type Event = Event;

    fn start(settings: &Settings, Opening { mut dice, .. }: Opening) -> State {
        let (rules, players) = (Rules::new(settings), settings.players());
        let at_random = || 1 + dice.below(LAST_MAP as usize) as u32;
        let map = settings.number("map").unwrap_or_else(at_random);
        let clock = settings.clock().filter(|_| players > 1);
        State { map, clock, ..State::on(Island::generate(rules, map), rules, players) }
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        validate::is_valid_start(state, seats)
    }

    fn pace(state: &State) -> Pace {
        state.clock.map_or(Pace::Untimed, Pace::Clock)
    }

    fn role(state: &State, seat: Seat) -> Role {
        match state.sides.get(seat.index()).map(|side| side.fate) {
            Some(Fate::Standing) if is_over(&state.sides) => Role::Waits,
            Some(Fate::Standing) => Role::Acts,
            _ => Role::Out,
        }
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        validate::check_orders(view, orders)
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
        let is_seen = |event: &&Event| match event {
            Event::Raised { by, .. } | Event::Flooded { by, .. } => viewer.seat() == Some(*by),
            Event::Ended { .. } => true,
        };
        report.iter().filter(is_seen).cloned().collect()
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
        Box::new(ComputerPlayer::new(level, dice))
    }
}
