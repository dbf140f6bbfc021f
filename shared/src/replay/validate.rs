//! Validates an untrusted replay by playing it through.

use super::{Replay, ReplayError};
use crate::round::Simulation;
use crate::{AnyGame, Text, games};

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

impl CheckedReplay {
    /// Validates `replay`, which need not be trusted.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let id = &*replay.record.game;
        let game = games::ALL.iter().find(|game| game.info.id == id);
        Self::of(game.ok_or_else(|| ReplayError::UnknownGame(Text::excerpt(id)))?, replay)
    }

    /// Validates `replay` as a match of `game`.
    pub(crate) fn of(game: &'static AnyGame, mut replay: Replay) -> Result<Self, ReplayError> {
        let Replay { record, names, outcome, .. } = &replay;
        if names.len() != record.seats() {
            return Err(ReplayError::Damaged);
        }
        if Simulation::replay(game, record)?.outcome() != Some(outcome) {
            return Err(ReplayError::Outcome);
        }
        replay.names = names.iter().map(|name| Text::excerpt(name)).collect();
        Ok(Self { game, replay })
    }

    /// Reads a file and validates it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::new(Replay::from_bytes(bytes)?)
    }

    /// The match.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }
}
