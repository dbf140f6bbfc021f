//! What the latest round left to be seen.

use std::time::Duration;

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{Event, Failure, Unit};
use ironwake_shared::world::Id;

/// Short enough to be over before the next round, at the highest speed.
const GLIDE: Duration = Duration::from_millis(240);

#[derive(Default)]
pub(super) struct Wake {
    pub(super) events: Vec<Event>,
    /// Where on the frame's playhead this round begins.
    start: Duration,
}

impl Wake {
    pub(super) fn of(events: &[Event], playhead: Option<Duration>) -> Self {
        Self { events: events.to_vec(), start: playhead.unwrap_or_default() }
    }

    pub(super) fn length(&self) -> Option<Duration> {
        let moves = self.events.iter().any(|event| matches!(event, Event::Moved { .. }));
        moves.then(|| self.start + GLIDE)
    }

    /// Where `boat` is at `playhead`, since it passes through each cell of its path.
    pub(super) fn position(&self, boat: Unit, playhead: Option<Duration>) -> Tile {
        let passing = self.events.iter().find_map(|event| match event {
            Event::Moved { unit, path } if *unit == boat.id => {
                let steps = path.get(1..)?;
                let gone = playhead?.saturating_sub(self.start).div_duration_f32(GLIDE);
                steps.get((gone * steps.len() as f32) as usize).copied()
            }
            _ => None,
        });
        passing.unwrap_or(boat.at)
    }

    /// Why `id`'s action failed, if it did.
    pub(super) fn failure(&self, id: Id) -> Option<Failure> {
        self.events.iter().find_map(|event| match *event {
            Event::Failed { unit, why, .. } if unit == id => Some(why),
            _ => None,
        })
    }
}
