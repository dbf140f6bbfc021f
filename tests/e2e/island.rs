//! The Survivor Island, in real terminals.

use anyhow::Result;
use ironwake_tests::Terminal;

use crate::terminals::{ENTER, await_invite};
use crate::{CLIENT, Home, assert_fails};

/// Waits for every one of `phrases`.
fn see(player: &mut Terminal, phrases: &[&str]) -> Result<()> {
    phrases.iter().try_for_each(|phrase| player.expect(&[phrase]).map(drop))
}

/// Ends the turn in which the player is, once it is on show.
fn end_turn(player: &mut Terminal, turn: u32) -> Result<()> {
    see(player, &[&format!("Turn        {turn}"), "End the turn"])?;
    player.press(" ")
}

/// Starts the client, and puts the briefing away.
fn begin(home: &Home, args: &[&str], words: &str) -> Result<Terminal> {
    let mut player = home.terminal(args)?;
    see(&mut player, &["The sea is rising", words])?;
    player.press(ENTER)?;
    Ok(player)
}

#[tokio::test]
async fn a_race_outlasts_its_server_and_the_survivor_plays_on() -> Result<()> {
    let (data, home) = (Home::new()?, Home::new()?);
    let (server, address) = data.serve(&[]).await?;
    let settings = ["--set=preset=classic", "--set=peak=1", "--set=map=7"];
    let host = [&["host", "island", "--server", &address][..], &settings].concat();
    let mut ada = home.terminal(&host)?;
    let mut grace = begin(&home, &["join", &await_invite(&mut ada)?], "map=7")?;
    ada.answer("The sea is rising", &format!("{ENTER}{ENTER}{ENTER} "))?;
    grace.expect(&["sailor ready"])?;

    server.kill().await?;
    grace.expect(&["Reconnecting"])?;
    let _server = data.serve_at(&address, &[]).await?;
    end_turn(&mut grace, 1)?;
    grace.expect(&["You are out"])?;
    ada.expect(&["You have won: play on"])?;
    (2..=3).try_for_each(|turn| end_turn(&mut ada, turn))?;
    see(&mut ada, &["You win", "sailor2's island", "survived 2 turns"])?;
    see(&mut grace, &["You lose", "sailor's island", "survived 0 turns"])
}

#[test]
fn a_solo_score_is_the_best_to_beat_in_later_runs() -> Result<()> {
    let (home, play) = (Home::new()?, ["play", "island", "--set", "map=7"]);
    let mut player = begin(&home, &play, "none yet")?;
    (1..=3).try_for_each(|turn| end_turn(&mut player, turn))?;
    see(&mut player, &["Score 2", "New best!"])?;
    player.press("r")?;
    see(&mut player, &["The sea is rising", "map=7", "best 2"])?;
    player.kill()?;
    begin(&home, &["play", "island", "--new"], "best 2")?.kill()
}

#[tokio::test]
async fn what_cannot_be_played_is_refused_in_a_line() -> Result<()> {
    let crowded = ["play", "island", "--set", "needed=9", "--set", "size=3"];
    assert_fails(CLIENT, &crowded, "the starting land is only 8").await?;
    assert_fails(CLIENT, &["play", "island", "--plain"], "--plain").await
}
