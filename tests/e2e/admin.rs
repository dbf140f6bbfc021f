//! The commands that talk to a running server.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use ironwake_connection::session::{SessionEvent, SocialEvent, Target};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::{Address, ClientMessage};
use ironwake_tests::{Player, Process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::operating::{configure, disruption, firing, start};
use crate::{SERVER, error_line};

pub(crate) async fn operate(home: &Path, args: &[&str]) -> Result<String> {
    let mut command = Process::start(SERVER, home, args)?;
    ensure!(command.finish().await?.success(), "{}", fs::read_to_string(home.join("stderr"))?);
    Ok(command.printed)
}

pub(crate) async fn list(home: &Path, command: &str) -> Result<Value> {
    Ok(serde_json::from_str(&operate(home, &[command, "--json"]).await?)?)
}

async fn refusal(address: &Address, name: &str) -> Result<String> {
    Player::<Battleship>::new(address, name, Target::Lobby)?.until(disruption).await
}

#[tokio::test]
async fn every_command_says_when_no_server_runs() -> Result<()> {
    for command in [
        "status",
        "players",
        "matches",
        "reload",
        "kick a",
        "ban a",
        "unban a",
        "announce a",
        "forget a",
    ] {
        let args = Vec::from_iter(command.split(' '));
        assert!(error_line(SERVER, &args).await?.starts_with("No server is running in"));
    }
    assert!(error_line(SERVER, &["ban", "192.0.2.300"]).await?.contains("not an IP address"));
    Ok(())
}

#[tokio::test]
async fn a_host_sees_who_plays_whom_and_can_speak_to_them_and_remove_them() -> Result<()> {
    let dir = TempDir::new()?;
    // Longer than a socket's path may be.
    let home =
        &dir.path().join(if cfg!(target_os = "linux") { "x".repeat(120) } else { "x".into() });
    fs::create_dir(home)?;
    let (mut server, address) = start(home, &[]).await?;
    server.expect(&["(a new store)\nPassword: none"]).await?;
    let (mut ada, mut grace) = firing(&address).await?;

    let status = list(home, "status").await?;
    assert_eq!(
        [&status["online"], &status["matches"], &status["healthy"]],
        [&json!(2), &json!(1), &json!(true)]
    );
    let players = list(home, "players").await?;
    assert_eq!(
        [&players[1]["name"], &players[1]["address"], &players[1]["doing"]],
        ["grace", "127.0.0.1", "playing"]
    );
    assert!(operate(home, &["matches"]).await?.contains("battleship  ada v grace  round 2"));

    operate(home, &["announce", "Restart", "at noon"]).await?;
    while ada.next().await?
        != SessionEvent::Social(SocialEvent::Announcement("Restart at noon".into()))
    {}
    ada.request(ClientMessage::Resign)?;
    ada.until_match(|battle| battle.outcome.is_some()).await?;
    let result = &list(home, "matches").await?["finished"][0];
    assert_eq!([&result["winner"], &result["ending"]], ["grace", "resigned"]);

    operate(home, &["kick", "ada"]).await?;
    assert!(ada.until(disruption).await?.contains("disconnected you"));
    operate(home, &["ban", "grace"]).await?;
    assert!(grace.until(disruption).await?.contains("banned"));
    assert!(refusal(&address, "grace").await?.contains("banned"));
    operate(home, &["unban", "grace"]).await?;
    operate(home, &["forget", "grace"]).await?;
    assert_eq!(list(home, "status").await?["identities"], 1);

    let log = fs::read_to_string(home.join("stderr"))?;
    for event in ["player left name=\"ada\"", "login refused name=\"grace\""] {
        assert!(log.contains(event), "{log}");
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(home.join("server/control.sock"))?.mode() & 0o777, 0o600);
    }
    Ok(())
}

#[tokio::test]
async fn only_a_reload_loosens_protection() -> Result<()> {
    let home = TempDir::new()?;
    let home = home.path();
    configure(home, "password = 'swordfish'\nbans.names = ['mallory']")?;
    let (server, address) = start(home, &[]).await?;
    // The new ban shows that the file has been read again.
    configure(home, "bans.names = ['eve']")?;
    while list(home, "status").await?["bans"] != json!(["eve", "mallory"]) {
        ensure!(!fs::read_to_string(home.join("stderr"))?.contains("no password"));
    }
    assert!(refusal(&address, "ada").await?.contains("needs a password"));

    server.kill().await?;
    assert!(
        operate(home, &["status"]).await.unwrap_err().to_string().contains("No server is running")
    );
    let restart = operate(home, &["--listen", "127.0.0.1:0"]).await;
    assert!(restart.unwrap_err().to_string().contains("has had a password"));

    configure(home, "password = 'swordfish'")?;
    let (server, _) = start(home, &[]).await?;
    configure(home, "pasword = 'swordfish'")?;
    assert!(operate(home, &["reload"]).await.unwrap_err().to_string().contains("unknown field"));
    fs::remove_file(home.join("server/config.toml"))?;
    assert!(operate(home, &["reload"]).await?.contains("no password"));
    assert_eq!(list(home, "status").await?["has_password"], false);
    server.kill().await?;
    start(home, &[]).await.map(drop)
}

#[tokio::test]
async fn a_store_that_had_a_password_starts_open_when_told_to() -> Result<()> {
    let home = TempDir::new()?;
    configure(home.path(), "password = 'swordfish'")?;
    start(home.path(), &[]).await?.0.kill().await?;
    configure(home.path(), "")?;
    let (mut server, _) = start(home.path(), &["--allow-open"]).await?;
    server.expect(&["(an existing store)\nPassword: none"]).await.map(drop)
}
