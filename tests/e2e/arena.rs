//! A server's long-running arena, through the real programs.

use anyhow::{Context, Result};
use ironwake_shared::protocol::{ClientMessage, Period, ServerMessage};
use ironwake_tests::Peer;

use crate::Home;

#[tokio::test]
async fn a_bot_plays_game_after_game_across_a_crash_and_each_counts_once() -> Result<()> {
    let home = Home::new()?;
    let arena = ["--arena", "magellan,ticks=10"];
    let (server, address) = home.serve(&arena).await?;
    let args = ["bot", &address, "--quick", "magellan", "hard", "--games", "2", "--name", "ada"];
    let mut bot = home.client(&args)?;
    bot.expect(&["Match 1: "]).await?;
    server.kill().await?;
    let _server = home.serve_at(&address, &arena).await?;
    let printed = bot.output().await?;
    assert!(printed.contains("Connected again."), "{printed}");

    let mut reader = Peer::connect(&address, "reader").await?;
    let (game, period) = ("magellan".into(), Period::AllTime);
    reader.send(&[ClientMessage::Standings { game, period, page: 0 }]).await?;
    let board =
        reader.until(|it| if let ServerMessage::Standings(it) = it { Some(it) } else { None });
    let row = board.await?.rows.pop().context("nobody is on the board")?;
    let score = |line: &str| line.strip_suffix(" points.")?.rsplit(' ').next()?.parse::<u64>().ok();
    let scores = Vec::from_iter(printed.lines().filter_map(score));
    assert_eq!((&*row.name, row.bot, row.games, scores.len()), ("ada", true, 2, 2));
    assert_eq!(row.points, scores.iter().sum::<u64>());
    Ok(())
}
