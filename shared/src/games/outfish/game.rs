//! The [`Game`] implementation, through which the server plays.

use super::{
    ComputerPlayer, Event, Finish, Orders, OutFish, Params, Rules, Side, State, View, resolve,
    rules, validate,
};
use crate::game::{
    Computer, Game, Illegal, Info, Lesson, Level, OldRules, Opening, Pace, Role, Settings, Verdict,
};
use crate::{Dice, Seat, Viewer};

impl Game for OutFish {
    const INFO: Info = Info {
        id: "outfish",
        title: "Out Fish The Sea",
        blurb: "Set a fleet to work, then out-fish your rival or sink their hub.",
        rules_version: 2,
        settings: rules::SETTINGS,
        // A fleet under standing orders needs none for many rounds.
        forfeit_after_missed: None,
        check: |_| Ok(()),
        lessons: &[Lesson::guided(&[("rounds", "100")])],
    };
    const OLD_RULES: &[OldRules<Self>] =
        &[OldRules { start: OldRules::<Self>::without_first_flag, settings: &[] }];

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Vec<Event>;
    type Event = Event;

    fn start(settings: &Settings, _: Opening) -> State {
        let mut rules = Rules::default();
        rules.rounds = settings.word("rounds").parse().unwrap_or(rules.rounds);
        State { clock: settings.clock(), ..State::new(rules) }
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        validate::is_valid_start(state, seats)
    }

    fn pace(state: &State) -> Pace {
        state.clock.map_or(Pace::Untimed, Pace::Clock)
    }

    fn role(_: &State, _: Seat) -> Role {
        Role::Acts
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        validate::check_orders(view, orders)
    }

    fn resolve(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
        resolve::round(state, orders)
    }

    fn withdraw(state: &mut State, seats: &[Seat]) -> Vec<Event> {
        let stayer = Side::BOTH.into_iter().find(|side| !seats.contains(&side.seat()));
        state.finish = Some(stayer.map_or(Finish::Draw, Finish::Stayed));
        Vec::new()
    }

    fn view(state: &State, viewer: Viewer) -> View {
        let own = viewer.seat().and_then(Side::of);
        state.view(own, |side| Some(side) == own)
    }

    fn events(_: &State, report: &Vec<Event>, viewer: Viewer) -> Vec<Event> {
        let is_seen = |event: &&Event| match event {
            Event::Failed { side, .. } => viewer == side.seat().into(),
            _ => true,
        };
        report.iter().filter(is_seen).cloned().collect()
    }

    fn reveal(state: &State, report: Option<&Vec<Event>>, viewer: Viewer) -> (View, Vec<Event>) {
        (
            state.view(viewer.seat().and_then(Side::of), |_| true),
            report.cloned().unwrap_or_default(),
        )
    }

    fn verdicts(state: &State) -> Option<Vec<Verdict>> {
        state.finish.map(|finish| Side::BOTH.map(|side| finish.verdict(side)).into())
    }

    fn computer(level: Level, dice: Dice) -> Box<dyn Computer<Self>> {
        Box::new(ComputerPlayer::new(Params::of(level), dice))
    }
}
