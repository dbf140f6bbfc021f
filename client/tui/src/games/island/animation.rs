//! The water coming in, cell by cell.

use std::time::Duration;

use ironwake_shared::games::island::Event;
use ironwake_shared::{Seat, Tile};

use super::board::Board;

/// How long the water takes to reach its last cell.
const SPREAD: Duration = Duration::from_millis(450);
/// How long a cell foams.
const FOAM: Duration = Duration::from_millis(200);

/// The floods of the latest turn.
#[derive(Default)]
pub(super) struct Animation {
    start: Duration,
    floods: Vec<(Seat, Vec<Tile>)>,
}

impl Animation {
    /// The floods among `events`, which begin at `start` on the animation's clock.
    pub(super) fn new(events: &[Event], start: Duration) -> Self {
        let floods = events.iter().filter_map(|event| match event {
            Event::Flooded { by, cells } => Some((*by, cells.clone())),
            Event::Raised { .. } | Event::Ended { .. } => None,
        });
        Self { start, floods: floods.collect() }
    }

    pub(super) fn length(&self) -> Option<Duration> {
        (!self.floods.is_empty()).then(|| self.start + SPREAD + FOAM)
    }

    /// Takes `board`, which shows the island of `seat` after the turn, back to the time `now`.
    pub(super) fn rewind(&self, board: &mut Board, seat: Seat, now: Duration) {
        for (_, cells) in self.floods.iter().filter(|(by, _)| *by == seat) {
            for (rank, &tile) in (1..).zip(cells) {
                let reached = self.start + SPREAD * rank / cells.len() as u32;
                if now < reached {
                    board.heights.insert(tile, 0);
                    board.doomed.push(tile);
                } else if now < reached + FOAM {
                    board.foam.push(tile);
                }
            }
        }
    }
}
