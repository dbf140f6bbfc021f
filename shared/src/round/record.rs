//! The stored form of a match, from which it can be replayed.

use serde::{Deserialize, Serialize};

use crate::game::{Opening, Settings, Step};
use crate::{AnyGame, Payload, Text};

/// A match as its starting state and everything that was done to it.
///
/// It holds every secret, so it stays on the server until the match is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The game's id.
    pub game: Text,
    /// The version of the rules under which it began, which says how to read `start`.
    pub rules_version: u32,
    /// What the players chose.
    pub settings: Settings,
    /// The game's `State` before the first round.
    pub start: Payload,
    /// What happened, in order.
    pub steps: Vec<Step>,
}

impl Record {
    /// A match in which nothing has happened yet. `settings` must have been checked for `game`.
    pub fn new(game: &AnyGame, settings: Settings, opening: Opening) -> Self {
        Self {
            game: game.info.id.into(),
            rules_version: game.info.rules_version,
            start: game.start(&settings, opening),
            settings,
            steps: Vec::new(),
        }
    }

    /// How many seats the match has after its last step.
    pub fn seats(&self) -> usize {
        let needed =
            |step: &Step| if let Step::Join { seat, .. } = step { seat.index() + 1 } else { 0 };
        self.steps.iter().map(needed).fold(self.settings.starting_seats(), usize::max)
    }
}

/// A record that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// It was played under later rules than this program has.
    #[error(
        "it was played under version {recorded} of the rules, and this program has {known}: \
         update Ironwake"
    )]
    NewerRules {
        /// The version in the record.
        recorded: u32,
        /// The version in this program.
        known: u32,
    },
    /// Its settings or starting state cannot be read.
    #[error("its starting position is damaged")]
    Start,
    /// The step with this index could not have happened.
    #[error("step {0} is not one that the rules allow")]
    Step(usize),
}
