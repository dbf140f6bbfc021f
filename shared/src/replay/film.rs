//! A replay that has been played through, and the pictures that it holds.

use std::iter;
use std::sync::Arc;

use super::{Replay, ReplayError};
use crate::any::Table;
use crate::game::{Role, Sight, Step};
use crate::round::{Activity, Clock, Moment, Presence, Runner, SeatStatus, Status};
use crate::{AnyGame, Seat, Text, Viewer, games};

/// A replay that is known to play from its start to the outcome that it states.
#[derive(Debug)]
pub struct Film {
    game: &'static AnyGame,
    replay: Replay,
}

impl PartialEq for Film {
    fn eq(&self, other: &Self) -> bool {
        self.replay == other.replay
    }
}

impl Eq for Film {}

/// Whose knowledge a replay shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lens {
    /// What this viewer knew at the time.
    Of(Viewer),
    /// Everything.
    Revealed,
}

impl Lens {
    /// To whom the pictures are addressed.
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Of(viewer) => viewer,
            Self::Revealed => Viewer::Spectator,
        }
    }
}

/// A match between two steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Still {
    /// The view, and the events of the step before.
    pub sight: Sight,
    /// The round, in which nobody is to act and no clock runs.
    pub status: Status,
    /// Who is in each seat.
    pub names: Arc<[Text]>,
}

impl Film {
    /// Checks `replay`, which need not be trusted.
    pub fn new(mut replay: Replay) -> Result<Self, ReplayError> {
        let Replay { record, names, outcome, .. } = &replay;
        let game = (games::ALL.iter().find(|game| game.info.id == &*record.game))
            .ok_or_else(|| ReplayError::UnknownGame(Text::excerpt(&record.game)))?;
        if names.len() != record.seats() {
            return Err(ReplayError::Damaged);
        }
        let presences = vec![Presence::Computer; names.len()];
        if Runner::new(game, record, &presences, Moment::default())?.outcome() != Some(outcome) {
            return Err(ReplayError::Outcome);
        }
        replay.names = names.iter().map(|name| Text::excerpt(name)).collect();
        Ok(Self { game, replay })
    }

    /// Reads a file and checks it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::new(Replay::from_bytes(bytes)?)
    }

    /// The match.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The match before its first step and after each. The last still hides nothing, whatever the
    /// lens, since an abandoned match ends without its game knowing. An open match is shown from
    /// when those who began it have joined.
    pub fn stills(&self, lens: Lens) -> Vec<Still> {
        let (record, seats) = (&self.replay.record, self.replay.record.settings.starting_seats());
        let mut table = self.game.load(&record.start, seats).expect("`new` loaded this start");
        let (mut round, mut names) = (1, Arc::<[Text]>::from(&self.replay.names[..seats]));
        let still = |(index, step): (usize, Option<&Step>)| {
            if let Some(step) = step {
                table.play(step, &[]);
                round += u32::from(matches!(step, Step::Round(_)));
            }
            if let Some(Step::Join { seat, name }) = step {
                let (before, after) =
                    (names.iter().take(seat.index()), names.iter().skip(seat.index() + 1));
                names = before.chain([&Text::excerpt(name)]).chain(after).cloned().collect();
            }
            let sight = match lens {
                Lens::Of(viewer) if index < record.steps.len() => table.sight(viewer),
                _ => table.reveal(lens.viewer()),
            };
            Still { sight, status: status(&*table, round, names.len()), names: Arc::clone(&names) }
        };
        let founders = record.steps.iter().take_while(|step| matches!(step, Step::Join { .. }));
        let steps = iter::once(None).chain(record.steps.iter().map(Some));
        steps.enumerate().map(still).skip(founders.count()).collect()
    }
}

fn status(table: &dyn Table, round: u32, seats: usize) -> Status {
    let seat_status = |seat| SeatStatus {
        activity: if table.role(seat) == Role::Out { Activity::Out } else { Activity::Waiting },
        held_secs: None,
    };
    Status { round, clock: Clock::Off, seats: Seat::all(seats).map(seat_status).collect() }
}
