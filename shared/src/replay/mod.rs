//! A finished match as a file that is safe to open, wherever it came from.
//!
//! The rules trust their own `State`, so a state from a file must never reach them. A replay
//! therefore names the [`Deal`] that its match began with. Reading deals the match again, and
//! accepts the stored start only if it is the same byte for byte.

mod format;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::game::{AnyGame, Opening, Outcome};
use crate::round::{Moment, Presence, Record, RecordError, Runner};
use crate::{Dice, Seat, Seed, Text, games};

/// What an [`Opening`] is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// The seed of the match's dice.
    pub seed: Seed,
    /// Who begins.
    pub first: Seat,
}

impl From<Deal> for Opening {
    fn from(Deal { seed, first }: Deal) -> Self {
        Self { dice: Dice::new(seed), first }
    }
}

/// A finished match, with every secret in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// What the record's starting state was made from.
    pub deal: Deal,
    /// The match itself.
    pub record: Record,
    /// Who was in each seat.
    pub names: Vec<Text>,
    /// How it ended.
    pub outcome: Outcome,
    /// When it ended, in seconds since 1970.
    pub ended_at: u64,
}

/// Why a replay cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not begin as a replay does.
    #[error("That is not an Ironwake replay.")]
    Foreign,
    /// It has a later format.
    #[error("That replay has format {0}, which is newer than this program: update Ironwake.")]
    Newer(u16),
    /// It is past a limit of the format.
    #[error("That replay is too large: the limits are 64 MiB, 100,000 steps and 1 MiB a step.")]
    TooLarge,
    /// Its end is missing.
    #[error("That replay is cut short: copy or download it again.")]
    Truncated,
    /// Its checksum is wrong, or its parts do not fit together.
    #[error("That replay is damaged.")]
    Damaged,
    /// It is of a game that this program lacks.
    #[error("That replay is of \"{0}\", a game that this version of Ironwake does not have.")]
    UnknownGame(Text),
    /// Its start does not follow from its deal and settings.
    #[error("That replay starts from a position that this version of Ironwake does not set up.")]
    Start,
    /// The rules refuse its record.
    #[error("That replay cannot be played: {0}.")]
    Record(#[from] RecordError),
    /// Its steps lead to another result than it states.
    #[error("That replay does not end as it says it does.")]
    Outcome,
}

impl Replay {
    /// The end of a replay file's name.
    pub const EXTENSION: &str = "ironwake";
    /// The size of the largest file. Whoever opens one need read only a byte more than this.
    pub const MAX_BYTES: usize = 64 << 20;

    /// The contents of the file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        format::write(self)
    }

    /// Reads a file and plays it through, so that whatever is returned can be played again.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let replay = format::read(bytes)?;
        replay.verify()?;
        Ok(replay)
    }

    /// The game that was played.
    pub fn game(&self) -> Result<&'static AnyGame, ReplayError> {
        let id = &self.record.game;
        (games::ALL.iter().find(|game| game.info.id == &**id))
            .ok_or_else(|| ReplayError::UnknownGame(Text::excerpt(id)))
    }

    fn verify(&self) -> Result<(), ReplayError> {
        let (game, Self { deal, record, .. }) = (self.game()?, self);
        let (recorded, known) = (record.rules_version, game.info.rules_version);
        if recorded != known {
            return Err(RecordError::RulesVersion { recorded, known }.into());
        }
        let settings = record.settings.checked(&game.info).map_err(|_| ReplayError::Start)?;
        let seats = settings.players();
        if self.names.len() != seats || deal.first.index() >= seats {
            return Err(ReplayError::Damaged);
        }
        if game.start(&settings, (*deal).into()) != record.start {
            return Err(ReplayError::Start);
        }
        let end = Runner::new(game, record, &vec![Presence::Computer; seats], Moment::default())?;
        if end.outcome() == Some(&self.outcome) { Ok(()) } else { Err(ReplayError::Outcome) }
    }
}
