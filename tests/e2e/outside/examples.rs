//! The example bots in the manual, of which every game has one.

use anyhow::{Context, Result};
use ironwake_shared::game::Game;
use ironwake_shared::games;
use ironwake_shared::games::magellan::{Magellan, Weapon};
use ironwake_tests::{Player, Process, TestServer};
use tempfile::TempDir;

use crate::CLIENT;
use crate::bots::cut_once;

fn example(game: &str) -> String {
    format!("exec:python3 '{}/../docs/bots/{game}.py'", env!("CARGO_MANIFEST_DIR"))
}

#[tokio::test]
#[ignore = "needs Python"]
async fn each_plays_on_a_server_through_a_dropped_link() -> Result<()> {
    let server = TestServer::start().await?;
    // A quick match of Magellan takes minutes, so it has the test below.
    for game in games::ALL.iter().map(|game| game.info.id).filter(|&id| id != Magellan::INFO.id) {
        let home = TempDir::new()?;
        let (relay, _relaying) = cut_once(server.socket, 2500).await?;
        let queue = |address: String, player: &str| {
            Process::start(CLIENT, home.path(), &["bot", &address, "--quick", game, player])
        };
        let mut bot = queue(relay.to_string(), &example(game))?;
        let mut rival = queue(server.socket.to_string(), "easy")?;
        bot.expect(&["Connected again."]).await?;
        bot.expect(&["Match 1: win.", "Match 1: loss.", "Match 1: draw."]).await?;
        assert!(bot.finish().await?.success() && rival.finish().await?.success());
        let complaints = std::fs::read_to_string(home.path().join("stderr"))?;
        assert!(!complaints.contains("The bot"), "{complaints}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs Python"]
async fn magellans_keeps_up_with_ticks_through_a_dropped_link() -> Result<()> {
    let (server, home) = (TestServer::start().await?, TempDir::new()?);
    let (mut ada, code) =
        Player::<Magellan>::host(&server.address(), "ada", &[("ticks", "20")]).await?;
    let (relay, _relaying) = cut_once(server.socket, 1500).await?;
    let args = ["bot", &format!("{relay}/{code}"), &example(Magellan::INFO.id)];
    let mut bot = Process::start(CLIENT, home.path(), &args)?;
    ada.until_match(|battle| battle.outcome.is_some()).await?;
    let (_, agent) = ada.view()?.enemies().next().context("the bot has left")?;
    assert_eq!(agent.weapon, Weapon::Cannon);
    bot.expect(&["Connected again."]).await?;
    assert!(bot.finish().await?.success());
    Ok(())
}

/// The wins of `player` in 20 seeded matches against `easy`, in which it must make no mistake.
async fn wins_against_easy(game: &str, player: &str) -> Result<u64> {
    let home = TempDir::new()?;
    let mut args = vec!["arena", game, "--games", "20", "--seed", "1", "--json", player, "easy"];
    if game == Magellan::INFO.id {
        args.extend(["--set", "ticks=100"]);
    }
    let mut command = Process::start(CLIENT, home.path(), &args)?;
    assert!(command.finish().await?.success());
    assert_eq!(std::fs::read_to_string(home.path().join("stderr"))?, "");
    let report: serde_json::Value = serde_json::from_str(&command.printed)?;
    report["players"][0]["wins"].as_u64().context("no wins are reported")
}

#[tokio::test]
#[ignore = "needs Python"]
async fn each_wins_matches_against_easy() -> Result<()> {
    for game in games::ALL.iter().map(|game| game.info.id) {
        let wins = wins_against_easy(game, &example(game)).await?;
        assert!(wins >= 5, "{game}: {wins}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs Python"]
async fn the_first_bot_in_the_manual_runs_as_printed() -> Result<()> {
    let manual = include_str!("../../../docs/bots/writing.md");
    let source = manual.split("```").find_map(|block| block.strip_prefix("python"));
    let folder = TempDir::new()?;
    let file = folder.path().join("bot.py");
    std::fs::write(&file, source.context("the manual has no Python")?)?;
    wins_against_easy("battleship", &format!("exec:python3 '{}'", file.display())).await.map(drop)
}
