//! A match in words, the same in the log and in plain mode.

use ironwake_shared::games::battleship::{Event, Impact, SEATS, Shot, View, opponent};
use ironwake_shared::{Seat, Text};

use crate::ui::{LogLine, Tone};

/// One event as the holder of `view` reads it, such as `You fire at H4: miss`.
pub(super) fn describe(event: Event, view: &View, names: &[Text]) -> LogLine {
    let (by, what) = match event {
        Event::Shot(shot) => return report(shot, &shot.at.to_string(), view, names),
        Event::PlacedAtRandom { by } => (by, "fleet is placed"),
        Event::FiredAtRandom { by } => (by, "guns fire"),
    };
    let (who, their) =
        if view.seat == Some(by) { ("You", "your") } else { (name(names, by), "their") };
    LogLine::new(Tone::Warning, format!("{who} ran out of time, so {their} {what} at random"))
}

/// The log's lines for `events`. A salvo's misses share a line, or the reply to it would push its
/// hits out of sight.
pub(super) fn lines(events: &[Event], view: &View, names: &[Text]) -> Vec<LogLine> {
    let same_salvo =
        |a: &Event, b: &Event| matches!((a, b), (Event::Shot(a), Event::Shot(b)) if a.by == b.by);
    let miss = |event: &Event| match *event {
        Event::Shot(shot) if shot.result == Impact::Miss => Some(shot),
        _ => None,
    };
    let mut lines = Vec::new();
    for salvo in events.chunk_by(same_salvo) {
        if let Some(first) = salvo.iter().find_map(miss) {
            let cells: Vec<_> = salvo.iter().filter_map(miss).map(|m| m.at.to_string()).collect();
            lines.push(report(first, &cells.join(", "), view, names));
        }
        let others = salvo.iter().filter(|event| miss(event).is_none());
        lines.extend(others.map(|&event| describe(event, view, names)));
    }
    lines
}

/// Who fired `shot` at `cells`, and what came of it.
fn report(Shot { by, result, .. }: Shot, cells: &str, view: &View, names: &[Text]) -> LogLine {
    let mine = view.seat == Some(by);
    let (who, fire) = if mine { ("You", "fire") } else { (name(names, by), "fires") };
    let tone = if result == Impact::Miss { Tone::Plain } else { tone(by, view) };
    let ship = result.ship().map(|ship| format!(" {ship}")).unwrap_or_default();
    LogLine::new(tone, format!("{who} {fire} at {cells}: {}{ship}", result.word()))
}

/// What a hit `by` this seat means to the holder of `view`.
pub(super) fn tone(by: Seat, view: &View) -> Tone {
    match view.seat {
        Some(seat) if seat == by => Tone::Good,
        Some(_) => Tone::Bad,
        None => Tone::Player(by),
    }
}

/// How a match that was played out ended, as one sentence.
pub(super) fn explain(view: &View, names: &[Text]) -> String {
    let Some(winner) = SEATS.into_iter().find(|&seat| view.waters(seat).afloat() > 0) else {
        return "Both fleets sank in the same round.".to_owned();
    };
    let shots = view.shots.iter().filter(|shot| shot.by == winner).count();
    let (won, lost) = (name(names, winner), name(names, opponent(winner)));
    match view.seat {
        Some(seat) if seat == winner => format!("You sank {lost}'s fleet in {shots} shots."),
        Some(_) => format!("{won} sank your fleet in {shots} shots."),
        None => format!("{won} sank {lost}'s fleet in {shots} shots."),
    }
}

fn name(names: &[Text], seat: Seat) -> &str {
    names.get(seat.index()).map_or("?", |name| name)
}
