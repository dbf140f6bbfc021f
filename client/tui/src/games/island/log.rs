//! A match in words.

use ironwake_shared::Seat;
use ironwake_shared::games::island::{Event, Fate, Flooding, Rules, Side};

use super::Scene;
use crate::ui::{LogLine, Tone};

/// `1 turn`, or `2 turns`.
pub(super) fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// The rules' name, such as `Classic, seep`.
pub(super) fn title(rules: Rules) -> String {
    let preset = rules.preset().unwrap_or("Custom");
    let flooding = match rules.flooding {
        Flooding::Seep => "seep",
        Flooding::Breach => "breach",
    };
    format!("{preset}, {flooding}")
}

pub(super) fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
    let sides = Seat::all(scene.view.sides.len()).zip(&scene.view.sides);
    let turns = sides.filter_map(|(seat, side)| turn(scene, seat, side, events));
    let ends = events.iter().filter_map(|event| match *event {
        Event::Ended { by, fate, turns } => Some(end(scene, by, fate, turns)),
        Event::Raised { .. } | Event::Flooded { .. } => None,
    });
    turns.chain(ends).collect()
}

fn turn(scene: &Scene, seat: Seat, side: &Side, events: &[Event]) -> Option<LogLine> {
    let changes = Vec::from_iter(events.iter().filter_map(|event| match event {
        Event::Raised { by, cells } if *by == seat => {
            Some(format!("made {}", count(cells.len() as u64, "raise")))
        }
        Event::Flooded { by, cells } if *by == seat => {
            Some(format!("lost {}", count(cells.len() as u64, "cell")))
        }
        _ => None,
    }));
    let turn = side.score.turns.saturating_add((side.fate == Fate::Sunk).into());
    let (who, dry) = (scene.subject(seat), side.dry);
    let text = format!("Turn {turn}: {who} {}, leaving {dry} dry.", changes.join(" and "));
    (!changes.is_empty()).then(|| LogLine::new(Tone::Plain, text))
}

fn end(scene: &Scene, seat: Seat, fate: Fate, turns: u16) -> LogLine {
    let (who, turns) = (scene.subject(seat), count(turns, "turn"));
    let text = match fate {
        Fate::Left => format!("{who} left after {turns}."),
        Fate::Sunk => format!("{who} went under after {turns}."),
        Fate::Standing | Fate::Lasted => format!("{who} lasted all {turns}."),
    };
    if is_playing_on(scene) {
        return LogLine::new(Tone::Good, format!("{text} The race is yours: play on for a score."));
    }
    LogLine::new(Tone::Warning, text)
}

/// Whether the viewer has outlived their rival, and still has an island.
pub(super) fn is_playing_on(scene: &Scene) -> bool {
    let fates = [scene.view.own(), scene.view.rival()].map(|side| side.map(|side| side.fate));
    fates == [Some(Fate::Standing), Some(Fate::Sunk)]
}

pub(super) fn explain(scene: &Scene) -> String {
    let lasted = |seat, side: &Side| {
        format!("{} survived {}", scene.subject(seat), count(side.score.turns, "turn"))
    };
    let map = scene.view.map;
    match &scene.view.sides[..] {
        [first, second] if first.score.turns != second.score.turns => {
            format!("{}. {}. This was map {map}.", lasted(Seat(0), first), lasted(Seat(1), second))
        }
        [first, second] => {
            let tiebreak = if first.score.collected != second.score.collected {
                "so the greater income decides"
            } else if first.score.stock != second.score.stock {
                "so the greater stock decides"
            } else {
                "with the same income and stock"
            };
            format!("Both survived {} on map {map}, {tiebreak}.", count(first.score.turns, "turn"))
        }
        [only] => format!("{} on map {map} ({}).", lasted(Seat(0), only), title(scene.view.rules)),
        _ => String::new(),
    }
}
