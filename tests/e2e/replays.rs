//! Replay files, opened on a machine that never saw their match.

use std::fs;

use anyhow::{Context, Result};

use crate::{CLIENT, Home, assert_fails};

#[tokio::test(flavor = "multi_thread")]
async fn a_saved_match_opens_anywhere_and_half_of_it_does_not() -> Result<()> {
    let (home, saved, elsewhere) = (Home::new()?, Home::new()?, Home::new()?);
    let folder = saved.path().to_string_lossy();
    let args = ["arena", "battleship", "--games", "1", "--save", &folder, "easy", "hard"];
    home.client(&args)?.finish().await?;
    let path = fs::read_dir(saved.path())?.next().context("nothing was saved")??.path();
    let replay = ["replay", &path.to_string_lossy()];

    let mut viewer = elsewhere.terminal(&replay)?;
    viewer.answer("Battleship", "\x1b[F")?;
    viewer.expect(&["sunk"])?;

    let whole = fs::read(&path)?;
    let half = &whole[..whole.len() / 2];
    fs::write(&path, half)?;
    assert_fails(CLIENT, &replay, "cut short").await?;
    assert_eq!(fs::read(&path)?, half);
    Ok(())
}
