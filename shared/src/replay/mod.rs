//! A finished match as a file that is safe to open, wherever it came from.
//!
//! A [`Replay`] is only what a file or a server says. It becomes a [`CheckedReplay`], which can be shown,
//! once its game has found the start sound and the rules have allowed every step.

mod checked;
mod format;
mod playback;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::checked::{CheckedReplay, Perspective, ReplayFrame};
pub use self::playback::Playback;
use crate::Text;
use crate::game::Outcome;
use crate::round::{Record, RecordError};

/// A finished match, with every secret in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// The match itself.
    pub record: Record,
    /// Who was in each seat at the end.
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
    /// The most steps in a file.
    pub const MAX_STEPS: usize = 100_000;

    /// The contents of the file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        format::write(self)
    }

    /// Reads a file, without playing it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        format::read(bytes)
    }
}
