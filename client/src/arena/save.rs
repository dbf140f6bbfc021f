//! Keeping the arena's matches as replay files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use ironwake_shared::replay::Replay;

/// How many runs may share a folder.
const MAX_COPIES: u32 = 1000;

pub(super) fn prepare(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))
}

/// Saves the match with this `number`, beside any that an earlier run left.
pub(super) fn write(folder: &Path, number: u32, replay: &Replay) -> Result<()> {
    let stem = format!("{}-{number:06}", replay.record.game);
    create(folder, &stem, &replay.to_bytes()?).map_err(|error| unwritable(folder, &error))
}

fn create(folder: &Path, stem: &str, bytes: &[u8]) -> io::Result<()> {
    for copy in 1..=MAX_COPIES {
        let name = if copy == 1 { stem.to_owned() } else { format!("{stem}-{copy}") };
        let path = folder.join(name).with_extension(Replay::EXTENSION);
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return file?.write_all(bytes).inspect_err(|_| drop(fs::remove_file(&path))),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

fn unwritable(folder: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("Replays cannot be saved in {}: {error}.", folder.display())
}
