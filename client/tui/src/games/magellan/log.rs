//! The match in words. Hits come every tick, so the maze shows them and the log does not.

use ironwake_shared::Seat;
use ironwake_shared::games::magellan::{Event, Phase, TICK, View, Weapon};

use super::Scene;
use super::colours::wearer;
use crate::ui::text::countdown;
use crate::ui::{LogLine, Tone};

pub(super) fn weapon(weapon: Weapon) -> &'static str {
    match weapon {
        Weapon::Nothing => "unarmed",
        Weapon::Cannon => "cannon",
        Weapon::Blade => "blade",
    }
}

/// The phase, and the time that is left of it.
pub(super) fn stage(view: &View) -> String {
    let (name, end) = match view.phase() {
        Phase::Discovery => ("coins", view.rules.discovery_ticks),
        Phase::Acquisition => ("treasure", view.rules.ticks),
    };
    format!("{name} {}", countdown(TICK * end.saturating_sub(view.tick).into()))
}

pub(super) fn briefing() -> [LogLine; 2] {
    ["The walls are invisible until hit.", "Coins first, then one treasure."]
        .map(|text| LogLine::new(Tone::Muted, text))
}

pub(super) fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
    let line = |event: &Event| match *event {
        Event::Collected { by, coin, points } if coin.value == scene.view.rules.treasure_value => {
            let text = format!("{} took the treasure: +{points}.", scene.subject(by));
            Some(LogLine::new(Tone::Player(wearer(scene.viewer, by)), text))
        }
        Event::Collected { by, points, .. } if scene.is_viewer(by) => {
            Some(LogLine::new(Tone::Good, format!("You took a coin: +{points}.")))
        }
        Event::Died { victim } => death(scene, victim, events),
        Event::TreasureAppeared { treasure } => {
            Some(LogLine::new(Tone::Warning, format!("The treasure is out: {}!", treasure.value)))
        }
        Event::Left { seat } => {
            Some(LogLine::new(Tone::Muted, format!("{} left.", scene.subject(seat))))
        }
        // Those who begin a game are in the scores for all to see.
        Event::Joined { seat } => (scene.view.tick > 0).then(|| {
            LogLine::new(
                Tone::Player(wearer(scene.viewer, seat)),
                format!("{} joined.", scene.subject(seat)),
            )
        }),
        Event::Hit { .. } | Event::Collected { .. } | Event::Respawned { .. } => None,
    };
    events.iter().filter_map(line).collect()
}

/// A player hears only of the deaths that they had a part in.
fn death(scene: &Scene, dead: Seat, events: &[Event]) -> Option<LogLine> {
    let killers = events.iter().filter_map(|event| match *event {
        Event::Hit { by, victim, .. } if victim == dead => Some(by),
        _ => None,
    });
    let killer = killers.max_by_key(|&seat| scene.is_viewer(seat))?;
    let (victim, tone) = match scene.viewer.seat() {
        Some(own) if own == dead => ("you", Tone::Bad),
        Some(own) if own == killer => (scene.name(dead), Tone::Good),
        Some(_) => return None,
        None => (scene.name(dead), Tone::Player(wearer(scene.viewer, killer))),
    };
    Some(LogLine::new(tone, format!("{} killed {victim}.", scene.subject(killer))))
}

pub(super) fn explain(scene: &Scene) -> String {
    let view = scene.view;
    let how = if view.coins().is_empty() { "The treasure was taken" } else { "Time ran out" };
    let scores = Vec::from_iter(view.field.iter().flat_map(|it| &it.agents).map(|it| it.score));
    let best = scores.iter().copied().max().unwrap_or(0);
    match view.own.map(|own| own.score) {
        _ if scores.len() == 1 => format!("{how}."),
        None => format!("{how}. The best score is {best}."),
        Some(own) if own == best => format!("{how}. Nobody beat your {own}."),
        Some(own) => {
            let place = 1 + scores.iter().filter(|&&score| score > own).count();
            format!("{how}. Your {own} ranks {place} of {}; the best is {best}.", scores.len())
        }
    }
}
