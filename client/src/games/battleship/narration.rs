//! A match in words, the same in the log and in plain mode.

use ironwake_shared::games::battleship::{Event, Impact, SEATS, Shot, View, opponent};
use ironwake_shared::{Seat, Text};

use crate::ui::{LogLine, Tone};

/// One event as the holder of `view` reads it, such as `You fire at H4: miss`.
pub(super) fn describe(event: Event, view: &View, names: &[Text]) -> LogLine {
    let (Event::Shot(Shot { by, .. }) | Event::PlacedAtRandom { by } | Event::FiredAtRandom { by }) =
        event;
    let mine = view.seat == Some(by);
    let (who, fire, their) =
        if mine { ("You", "fire", "your") } else { (name(names, by), "fires", "their") };
    let late = |what| {
        LogLine::new(Tone::Warning, format!("{who} ran out of time, so {their} {what} at random"))
    };
    match event {
        Event::PlacedAtRandom { .. } => late("fleet is placed"),
        Event::FiredAtRandom { .. } => late("guns fire"),
        Event::Shot(Shot { at, result, .. }) => {
            let tone = match result {
                Impact::Miss => Tone::Plain,
                _ if mine => Tone::Good,
                _ if view.seat.is_some() => Tone::Bad,
                _ => Tone::Player(by),
            };
            let ship = result.ship().map(|ship| format!(" {ship}")).unwrap_or_default();
            LogLine::new(tone, format!("{who} {fire} at {at}: {}{ship}", result.word()))
        }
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
