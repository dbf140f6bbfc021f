//! A replay and the bytes of its file, as `docs/develop/replay-files.md` lays them out.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{Outcome, Settings, Step};
use crate::payload::decode;
use crate::round::{Record, RecordError};
use crate::{Payload, Text};

const MAGIC: &[u8; 16] = b"IRONWAKE REPLAY\n";
const VERSION: u16 = 1;
/// The magic, the version, the body's length and the checksum.
const ENVELOPE: usize = MAGIC.len() + 2 + 4 + 4;

// A byte can decode to dozens, so the size of the file alone would not bound the memory.
const MAX_PART: usize = 1 << 20;
const MAX_SEATS: usize = 32;

/// The first part of the body. Each later one is a [`Step`].
#[derive(Deserialize)]
struct Head {
    game: Text,
    rules_version: u32,
    settings: Settings,
    start: Payload,
    names: Vec<Text>,
    outcome: Outcome,
    ended_at: u64,
}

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
        let Self { record, names, outcome, ended_at } = self;
        let Record { game, rules_version, settings, start, steps } = record;
        // A tuple encodes as `Head` does.
        let head = (game, rules_version, settings, start, names, outcome, ended_at);
        let mut body = Vec::new();
        for part in [Payload::encode(&head)].into_iter().chain(steps.iter().map(Payload::encode)) {
            body.extend(Payload::encode(&part).0);
            if part.0.len() > MAX_PART || body.len() + ENVELOPE > Self::MAX_BYTES {
                return Err(ReplayError::TooLarge);
            }
        }
        if steps.len() > Self::MAX_STEPS {
            Err(ReplayError::TooLarge)
        } else {
            Ok(add_envelope(body))
        }
    }

    /// Reads a file, without validating the match in it.
    pub fn from_bytes(file: &[u8]) -> Result<Self, ReplayError> {
        let mut body = strip_envelope(file)?;
        let Head { game, rules_version, settings, start, names, outcome, ended_at } =
            take_part(&mut body)?;
        let mut steps = Vec::new();
        while !body.is_empty() {
            let step: Step = take_part(&mut body)?;
            if matches!(&step, Step::Round(orders) if orders.len() > MAX_SEATS) {
                return Err(ReplayError::Damaged);
            }
            if steps.len() == Self::MAX_STEPS {
                return Err(ReplayError::TooLarge);
            }
            // A decoded name has up to twice the room that it needs, and its clone has none to spare.
            steps.push(step.clone());
        }
        let record = Record { game, rules_version, settings, start, steps };
        Ok(Self { record, names, outcome, ended_at })
    }
}

/// Puts the envelope around a body that is within the limit.
pub(super) fn add_envelope(body: Vec<u8>) -> Vec<u8> {
    let length = (body.len() as u32).to_be_bytes();
    let mut file = body;
    file.splice(..0, [MAGIC, &VERSION.to_be_bytes()[..], &length].concat());
    file.extend(crc32fast::hash(&file).to_be_bytes());
    file
}

/// The body of a file whose envelope is intact.
pub(super) fn strip_envelope(file: &[u8]) -> Result<&[u8], ReplayError> {
    use ReplayError::{Damaged, Foreign, Newer, TooLarge, Truncated};

    let cut_in_magic = !file.is_empty() && MAGIC.starts_with(file);
    let rest = file.strip_prefix(MAGIC).ok_or(if cut_in_magic { Truncated } else { Foreign })?;
    let (&version, rest) = rest.split_first_chunk().ok_or(Truncated)?;
    match u16::from_be_bytes(version) {
        VERSION if file.len() > Replay::MAX_BYTES => return Err(TooLarge),
        VERSION => {}
        0 => return Err(Damaged),
        newer => return Err(Newer(newer)),
    }
    let (&length, rest) = rest.split_first_chunk().ok_or(Truncated)?;
    let (body, _) = rest.split_at_checked(u32::from_be_bytes(length) as usize).ok_or(Truncated)?;
    let (covered, checksum) = file.split_at(file.len() - rest.len() + body.len());
    match checksum {
        _ if checksum == crc32fast::hash(covered).to_be_bytes() => Ok(body),
        _ if checksum.len() < 4 => Err(Truncated),
        _ => Err(Damaged),
    }
}

fn take_part<T: DeserializeOwned>(body: &mut &[u8]) -> Result<T, ReplayError> {
    let (part, rest): (&[u8], _) =
        postcard::take_from_bytes(body).map_err(|_| ReplayError::Damaged)?;
    if part.len() > MAX_PART {
        return Err(ReplayError::TooLarge);
    }
    *body = rest;
    decode(part).map_err(|_| ReplayError::Damaged)
}
