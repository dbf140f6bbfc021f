//! The match in words. A unit is named as the map shows it: by its kind and its tile.

use ironwake_shared::Seat;
use ironwake_shared::game::Game;
use ironwake_shared::games::mothership::{
    Event, Finish, Kind, MISSIONS, Mothership, Site, Unit, View,
};

use super::Scene;
use crate::games::Participants;
use crate::ui::{LogLine, Tone};

const AIM: &str = "The last Mothership afloat wins.";

/// Such as `Jet F5`.
pub(super) fn title(unit: Unit) -> String {
    format!("{} {}", unit.kind, unit.at)
}

/// What a newcomer needs to know before the first round.
pub(super) fn briefing(scene: &Scene) -> Vec<LogLine> {
    let (aim, tips) = opening_words(scene.view);
    let tips = (!tips.is_empty()).then(|| LogLine::new(Tone::Plain, tips));
    [LogLine::new(Tone::Accent, aim)].into_iter().chain(tips).collect()
}

/// The aim of the match, and how to set about it.
fn opening_words(view: &View) -> (String, &'static str) {
    let index = view.lesson.map(usize::from);
    match index.and_then(|index| Mothership::INFO.lessons.get(index).zip(MISSIONS.get(index))) {
        Some((lesson, mission)) if !view.is_guided() => {
            (format!("{}: sink their Mothership.", lesson.title), mission.briefing)
        }
        _ if view.seat.is_none() || view.is_guided() => (AIM.to_owned(), ""),
        _ => (
            AIM.to_owned(),
            "Take an Island: c points at one, Enter goes. Build with b, and end the round with Space.",
        ),
    }
}

/// What the storm is about to do, or in a mission its par, in at most 21 columns.
pub(super) fn storm(view: &View) -> (Tone, String) {
    let par = view.lesson.and_then(|index| Mothership::INFO.lessons.get(usize::from(index))?.par);
    let ring = view.rules.ring.map(|ring| (ring.begins.saturating_sub(view.round), ring));
    let due = |what, rounds| match rounds {
        1 => (Tone::Warning, format!("{what} next round")),
        _ => (
            if rounds <= 5 { Tone::Warning } else { Tone::Muted },
            format!("{what} in {rounds} rounds"),
        ),
    };
    match (view.rounds_to_storm(), ring, par) {
        (0, ..) => match view.seat.and_then(|seat| view.mothership(seat)) {
            Some(own) => (Tone::Bad, format!("Storm: -{} HP a round", view.storm_damage(own))),
            None => (Tone::Bad, "The storm is blowing".to_owned()),
        },
        (rounds @ ..=5, Some(_), _) => due("Eye ends", rounds),
        (6.., _, Some(par)) => (Tone::Muted, format!("Par is {par} rounds")),
        (_, Some((0, ring)), _) => (Tone::Bad, format!("Storm: -{} HP outside", ring.damage)),
        (_, Some((rounds, _)), _) | (rounds, None, _) => due("Storm", rounds),
    }
}

/// What happened in one step but for the moves, with the gravest first.
pub(super) fn by_gravity(view: &View, people: Participants, events: &[Event]) -> Vec<LogLine> {
    let is_news = |event: &&Event| !matches!(event, Event::Moved { .. });
    let mut events = Vec::from_iter(events.iter().filter(is_news).cloned());
    events.sort_by_key(|event| match event {
        Event::Eliminated { .. } => 0,
        Event::Sunk { .. } => 1,
        Event::Captured { .. } | Event::Neutralised { .. } => 2,
        Event::Clashed { .. } | Event::Shot { .. } | Event::Storm { .. } => 3,
        Event::Repaired { .. } | Event::Built { .. } | Event::Moved { .. } => 4,
    });
    report(view, people, &events)
}

/// One step's events in the order in which they happened.
pub(super) fn report(view: &View, people: Participants, events: &[Event]) -> Vec<LogLine> {
    let round = if view.finish.is_some() { view.round } else { view.round.saturating_sub(1) };
    let only_departures = events.iter().all(|event| matches!(event, Event::Eliminated { .. }));
    let heading = match events {
        [] if round > 0 && view.finish.is_none() => Some(format!("Round {round}: all quiet")),
        _ if only_departures => None,
        _ => Some(format!("Round {round}")),
    };
    let heading = heading.map(|text| LogLine::new(Tone::Accent, text));
    heading.into_iter().chain(events.iter().map(|event| tell(view, people, event))).collect()
}

fn tell(view: &View, people: Participants, event: &Event) -> LogLine {
    let subject = |unit: Unit| format!("{} {}", people.possessive(unit.owner), title(unit));
    let whose =
        |seat| if people.is_viewer(seat) { "your".to_owned() } else { people.possessive(seat) };
    let object = |unit: Unit| format!("{} {}", whose(unit.owner), title(unit));
    let who = |seat| people.subject(seat);
    let if_own = |seat, tone| if people.is_viewer(seat) { tone } else { Tone::Plain };
    let blow = |by: Option<Seat>, to: Option<Seat>| match by {
        _ if to.is_some_and(|seat| people.is_viewer(seat)) => Tone::Bad,
        Some(seat) => if_own(seat, Tone::Good),
        None => Tone::Plain,
    };
    let (tone, text) = match *event {
        Event::Moved { unit, ref path } => {
            let from = Unit { at: path.first().copied().unwrap_or(unit.at), ..unit };
            (Tone::Muted, format!("{} moved to {}", subject(from), unit.at))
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
            let tone = if people.is_viewer(unit.owner) { Tone::Bad } else { Tone::Warning };
            (tone, format!("{} {fate}", subject(unit)))
        }
        Event::Eliminated { seat } if people.is_viewer(seat) => {
            (Tone::Bad, "You are out".to_owned())
        }
        Event::Eliminated { seat } => (Tone::Warning, format!("{} is out", people.name(seat))),
        Event::Captured { by, site, at } => {
            (if_own(by, Tone::Good), format!("{} captured the {} at {at}", who(by), site.name()))
        }
        Event::Neutralised { by, from, site, at } => {
            let is_flooded = view.exposure(at, 0) > 0 && site == Site::Island;
            let captor = by.map_or(if is_flooded { "The storm" } else { "Someone" }, who);
            let text = format!("{captor} turned {} {} at {at} neutral", whose(from), site.name());
            (blow(by, Some(from)), text)
        }
        Event::Repaired { unit, amount } => {
            (if_own(unit.owner, Tone::Good), format!("{} repaired {amount} HP", subject(unit)))
        }
        Event::Built { unit } => {
            let text = format!("{} built a {} at {}", who(unit.owner), unit.kind, unit.at);
            (if_own(unit.owner, Tone::Good), text)
        }
    };
    LogLine::new(tone, text)
}

/// How one player is doing, as far as the viewer knows.
pub(super) fn standing(view: &View, people: Participants, seat: Seat) -> LogLine {
    let name = people.name(seat);
    let Some(player) = view.player(seat).filter(|player| player.afloat) else {
        return LogLine::new(Tone::Muted, format!("{name}: out"));
    };
    let hull = view.mothership(seat).map_or("unseen".to_owned(), |unit| format!("{} HP", unit.hp));
    let (islands, credits) = (view.islands(seat), player.credits);
    let text = format!("{name}: Mothership {hull}, Islands {islands}, credits {credits}");
    LogLine::new(Tone::Player(seat), text)
}

/// Why the match ended as it did.
pub(super) fn explain(view: &View, people: Participants) -> String {
    const TOGETHER: &str = "The last Motherships sank together";
    let had = |seat| if people.is_viewer(seat) { "you" } else { people.name(seat) };
    match view.finish {
        Some(Finish::LastAfloat(seat)) => {
            format!("{} Mothership is the last afloat.", people.possessive(seat))
        }
        Some(Finish::MostHp(seat)) => format!("{TOGETHER}, and {} had the most HP.", had(seat)),
        Some(Finish::MostIslands(seat)) => {
            format!("{TOGETHER}, and {} had the most Islands.", had(seat))
        }
        Some(Finish::Draw(_)) | None => format!("{TOGETHER}, level on HP and Islands."),
    }
}
