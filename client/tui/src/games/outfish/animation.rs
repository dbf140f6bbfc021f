//! Boats gliding along the paths of the latest round.

use std::collections::BTreeMap;
use std::time::Duration;

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::Event;
use ironwake_shared::world::Id;

/// Short enough to be over before the next round, at the highest speed.
const GLIDE: Duration = Duration::from_millis(240);

#[derive(Default)]
pub(super) struct Animation {
    paths: BTreeMap<Id, Vec<Tile>>,
    /// Where on the playhead this round begins.
    start: Duration,
}

impl Animation {
    pub(super) fn of(events: &[Event], playhead: Option<Duration>) -> Self {
        let paths = events.iter().filter_map(|event| match event {
            Event::Moved { unit, path } => Some((*unit, path.clone())),
            _ => None,
        });
        Self { paths: paths.collect(), start: playhead.unwrap_or_default() }
    }

    pub(super) fn length(&self) -> Option<Duration> {
        (!self.paths.is_empty()).then(|| self.start + GLIDE)
    }

    /// The cell that `boat` is passing at `playhead`, if it is under way.
    pub(super) fn position(&self, boat: Id, playhead: Option<Duration>) -> Option<Tile> {
        let steps = self.paths.get(&boat)?.get(1..)?;
        let gone = playhead?.saturating_sub(self.start).div_duration_f32(GLIDE);
        steps.get((gone * steps.len() as f32) as usize).copied()
    }
}
