//! The match in words.

use ironwake_shared::Seat;
use ironwake_shared::games::mothership::{Event, Finish, Kind, Unit};

use super::Scene;
use crate::ui::{LogLine, Tone};

/// A unit's name within its fleet, such as `Jet 2`.
pub(super) fn title(unit: Unit) -> String {
    match unit.kind {
        Kind::Mothership => unit.kind.to_string(),
        kind => format!("{kind} {}", unit.number()),
    }
}

/// What a newcomer needs to know before the first round.
pub(super) fn briefing(scene: &Scene) -> Vec<LogLine> {
    let mut lines = vec![LogLine::new(Tone::Accent, "The last Mothership afloat wins.")];
    if scene.view.seat.is_some() && !scene.view.lesson {
        let tips = [
            "Send yours to a Shipyard: point at it, then Enter.",
            "Build a Jet with b, and end the round with Space.",
        ];
        lines.extend(tips.map(|tip| LogLine::new(Tone::Plain, tip)));
    }
    lines
}

/// The same lines as [`log_lines`] with the gravest last, since a short log shows only its end.
pub(super) fn by_gravity(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
    let mut events = events.to_vec();
    events.sort_by_key(|event| match event {
        Event::Moved { .. } => 0,
        Event::Repaired { .. } | Event::Built { .. } => 1,
        Event::Captured { .. } | Event::Neutralised { .. } => 2,
        Event::Clashed { .. } | Event::Shot { .. } | Event::Storm { .. } => 3,
        Event::Sunk { .. } | Event::Eliminated { .. } => 4,
    });
    log_lines(scene, &events)
}

/// One step's events in the order in which they happened.
pub(super) fn log_lines(scene: &Scene, events: &[Event]) -> Vec<LogLine> {
    let view = scene.view;
    let round = if view.finish.is_some() { view.round } else { view.round.saturating_sub(1) };
    let only_departures = events.iter().all(|event| matches!(event, Event::Eliminated { .. }));
    let heading = match events {
        [] if round > 0 && scene.outcome.is_none() => Some(format!("Round {round}: all quiet")),
        _ if only_departures => None,
        _ => Some(format!("Round {round}")),
    };
    let heading = heading.map(|text| LogLine::new(Tone::Accent, text));
    heading.into_iter().chain(events.iter().map(|event| tell(scene, event))).collect()
}

fn tell(scene: &Scene, event: &Event) -> LogLine {
    let subject = |unit: Unit| format!("{} {}", scene.possessive(unit.owner), title(unit));
    let whose =
        |seat| if scene.is_viewer(seat) { "your".to_owned() } else { scene.possessive(seat) };
    let object = |unit: Unit| format!("{} {}", whose(unit.owner), title(unit));
    let who = |seat| scene.subject(seat);
    let if_own = |seat, tone| if scene.is_viewer(seat) { tone } else { Tone::Plain };
    let blow = |by: Option<Seat>, to: Option<Seat>| match by {
        _ if to.is_some_and(|seat| scene.is_viewer(seat)) => Tone::Bad,
        Some(seat) => if_own(seat, Tone::Good),
        None => Tone::Plain,
    };
    let (tone, text) = match *event {
        Event::Moved { unit, .. } => {
            (Tone::Muted, format!("{} moved to {}", subject(unit), unit.at))
        }
        Event::Clashed { at, units: [a, b] } => {
            (Tone::Warning, format!("{} and {} clashed at {at}", subject(a), object(b)))
        }
        Event::Shot { by, target, damage } => {
            let attacker = by.map_or_else(|| "An unseen enemy".to_owned(), subject);
            let victim = target.map_or_else(|| "an unseen enemy".to_owned(), object);
            let tone = blow(by.map(|unit| unit.owner), target.map(|unit| unit.owner));
            (tone, format!("{attacker} hit {victim} for {damage}"))
        }
        Event::Storm { unit, damage } => {
            (if_own(unit.owner, Tone::Bad), format!("The storm hit {} for {damage}", object(unit)))
        }
        Event::Sunk { unit } => {
            let fate = if unit.kind == Kind::Jet { "was shot down" } else { "sank" };
            let tone = if scene.is_viewer(unit.owner) { Tone::Bad } else { Tone::Warning };
            (tone, format!("{} {fate} at {}", subject(unit), unit.at))
        }
        Event::Eliminated { seat } if scene.is_viewer(seat) => {
            (Tone::Bad, "You are out".to_owned())
        }
        Event::Eliminated { seat } => (Tone::Warning, format!("{} is out", scene.name(seat))),
        Event::Captured { by, site, at } => {
            (if_own(by, Tone::Good), format!("{} captured the {} at {at}", who(by), site.name()))
        }
        Event::Neutralised { by, from, site, at } => {
            let captor = by.map_or("Someone", who);
            let text = format!("{captor} turned {} {} at {at} neutral", whose(from), site.name());
            (blow(by, Some(from)), text)
        }
        Event::Repaired { unit, amount } => {
            (if_own(unit.owner, Tone::Good), format!("{} repaired {amount} HP", subject(unit)))
        }
        Event::Built { unit } => {
            let text = format!("{} built {} at {}", who(unit.owner), title(unit), unit.at);
            (if_own(unit.owner, Tone::Good), text)
        }
    };
    LogLine::new(tone, text)
}

/// How one player is doing, as far as the viewer knows.
pub(super) fn standing(scene: &Scene, seat: Seat) -> LogLine {
    let (view, name) = (scene.view, scene.name(seat));
    let Some(player) = view.player(seat).filter(|player| player.afloat) else {
        return LogLine::new(Tone::Muted, format!("{name}: out"));
    };
    let hull = view.mothership(seat).map_or("unseen".to_owned(), |unit| format!("{} HP", unit.hp));
    let (islands, credits) = (view.islands(seat), player.credits);
    let text = format!("{name}: Mothership {hull}, Islands {islands}, credits {credits}");
    LogLine::new(Tone::Player(seat), text)
}

/// Why the match ended as it did.
pub(super) fn explain(scene: &Scene) -> String {
    const TOGETHER: &str = "The last Motherships sank together";
    let had = |seat| if scene.is_viewer(seat) { "you" } else { scene.name(seat) };
    match scene.view.finish {
        Some(Finish::LastAfloat(seat)) => {
            format!("{} Mothership is the last afloat.", scene.possessive(seat))
        }
        Some(Finish::MostHp(seat)) => format!("{TOGETHER}, and {} had the most HP.", had(seat)),
        Some(Finish::MostIslands(seat)) => {
            format!("{TOGETHER}, and {} had the most Islands.", had(seat))
        }
        Some(Finish::Draw(_)) | None => format!("{TOGETHER}, level on HP and Islands."),
    }
}
