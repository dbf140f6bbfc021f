//! Out Fish The Sea: two fleets gather and fight, until a hub falls or the fish are counted.

mod action;
mod cells;
mod chart;
mod computer;
mod event;
mod goods;
mod json;
mod map;
mod orders;
mod parts;
mod resolve;
mod rules;
mod soundness;
mod standing;
mod state;
#[cfg(test)]
mod tests;
mod travel;
mod view;

pub use self::action::{Action, Failure, Target, Transfer};
pub use self::cells::Cells;
pub use self::chart::Chart;
// For the benchmark, which sets doctrines against each other.
#[doc(hidden)]
pub use self::computer::{ComputerPlayer, Params};
pub use self::event::Event;
pub use self::goods::{ByResource, Goods, Hold, Resource};
pub use self::map::{Area, HEIGHT, Side, Size, WIDTH, is_charted};
pub use self::orders::{MOST_QUEUED, Order, Orders, Ward};
pub(crate) use self::parts::{Barrier, Harvester, Mason, Parts, Sea, Setback};
pub use self::parts::{Deposit, Kind, Unit, Wall, Weapon};
pub use self::rules::{Biome, Class, Classes, Rules, WallRules};
pub use self::state::State;
pub use self::view::{Finish, View, ViewDelta};
use crate::game::{
    Computer, Game, Illegal, Info, Level, Opening, Pace, Role, Setting, Settings, Values, Verdict,
};
use crate::{Dice, Seat, Viewer};

const CLOCK: Setting =
    Setting::clock("5", "The longest that a round waits for a slow link or bot.");

const ROUNDS: Setting = Setting {
    key: "rounds",
    help: "When the fish are counted, if both hubs still stand.",
    values: Values::OneOf(&["100", "200", "300", "450", "600"]),
    default: "300",
};

/// The game of Out Fish The Sea.
#[derive(Clone, Copy, Debug)]
pub struct OutFish;

impl Game for OutFish {
    const INFO: Info = Info {
        id: "outfish",
        title: "Out Fish The Sea",
        blurb: "Set a fleet to work, then out-fish your rival or sink their hub.",
        rules_version: 1,
        settings: &[CLOCK, ROUNDS],
        // A fleet under standing orders needs none for many rounds.
        forfeit_after_missed: None,
        has_lesson: false,
    };

    type State = State;
    type View = View;
    type Orders = Orders;
    type Report = Vec<Event>;
    type Event = Event;

    fn start(settings: &Settings, _: Opening) -> State {
        let mut rules = Rules::default();
        rules.rounds = settings.word(ROUNDS.key).parse().unwrap_or(rules.rounds);
        State { clock: settings.clock(), ..State::new(rules) }
    }

    fn is_valid_start(state: &State, seats: usize) -> bool {
        soundness::is_valid_start(state, seats)
    }

    fn pace(state: &State) -> Pace {
        state.clock.map_or(Pace::Untimed, Pace::Clock)
    }

    fn role(_: &State, _: Seat) -> Role {
        Role::Acts
    }

    fn check(view: &View, orders: &Orders) -> Result<(), Illegal> {
        orders.check(view)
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
        computer::new(level, dice)
    }
}
