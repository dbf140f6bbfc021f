//! Replay files that the player names or exports.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use ironwake_bots::replay_file::save;
use ironwake_shared::replay::{CheckedReplay, Replay};

/// Reads a file from anywhere, and plays it through.
pub(crate) fn open(path: &Path) -> Result<CheckedReplay> {
    Ok(CheckedReplay::new(read(path)?)?)
}

pub(super) fn read(path: &Path) -> Result<Replay> {
    let unreadable = |error| anyhow!("Cannot read {}: {error}.", path.display());
    // Opening a pipe could wait for ever.
    ensure!(fs::metadata(path).map_err(unreadable)?.is_file(), "{} is not a file.", path.display());
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    file.take(Replay::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(Replay::from_bytes(&bytes)?)
}

/// Saves `replay` in the folder in which the program was started.
pub(crate) fn export(replay: &Replay) -> Result<PathBuf> {
    let folder = std::env::current_dir()
        .map_err(|error| anyhow!("Replays cannot be saved here: {error}."))?;
    save(&folder, &replay.record.game, replay)
}
