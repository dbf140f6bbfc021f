//! Replay files, opened on a machine that never saw their match.

use std::fs;

use anyhow::{Context, Result};
use ironwake_tests::{Process, Terminal};
use tempfile::TempDir;

use crate::{CLIENT, error_line};

#[tokio::test(flavor = "multi_thread")]
async fn a_saved_match_opens_anywhere_and_half_of_it_does_not() -> Result<()> {
    let (home, saved, elsewhere) = (TempDir::new()?, TempDir::new()?, TempDir::new()?);
    let folder = saved.path().to_string_lossy();
    let args = ["arena", "battleship", "--games", "1", "--save", &folder, "easy", "hard"];
    Process::start(CLIENT, home.path(), &args)?.finish().await?;
    let path = fs::read_dir(&saved)?.next().context("nothing was saved")??.path();
    let replay = ["replay", &path.to_string_lossy()];

    let mut viewer = Terminal::start(CLIENT, elsewhere.path(), &replay)?;
    viewer.expect(&["Battleship"])?;
    viewer.press("\x1b[F")?;
    viewer.expect(&["sunk"])?;

    let whole = fs::read(&path)?;
    let half = &whole[..whole.len() / 2];
    fs::write(&path, half)?;
    assert!(error_line(CLIENT, &replay).await?.contains("cut short"));
    assert_eq!(fs::read(&path)?, half);
    Ok(())
}
