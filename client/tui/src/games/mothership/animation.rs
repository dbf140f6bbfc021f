//! A round as a sequence in time. It is made from the viewer's own events and view, so it cannot
//! show anything that fog has hidden from them.

use std::collections::BTreeMap;
use std::time::Duration;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::{Event, Resource, Unit, View};

/// How many rounds may wait to be shown. One more takes the place of the last.
const BACKLOG: usize = 3;

/// The parts of a round, in order. Those in which nothing happened are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Moves,
    Fire,
    Hits,
    Sinkings,
    Gains,
}

impl Phase {
    const ALL: [Self; 5] = [Self::Moves, Self::Fire, Self::Hits, Self::Sinkings, Self::Gains];

    fn length(self) -> Duration {
        Duration::from_millis(match self {
            Self::Moves => 550,
            Self::Fire => 300,
            Self::Hits | Self::Gains => 350,
            Self::Sinkings => 400,
        })
    }

    fn shows(self, event: &Event) -> bool {
        match event {
            Event::Moved { .. } => self == Self::Moves,
            Event::Clashed { .. } => self == Self::Fire,
            Event::Shot { .. } => matches!(self, Self::Fire | Self::Hits),
            Event::Storm { .. } => self == Self::Hits,
            Event::Sunk { .. } => self == Self::Sinkings,
            Event::Captured { .. }
            | Event::Neutralised { .. }
            | Event::Repaired { .. }
            | Event::Built { .. } => self == Self::Gains,
            Event::Eliminated { .. } => false,
        }
    }
}

/// The rounds on show, oldest first.
#[derive(Debug, Default)]
pub(super) struct Animation(Vec<Round>);

#[derive(Debug)]
struct Round {
    events: Vec<Event>,
    /// Every unit that the viewer knows took part, as it ended.
    units: Vec<Unit>,
    resources: Vec<Resource>,
}

/// One instant of a round.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    round: &'a Round,
    pub(super) phase: Phase,
    /// How much of the phase has passed, from 0 to 1.
    pub(super) progress: f32,
}

/// A unit that is `share` of the way from its tile to `next`.
pub(super) struct Figure {
    pub(super) unit: Unit,
    pub(super) next: Tile,
    pub(super) share: f32,
}

impl Animation {
    /// Adds the round whose `events` led to `view`.
    pub(super) fn push(&mut self, view: &View, events: &[Event]) {
        // The fleet of a player who is out has left the view, and lives on only in the events.
        let named = events.iter().flat_map(|event| match *event {
            Event::Moved { unit, .. } | Event::Storm { unit, .. } | Event::Sunk { unit } => {
                [Some(unit), None]
            }
            Event::Shot { by, target, .. } => [by, target],
            _ => [None, None],
        });
        let units: BTreeMap<_, _> =
            named.flatten().chain(view.units()).map(|u| (u.id, u)).collect();
        let (units, resources) = (units.into_values().collect(), view.resources().collect());
        self.0.truncate(BACKLOG - 1);
        self.0.push(Round { events: events.to_vec(), units, resources });
    }

    pub(super) fn keep_latest(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(1));
    }

    pub(super) fn length(&self) -> Option<Duration> {
        self.phases().map(|(_, phase)| phase.length()).reduce(|sum, length| sum + length)
    }

    pub(super) fn at(&self, mut playhead: Duration) -> Option<Moment<'_>> {
        for (round, phase) in self.phases() {
            if playhead < phase.length() {
                let progress = playhead.div_duration_f32(phase.length());
                return Some(Moment { round, phase, progress });
            }
            playhead -= phase.length();
        }
        None
    }

    fn phases(&self) -> impl Iterator<Item = (&Round, Phase)> {
        let all = self.0.iter().flat_map(|round| Phase::ALL.map(|phase| (round, phase)));
        all.filter(|(round, phase)| round.events.iter().any(|event| phase.shows(event)))
    }
}

impl<'a> Moment<'a> {
    /// What is happening in this phase.
    pub(super) fn events(self) -> impl Iterator<Item = &'a Event> {
        self.round.events.iter().filter(move |event| self.phase.shows(event))
    }

    /// The resources, under their old flags until those change.
    pub(super) fn resources(self) -> impl Iterator<Item = Resource> {
        self.round.resources.iter().map(move |&resource| {
            let former = self.round.events.iter().find_map(|event| match *event {
                Event::Captured { at, .. } if at == resource.at => Some(None),
                Event::Neutralised { at, from, .. } if at == resource.at => Some(Some(from)),
                _ => None,
            });
            let owner = former.filter(|_| self.phase < Phase::Gains).unwrap_or(resource.owner);
            Resource { owner, ..resource }
        })
    }

    /// The units, with whatever has yet to happen to them undone.
    pub(super) fn figures(self) -> impl Iterator<Item = Figure> {
        let Self { round, phase, progress } = self;
        round.units.iter().filter_map(move |&last| {
            let mut figure = Figure { unit: last, next: last.at, share: 0.0 };
            for event in &round.events {
                let (hp, is_it) = (&mut figure.unit.hp, |unit: Unit| unit.id == last.id);
                match *event {
                    Event::Shot { target: Some(unit), damage, .. }
                    | Event::Storm { unit, damage }
                        if is_it(unit) && phase < Phase::Hits =>
                    {
                        *hp = hp.saturating_add(damage.into());
                    }
                    Event::Repaired { unit, amount } if is_it(unit) && phase < Phase::Gains => {
                        *hp = hp.saturating_sub(amount.into());
                    }
                    Event::Built { unit } if is_it(unit) && phase < Phase::Gains => return None,
                    Event::Sunk { unit } if is_it(unit) && phase > Phase::Sinkings => return None,
                    Event::Moved { unit, ref path } if is_it(unit) && phase == Phase::Moves => {
                        figure.follow(path, progress);
                    }
                    _ => {}
                }
            }
            Some(figure)
        })
    }
}

impl Figure {
    fn follow(&mut self, path: &[Tile], progress: f32) {
        let steps = progress * path.len().saturating_sub(1) as f32;
        if let Some(&[from, to, ..]) = path.get(steps as usize..) {
            // Where fog has cut a path, the unit jumps the gap.
            let next = if from.distance(to) == 1 { to } else { from };
            (self.unit.at, self.next, self.share) = (from, next, steps.fract());
        }
    }
}
