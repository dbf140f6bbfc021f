//! Replays on this computer's disk.

mod saved_replay;
mod shelf;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use ironwake_shared::replay::{CheckedReplay, Replay};

pub(crate) use self::saved_replay::SavedReplay;
pub(crate) use self::shelf::ReplayStore;

/// How many files in a folder may want the same name.
const MAX_COPIES: u32 = 1000;

/// Reads a file from anywhere, and plays it through.
pub(crate) fn open(path: &Path) -> Result<CheckedReplay> {
    Ok(CheckedReplay::new(read(path)?)?)
}

fn read(path: &Path) -> Result<Replay> {
    let unreadable = |error| anyhow!("Cannot read {}: {error}.", path.display());
    // Opening a pipe could wait for ever.
    ensure!(fs::metadata(path).map_err(unreadable)?.is_file(), "{} is not a file.", path.display());
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    file.take(Replay::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(Replay::from_bytes(&bytes)?)
}

/// Saves `replay` in the folder in which the program was started.
pub(crate) fn export(replay: &Replay) -> Result<PathBuf> {
    let folder = std::env::current_dir().map_err(|error| unwritable(Path::new("."), &error))?;
    save(&folder, &replay.record.game, replay)
}

/// Saves `replay` under `stem`, with a number after it if that name is taken.
pub(crate) fn save(folder: &Path, stem: &str, replay: &Replay) -> Result<PathBuf> {
    create(folder, stem, &replay.to_bytes()?).map_err(|error| unwritable(folder, &error))
}

pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))
}

fn create(folder: &Path, stem: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    for copy in 1..=MAX_COPIES {
        let name = if copy == 1 { stem.to_owned() } else { format!("{stem}-{copy}") };
        let path = folder.join(name).with_extension(Replay::EXTENSION);
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => {
                file?.write_all(bytes).inspect_err(|_| drop(fs::remove_file(&path)))?;
                return Ok(path);
            }
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

fn unwritable(folder: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("Replays cannot be saved in {}: {error}.", folder.display())
}
