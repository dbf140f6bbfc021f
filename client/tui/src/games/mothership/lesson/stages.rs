//! What the pupil should do next. It is worked out afresh from the view, so the lesson follows a
//! player who strays, loses a ship or comes back another day.

use ironwake_shared::games::mothership::{
    Action, Build, Builder, Kind, Order, Orders, Site, Unit, View,
};
use ironwake_shared::{Seat, Tile};

use crate::games::mothership::choices;

/// The lesson's stages, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Capture,
    Move,
    Build,
    Island,
    Counter,
    Triangle,
    Finish,
}

impl Stage {
    pub(super) const COUNT: usize = Self::Finish as usize + 1;

    /// Its title, and the one thing that it teaches.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Capture => {
                ("Capture", "Your units have capitals, as S7. Take the Shipyard, to build ships.")
            }
            Self::Move => (
                "Move",
                "A Shipyard builds only while nothing stands on it. Lighter water is in reach.",
            ),
            Self::Build => ("Build", "Credits buy units. Build a Destroyer: it beats their Jet."),
            Self::Island => {
                ("Islands", "Each Island pays a credit a round, and makes room for one more unit.")
            }
            Self::Counter => (
                "Attack",
                "Destroyers beat Jets. An order stands until it is done, so give it only once.",
            ),
            Self::Triangle => (
                "The triangle",
                "Submarines beat Destroyers, and Jets beat Submarines. The u key shows it all.",
            ),
            Self::Finish => (
                "Win",
                "Sink their Mothership to win. Send all your ships: they move and fire together.",
            ),
        }
    }
}

/// One thing for the pupil to order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// An order, and the tile at which to point for it.
    Order(Unit, Order, Tile),
    Build(Build, Tile),
}

/// The stage that `view` has reached, and all that its next round calls for.
pub(super) fn next(view: &View) -> Option<(Stage, Vec<Task>)> {
    let seat = view.seat.filter(|&seat| view.is_guided() && seat == Seat(0))?;
    let flagship = view.mothership(seat)?;
    let own = |kind| view.own_units().find(|unit| unit.kind == kind);
    let enemy = |kind| view.units().find(|unit| unit.kind == kind && unit.owner != seat);
    let site = |site| view.resources().find(|resource| resource.site == site);
    let (yard, island) = (site(Site::Shipyard)?, site(Site::Island)?);
    let capture = |to| {
        let can_capture = |unit: &Unit| view.rules.units[unit.kind].captures;
        let captor = match view.unit_at(to).filter(|unit| unit.owner == seat) {
            Some(unit) if !can_capture(&unit) => return make_way(view, unit),
            Some(unit) => unit,
            None => own(Kind::Submarine).or(own(Kind::Destroyer)).unwrap_or(flagship),
        };
        Some(Task::Order(captor, Order::Go { to, action: Action::Capture }, to))
    };
    let chase = |unit, enemy: Unit| Task::Order(unit, Order::Chase { target: enemy.id }, enemy.at);
    let has_room = view.fleet_size(seat) < view.fleet_cap(seat);
    let blocker = view.unit_at(yard.at).filter(|unit| unit.owner == seat);
    let build = |kind: Kind| match (view.rules.units[kind].built_by?, blocker) {
        (Builder::Slipway, Some(unit)) => make_way(view, unit),
        (Builder::Slipway, None) => Some(Task::Build(Build { builder: yard.id, kind }, yard.at)),
        (Builder::Deck, _) => None,
    };
    let ships = view.own_units().filter(|&unit| unit != flagship);
    let attack = |kind, enemy| match own(kind) {
        Some(unit) => Some(vec![chase(unit, enemy)]),
        None if has_room => Some(vec![build(kind)?]),
        None => Some(ships.clone().map(|unit| chase(unit, enemy)).collect()),
    };

    let jet = enemy(Kind::Jet);
    Some(if yard.owner != Some(seat) {
        (Stage::Capture, vec![capture(yard.at)?])
    } else if jet.is_some() && own(Kind::Destroyer).is_none() && has_room {
        (if blocker.is_some() { Stage::Move } else { Stage::Build }, vec![build(Kind::Destroyer)?])
    } else if island.owner != Some(seat) {
        (Stage::Island, vec![capture(island.at)?])
    } else if let Some(jet) = jet {
        (Stage::Counter, attack(Kind::Destroyer, jet)?)
    } else if let Some(destroyer) = enemy(Kind::Destroyer) {
        (Stage::Triangle, attack(Kind::Submarine, destroyer)?)
    } else {
        let target = enemy(Kind::Mothership)?;
        let assault: Vec<_> = ships.clone().map(|unit| chase(unit, target)).collect();
        (Stage::Finish, if assault.is_empty() { vec![build(Kind::Destroyer)?] } else { assault })
    })
}

/// A move to open water, southwards if possible, which is the way to the Island.
fn make_way(view: &View, unit: Unit) -> Option<Task> {
    let is_open = |&tile: &Tile| view.unit_at(tile).is_none() && view.resource_at(tile).is_none();
    let south = unit.at.offset(0, 2).unwrap_or(unit.at);
    let to = view.board.within(unit.at, 2).filter(is_open).min_by_key(|to| to.distance(south))?;
    Some(Task::Order(unit, choices::obvious(view, &Orders::default(), unit, to)?, to))
}
