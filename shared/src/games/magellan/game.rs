//! The [`Game`] implementation, through which the server plays.

use super::computer::{ComputerPlayer, Params};
use super::{
    Agent, Event, MOST_AGENTS, Magellan, Orders, Rules, State, TICK, View, resolve, rules, validate,
};
use crate::game::{
    Computer, Game, Illegal, Info, Joining, Lesson, Level, OldRules, Opening, Pace, Role, Score,
    Settings, Verdict,
};
use crate::{Dice, Seat, Viewer};

impl Game for Magellan {
    const INFO: Info = Info {
        id: "magellan",
        title: "Magellan",
        blurb: "Feel your way through an invisible maze, in real time.",
        rules_version: 2,
        settings: rules::SETTINGS,
        // Sending nothing is how an agent keeps its course.
        forfeit_after_missed: None,
        check: |_| Ok(()),
        lessons: &[Lesson::guided(&[("ticks", "300")])],
    };
    const OLD_RULES: &[OldRules<Self>] =
        &[OldRules { start: OldRules::<Self>::without_first_flag, settings: &[("wait", "false")] }];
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
        validate::is_valid_start(state, seats)
    }

    fn pace(state: &State) -> Pace {
        if state.rules.waits { Pace::Untimed } else { Pace::Tick(TICK) }
    }

    fn role(state: &State, seat: Seat) -> Role {
        state.role(seat)
    }

    fn check(_: &View, orders: &Orders) -> Result<(), Illegal> {
        validate::check_orders(orders)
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
        // A dead agent's player hears only of what happened to that agent.
        let Some(seat) = state.blinded(viewer) else { return report.clone() };
        let is_seen = |event: &&Event| matches!(**event, Event::Hit { victim, .. } | Event::Died { victim } if victim == seat);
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
        Box::new(ComputerPlayer::new(Params::of(level), dice))
    }
}
