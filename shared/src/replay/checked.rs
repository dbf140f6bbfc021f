//! A replay that has been played through, and the pictures that it holds.

use std::sync::Arc;

use super::{Playback, Replay, ReplayError};
use crate::game::EncodedView;
use crate::round::{Moment, Presence, Runner, Status};
use crate::{AnyGame, Text, Viewer, games};

/// A replay that is known to play from its start to the outcome that it states.
#[derive(Debug)]
pub struct CheckedReplay {
    pub(super) game: &'static AnyGame,
    replay: Replay,
}

impl PartialEq for CheckedReplay {
    fn eq(&self, other: &Self) -> bool {
        self.replay == other.replay
    }
}

impl Eq for CheckedReplay {}

/// Whose knowledge a replay shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perspective {
    /// What this viewer knew at the time.
    Of(Viewer),
    /// Everything.
    Revealed,
}

impl Perspective {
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
pub struct ReplayFrame {
    /// The view, and the events of the step before.
    pub encoded: EncodedView,
    /// The round, in which nobody is to act and no clock runs.
    pub status: Status,
    /// Who is in each seat.
    pub names: Arc<[Text]>,
}

impl CheckedReplay {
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

    /// Each still in turn, made as it is asked for.
    pub fn stills(&self, perspective: Perspective) -> impl Iterator<Item = ReplayFrame> {
        let mut playback = Playback::new(self);
        (0..=playback.end()).map(move |position| playback.still(position, perspective))
    }
}
