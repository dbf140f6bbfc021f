//! Saving a replay in a folder, without overwriting any other.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use ironwake_shared::replay::Replay;

/// How many files in a folder may want the same name.
const MAX_COPIES: u32 = 1000;

/// Saves `replay` under `stem`, with a number after it if that name is taken.
pub fn save(folder: &Path, stem: &str, replay: &Replay) -> Result<PathBuf> {
    create(folder, stem, &replay.to_bytes()?).map_err(|error| unwritable(folder, &error))
}

/// Makes `folder`, unless it is there.
pub fn make_folder(folder: &Path) -> Result<()> {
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
