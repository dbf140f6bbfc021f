//! Orders and events in words. Routine work is left to the map.

use ironwake_shared::games::outfish::{Event, Finish, Order, Side, Target, Unit, View, Ward};

use super::{Scene, pieces};
use crate::ui::{LogLine, Tone};

/// A hub under fire is reported each time that it has lost this much more.
const ALARM_STEP: i16 = 40;

pub(super) fn order(view: &View, order: &Order) -> String {
    let name = |id| view.unit(id).map_or("the hub".into(), |unit| unit.to_string());
    match *order {
        Order::Queue(ref kinds) if !kinds.is_empty() => {
            format!("build {}", pieces::initials(kinds))
        }
        Order::Idle | Order::Queue(_) => "queue nothing".into(),
        Order::Goto(cell) => format!("go to {cell}"),
        Order::Harvest { resource, near, depot } => {
            let depot = depot.map(|id| format!(" for {}", name(id))).unwrap_or_default();
            format!("gather {resource} at {near}{depot}")
        }
        Order::Ferry { post, load } => format!("ferry loads of {load} from {post}"),
        Order::Supply { post, resource, load } => format!("supply {load} {resource} at {post}"),
        Order::Guard(Ward::Cell(cell)) => format!("guard {cell}"),
        Order::Guard(Ward::Unit(id)) => format!("guard {}", name(id)),
        Order::AttackMove(cell) => format!("attack towards {cell}"),
        Order::WallLine { from, to } => format!("wall from {from} to {to}"),
    }
}

pub(super) fn briefing(scene: &Scene) -> LogLine {
    let rounds = scene.view.rules.rounds;
    let aim = format!("Sink the other hub, or hold more fish after round {rounds}.");
    LogLine::new(Tone::Plain, aim)
}

pub(super) fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
    let view = scene.view;
    let is_own = |side| view.side == Some(side);
    let name = |unit: Unit| format!("{} {unit}", scene.possessive(unit.side.seat()));
    let loss = |side| match view.side {
        None => Tone::Player(Side::seat(side)),
        Some(_) if is_own(side) => Tone::Bad,
        Some(_) => Tone::Good,
    };
    let tell = |event: &Event| {
        let (tone, text) = match *event {
            Event::Sank(unit) => (loss(unit.side), format!("{} sank at {}.", name(unit), unit.at)),
            Event::Launched(unit) => {
                let is_threat = view.rules.units[unit.kind].weapon.is_some();
                (is_threat || !is_own(unit.side.rival())).then_some(())?;
                (Tone::Player(unit.side.seat()), format!("{} is launched.", name(unit)))
            }
            Event::WallFell { side, at, decayed: false } => {
                (loss(side), format!("The wall at {at} is breached."))
            }
            Event::Traded { side, fish, metal } if is_own(side) => {
                (Tone::Plain, format!("You traded {fish} fish for {metal} metal."))
            }
            // A standing order tries again, so its troubles show beside the unit instead.
            Event::Failed { unit, why, standing: false, .. } => {
                (Tone::Warning, format!("{} failed: {why}.", name(view.unit(unit)?)))
            }
            _ => return None,
        };
        Some(LogLine::new(tone, text))
    };
    let alarm = |side: Side| {
        let hub = view.hub(side).filter(|hub| hub.hp > 0)?;
        let hits = events.iter().filter_map(|event| match *event {
            Event::Fired { target, damage, .. } if target == Target::Unit(hub.id) => Some(damage),
            _ => None,
        });
        let before = hits.fold(hub.hp, |hp, damage| hp.saturating_add(damage.into()));
        let text = format!("{} is under fire: {} HP left.", name(hub), hub.hp);
        (before / ALARM_STEP != hub.hp / ALARM_STEP).then(|| LogLine::new(loss(side), text))
    };
    events.iter().filter_map(tell).chain(Side::BOTH.into_iter().filter_map(alarm)).collect()
}

pub(super) fn explain(scene: &Scene) -> String {
    let (view, name) = (scene.view, |side: Side| scene.name(side.seat()));
    match view.finish {
        Some(Finish::LastHub(side)) => {
            let whose = if view.side == Some(side.rival()) { "your" } else { "the other" };
            format!("{} sank {whose} hub in round {}.", scene.subject(side.seat()), view.round)
        }
        Some(Finish::MoreFish(side)) => {
            let (more, fewer) = (view.fish(side), view.fish(side.rival()));
            format!("{} has more fish: {more} to {fewer}.", name(side))
        }
        Some(Finish::SounderHub(side)) => {
            format!("The fish are level, and {} has the sounder hub.", name(side))
        }
        Some(Finish::Stayed(side)) => format!("{} has the sea alone.", name(side)),
        Some(Finish::Draw) | None => "The fish are level, and so are the hubs.".into(),
    }
}
