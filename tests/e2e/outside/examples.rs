//! The example bots in the manual, of which every game has one.

use anyhow::{Context, Result};
use ironwake_shared::game::Game;
use ironwake_shared::games;
use ironwake_shared::games::magellan::{Magellan, Weapon};
use ironwake_tests::{Player, TestServer};

use crate::Home;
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
        let home = Home::new()?;
        let (relay, _relaying) = cut_once(server.socket, 2500).await?;
        let queue = |at: &str, player: &str| home.client(&["bot", at, "--quick", game, player]);
        let (mut bot, mut rival) =
            (queue(&relay, &example(game))?, queue(&server.address, "easy")?);
        bot.expect(&["Connected again."]).await?;
        bot.expect(&["Match 1: win.", "Match 1: loss.", "Match 1: draw."]).await?;
        assert!(bot.finish().await?.success() && rival.finish().await?.success());
        let complaints = home.read("stderr")?;
        assert!(!complaints.contains("The bot"), "{complaints}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs Python"]
async fn magellans_keeps_up_with_ticks_through_a_dropped_link() -> Result<()> {
    let (server, home) = (TestServer::start().await?, Home::new()?);
    let (mut ada, code) =
        Player::<Magellan>::host(&server.address, "ada", &[("ticks", "20")]).await?;
    let (relay, _relaying) = cut_once(server.socket, 1500).await?;
    let args = ["bot", &format!("{relay}/{code}"), &example(Magellan::INFO.id)];
    let mut bot = home.client(&args)?;
    ada.until_match(|battle| battle.outcome.is_some()).await?;
    let (_, agent) = ada.view()?.enemies().next().context("the bot has left")?;
    assert_eq!(agent.weapon, Weapon::Cannon);
    bot.expect(&["Connected again."]).await?;
    assert!(bot.finish().await?.success());
    Ok(())
}

/// The wins of `player` in 20 seeded matches against `easy`, in which it must make no mistake.
async fn wins_against_easy(game: &str, player: &str) -> Result<u64> {
    let home = Home::new()?;
    let mut args = vec!["arena", game, "--games", "20", "--seed", "1", "--json", player, "easy"];
    if game == Magellan::INFO.id {
        args.extend(["--set", "ticks=100"]);
    }
    let report: serde_json::Value = serde_json::from_str(&home.client(&args)?.output().await?)?;
    assert_eq!(home.read("stderr")?, "");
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
    let folder = Home::new()?;
    folder.write("bot.py", source.context("the manual has no Python")?)?;
    let player = format!("exec:python3 '{}'", folder.file("bot.py"));
    wins_against_easy("battleship", &player).await.map(drop)
}

#[tokio::test]
#[ignore = "needs Node"]
async fn the_one_in_javascript_wins_matches_against_easy() -> Result<()> {
    let player = format!("exec:node '{}/../docs/bots/battleship.mjs'", env!("CARGO_MANIFEST_DIR"));
    let wins = wins_against_easy("battleship", &player).await?;
    assert!(wins >= 5, "{wins}");
    Ok(())
}

#[test]
fn the_manual_names_every_field_of_the_rules_and_every_failure() -> Result<()> {
    let manual = include_str!("../../../docs/bots/rules.md");
    for game in games::ALL.iter().map(|game| game.info.id) {
        let path = format!("{}/../docs/schemas/{game}-message.json", env!("CARGO_MANIFEST_DIR"));
        let schema: serde_json::Value = serde_json::from_str(&std::fs::read_to_string(path)?)?;
        let types = ["Rules", "Class", "Ring", "WallRules", "Biome", "Hold"];
        let fields = types.iter().filter_map(|&it| schema["$defs"][it]["properties"].as_object());
        let failures = schema["$defs"]["Failure"]["oneOf"].as_array().into_iter().flatten();
        let failures = failures.filter_map(|it| it["const"].as_str());
        for name in fields.flat_map(|it| it.keys()).map(String::as_str).chain(failures) {
            assert!(manual.contains(&format!("`{name}`")), "{game}: {name}");
        }
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_misspelt_key_inside_an_order_is_refused_and_rounds_is_a_number() -> Result<()> {
    let home = Home::new()?;
    let source = r#"
import json, sys
for line in map(json.loads, sys.stdin):
    if line["type"] == "start":
        assert line["settings"]["rounds"] == 100
    elif line["type"] != "end":
        order = {"unit": 1, "do": "idle", "deopt": 0}
        orders = {"standing": [order] if line["round"] == 1 and line["type"] == "round" else []}
        print(json.dumps({"round": line["round"], "orders": orders}), flush=True)
"#;
    home.write("bot.py", source)?;
    let player = format!("exec:python3 '{}'", home.file("bot.py"));
    let args = ["arena", "outfish", "--games", "1", "--set", "rounds=100", &player, "easy"];
    home.client(&args)?.output().await?;
    let complaints = home.read("stderr")?;
    assert!(complaints.contains("unknown field") && !complaints.contains("Assert"), "{complaints}");
    Ok(())
}
