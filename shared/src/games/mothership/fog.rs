//! Who sees what.

use super::{Event, Sea, Unit};
use crate::{Seat, Tile};

/// The tiles on which one viewer sees units.
#[derive(Clone, Debug)]
pub struct Sight {
    radius: u16,
    /// For each player who must see a tile for it to count, the tiles that they look from.
    lookouts: Vec<Vec<Tile>>,
}

impl Sight {
    /// Spectators, and players who are out, see only what every player afloat sees.
    pub(super) fn of(sea: &Sea, afloat: &[Seat], radius: Option<u8>, seat: Option<Seat>) -> Self {
        let Some(radius) = radius else { return Self { radius: 0, lookouts: Vec::new() } };
        let playing = seat.filter(|seat| afloat.contains(seat));
        let posts = |seat| sea.active().filter(|e| e.owner == Some(seat)).map(|e| e.at).collect();
        let watchers = afloat.iter().copied().filter(|&seat| playing.is_none_or(|own| own == seat));
        Self { radius: radius.into(), lookouts: watchers.map(posts).collect() }
    }

    /// Whether a unit on `tile` would be seen.
    pub fn covers(&self, tile: Tile) -> bool {
        self.lookouts.iter().all(|posts| posts.iter().any(|p| p.distance(tile) <= self.radius))
    }
}

/// What one viewer may be told of one round.
pub(super) struct EventFilter<'a> {
    pub(super) seat: Option<Seat>,
    pub(super) before: Sight,
    pub(super) after: Sight,
    /// The sea as the round left it.
    pub(super) sea: &'a Sea,
}

impl EventFilter<'_> {
    /// As much of `event` as can be told without giving away a unit that is now hidden.
    pub(super) fn apply(&self, event: &Event) -> Option<Event> {
        let whole_if = |seen: bool| seen.then(|| event.clone());
        match *event {
            Event::Moved { unit, ref path } => self.knows(unit).then(|| {
                let seen =
                    |&t: &Tile| self.owns(unit) || self.before.covers(t) || self.after.covers(t);
                Event::Moved { unit, path: path.iter().copied().filter(seen).collect() }
            }),
            Event::Clashed { units, .. } => whole_if(units.into_iter().all(|u| self.knows(u))),
            Event::Shot { by, target, damage } => {
                let involved = by.into_iter().chain(target).any(|unit| self.owns(unit));
                let [by, target] = [by, target].map(|unit| unit.filter(|&u| self.knows(u)));
                (involved || by.and(target).is_some()).then_some(Event::Shot { by, target, damage })
            }
            Event::Storm { unit, .. }
            | Event::Sunk { unit }
            | Event::Repaired { unit, .. }
            | Event::Built { unit } => whole_if(self.knows(unit)),
            Event::Neutralised { by, from, site, at } => {
                let by = by.filter(|_| self.after.covers(at));
                Some(Event::Neutralised { by, from, site, at })
            }
            Event::Eliminated { .. } | Event::Captured { .. } => whole_if(true),
        }
    }

    fn owns(&self, unit: Unit) -> bool {
        self.seat == Some(unit.owner)
    }

    /// A unit that is gone has nothing left to hide, so a lookout that sank with it still counts.
    fn knows(&self, unit: Unit) -> bool {
        let gone = self.sea.unit(unit.id).is_none();
        self.owns(unit) || self.after.covers(unit.at) || (gone && self.before.covers(unit.at))
    }
}
