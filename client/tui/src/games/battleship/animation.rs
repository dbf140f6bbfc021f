//! When shots fly, splash, burst and sink ships.

use std::borrow::Cow;
use std::ops::Range;
use std::time::Duration;

use ironwake_shared::games::battleship::{Event, Impact, Ship, Shot, View, opponent};
use ironwake_shared::{Seat, Tile};

const FLIGHT: Duration = Duration::from_millis(240);
/// How long a splash or a blast lasts.
const BURST: Duration = Duration::from_millis(400);
const SINKING: Duration = Duration::from_millis(900);
/// The time between the shots of a salvo, and between the blasts along a sinking ship.
const STAGGER: Duration = Duration::from_millis(90);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FlareKind {
    Shell,
    Splash,
    Blast,
    Sinking(Ship),
}

/// One moment of a shell, a splash, a blast or a sinking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flare {
    pub(super) kind: FlareKind,
    pub(super) at: Tile,
    /// From 0 to 1.
    pub(super) progress: f32,
}

struct Cue {
    kind: FlareKind,
    /// Whose waters it is seen in.
    owner: Seat,
    at: Tile,
    time: Range<Duration>,
}

/// The latest shots, which the view already holds.
#[derive(Default)]
pub(super) struct Animation {
    cues: Vec<Cue>,
    landings: Vec<(Duration, Shot)>,
    /// Which fleets were in sight before the first of them.
    visible: [bool; 2],
}

impl Animation {
    pub(super) fn new(visible: [bool; 2]) -> Self {
        Self { visible, ..Self::default() }
    }

    pub(super) fn length(&self) -> Option<Duration> {
        self.cues.iter().map(|cue| cue.time.end).max()
    }

    /// Adds the shots among `events` at the end, one side's after the other's.
    pub(super) fn extend(&mut self, events: &[Event], view: &View) {
        let shot = |event: &Event| if let &Event::Shot(shot) = event { Some(shot) } else { None };
        // A full salvo from each side is the most that an honest step holds.
        let shots =
            Vec::from_iter(events.iter().filter_map(shot).take(2 * view.rules.ships().len()));
        for salvo in shots.chunk_by(|a, b| a.by == b.by) {
            let start = self.length().unwrap_or_default();
            for (&shot, place) in salvo.iter().zip(0..) {
                self.fire(shot, start + STAGGER * place, view);
            }
        }
    }

    fn fire(&mut self, shot: Shot, start: Duration, view: &View) {
        let (owner, landing) = (opponent(shot.by), start + FLIGHT);
        self.landings.push((landing, shot));
        let mut cue = |kind, at: Tile, start, length| {
            let cue = Cue { kind, owner, at, time: start..start + length };
            self.cues.extend(view.rules.has(at).then_some(cue));
        };
        cue(FlareKind::Shell, shot.at, start, FLIGHT);
        let burst = if shot.result == Impact::Miss { FlareKind::Splash } else { FlareKind::Blast };
        cue(burst, shot.at, landing, BURST);
        if let Impact::Sunk { ship, .. } = shot.result
            && view.rules.ships().contains(&ship)
        {
            cue(FlareKind::Sinking(ship), shot.at, landing, SINKING);
            let hull = view.waters(owner).hull(ship);
            for (at, place) in hull.into_iter().flat_map(|hull| hull.tiles(ship)).zip(1..) {
                cue(FlareKind::Blast, at, landing + STAGGER * place, BURST);
            }
        }
    }

    /// `view` without the shots that have yet to land, or the fleets that they will reveal.
    pub(super) fn rewind<'a>(&self, view: &'a View, playhead: Option<Duration>) -> Cow<'a, View> {
        let Some(now) = playhead else { return Cow::Borrowed(view) };
        let mut view = view.clone();
        let in_flight = self.landings.iter().filter(|&&(landing, _)| landing > now).count();
        view.shots.truncate(view.shots.len().saturating_sub(in_flight));
        for (fleet, visible) in view.fleets.iter_mut().zip(self.visible) {
            fleet.take_if(|_| !visible);
        }
        Cow::Owned(view)
    }

    /// What is to be seen in the waters of `owner`.
    pub(super) fn flares(&self, owner: Seat, now: Duration) -> Vec<Flare> {
        let showing = self.cues.iter().filter(|cue| cue.owner == owner && cue.time.contains(&now));
        let flare = |&Cue { kind, at, ref time, .. }: &Cue| {
            let progress = (now - time.start).div_duration_f32(time.end - time.start);
            Flare { kind, at, progress }
        };
        showing.map(flare).collect()
    }

    /// The shot that landed last in the waters of `owner`.
    pub(super) fn landed(&self, owner: Seat, now: Duration) -> Option<Shot> {
        let landed = |&&(landing, shot): &&(Duration, Shot)| landing <= now && shot.by != owner;
        self.landings.iter().rfind(landed).map(|&(_, shot)| shot)
    }
}
