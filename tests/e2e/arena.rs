//! A server's long-running arena, through the real programs.

use anyhow::{Context, Result};
use ironwake_shared::protocol::{ClientMessage, Period, ServerMessage};
use ironwake_tests::{Peer, Process};
use tempfile::TempDir;
use tokio::net::TcpStream;

use crate::{CLIENT, SERVER, error_line};

#[tokio::test]
async fn a_bot_plays_game_after_game_across_a_crash_and_each_counts_once() -> Result<()> {
    let home = TempDir::new()?;
    let serve = |listen: &str| {
        Process::start(SERVER, home.path(), &["--listen", listen, "--arena", "magellan,ticks=10"])
    };
    let mut server = serve("127.0.0.1:0")?;
    let address = server.rest_of_line("listening on ").await?;
    let args = ["bot", &address, "--quick", "magellan", "hard", "--games", "2", "--name", "ada"];
    let mut bot = Process::start(CLIENT, home.path(), &args)?;
    bot.expect(&["Match 1: "]).await?;
    server.kill().await?;
    let mut server = serve(&address)?;
    server.expect(&["listening on "]).await?;
    assert!(bot.finish().await?.success(), "{}", bot.printed);
    assert!(bot.printed.contains("Connected again."), "{}", bot.printed);

    let mut reader = Peer::log_in(TcpStream::connect(&address).await?, "reader").await?;
    let (game, period) = ("magellan".into(), Period::AllTime);
    reader.send(&[ClientMessage::Standings { game, period, page: 0 }]).await?;
    let board =
        reader.until(|it| if let ServerMessage::Standings(it) = it { Some(it) } else { None });
    let row = board.await?.rows.pop().context("nobody is on the board")?;
    let score = |line: &str| line.strip_suffix(" points.")?.rsplit(' ').next()?.parse::<u64>().ok();
    let scores = Vec::from_iter(bot.printed.lines().filter_map(score));
    assert_eq!((&*row.name, row.bot, row.games, scores.len()), ("ada", true, 2, 2));
    assert_eq!(row.points, scores.iter().sum::<u64>());
    Ok(())
}

#[tokio::test]
async fn the_setting_is_printed_and_a_game_that_cannot_be_joined_is_refused() -> Result<()> {
    let home = TempDir::new()?;
    let mut server =
        Process::start(SERVER, home.path(), &["--arena", "Magellan", "--print-config"])?;
    server.expect(&["arena = \"magellan\""]).await?;

    let file = home.path().join("config.toml");
    std::fs::write(&file, "arena = \"battleship\"")?;
    let refusal = error_line(SERVER, &["--config", &file.to_string_lossy()]).await?;
    assert!(refusal.contains("Battleship cannot be joined mid-match"), "{refusal}");
    Ok(())
}
