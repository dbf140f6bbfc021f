//! The commands that talk to a running server.

use std::fs;

use anyhow::{Result, ensure};
use ironwake_connection::session::{SessionEvent, SocialEvent};
use ironwake_shared::protocol::ClientMessage;
use serde_json::json;

use crate::operating::{disruption, firing, refusal};
use crate::{Home, SERVER, assert_fails, error_line};

#[tokio::test]
async fn every_command_says_when_no_server_runs() -> Result<()> {
    let bare = ["status", "players", "matches", "reload"];
    for command in [&bare[..], &["kick a", "ban a", "unban a", "announce a", "forget a"]].concat() {
        let args = Vec::from_iter(command.split(' '));
        assert!(error_line(SERVER, &args).await?.starts_with("No server is running in"));
    }
    assert_fails(SERVER, &["ban", "192.0.2.300"], "not an IP address").await
}

#[tokio::test]
async fn a_host_sees_who_plays_whom_and_can_speak_to_them_and_remove_them() -> Result<()> {
    // Longer than a socket's path may be.
    let prefix = "x".repeat(if cfg!(target_os = "linux") { 120 } else { 1 });
    let home = Home(tempfile::TempDir::with_prefix(prefix)?);
    let (mut server, address) = home.serve(&[]).await?;
    server.expect(&["(a new store)\nPassword: none"]).await?;
    let (mut ada, mut grace) = firing(&address).await?;

    let code = ada.until(|session| Some(session.room()?.code.to_string())).await?;
    let status = home.list("status").await?;
    let figures = ["online", "matches", "healthy"].map(|key| &status[key]);
    assert_eq!(figures, [&json!(2), &json!(1), &json!(true)]);
    let players = home.list("players").await?;
    let second = ["name", "address", "doing"].map(|key| &players[1][key]);
    assert_eq!(second, ["grace", "127.0.0.1", "playing"]);
    assert!(home.operate(&["matches"]).await?.contains("battleship  ada v grace  round 2"));

    home.operate(&["announce", "Restart", "at noon"]).await?;
    let announcement = SessionEvent::Social(SocialEvent::Announcement("Restart at noon".into()));
    while ada.next().await? != announcement {}
    ada.request(ClientMessage::Resign)?;
    ada.until_match(|battle| battle.outcome.is_some()).await?;
    let result = &home.list("matches").await?["finished"][0];
    assert_eq!([&result["winner"], &result["ending"]], ["grace", "resigned"]);

    home.operate(&["kick", "ada"]).await?;
    assert!(ada.until(disruption).await?.contains("disconnected you"));
    home.operate(&["ban", "grace"]).await?;
    assert!(grace.until(disruption).await?.contains("banned"));
    assert!(refusal(&address, "grace", None).await?.contains("banned"));
    home.operate(&["unban", "grace"]).await?;
    home.operate(&["forget", "grace"]).await?;
    assert_eq!(home.list("status").await?["identities"], 1);

    let log = home.read("stderr")?;
    let players = r#"players=["ada", "grace"]"#;
    for parts in [
        &["match began", players][..],
        &["match ended", "battleship", players, "[Loss, Win]"],
        &["player left name=\"ada\""],
        &["login refused name=\"grace\""],
    ] {
        assert!(log.lines().any(|line| parts.iter().all(|part| line.contains(part))), "{log}");
    }
    assert!(!log.contains(&code), "{log}");
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(home.file("server/control.sock"))?.mode() & 0o777, 0o600);
    }
    Ok(())
}

#[tokio::test]
async fn only_a_reload_loosens_protection() -> Result<()> {
    let home = Home::new()?;
    home.configure("password = 'swordfish'\nbans.names = ['mallory']")?;
    let (server, address) = home.serve(&[]).await?;
    // The new ban shows that the file has been read again.
    home.configure("bans.names = ['eve']")?;
    while home.list("status").await?["bans"] != json!(["eve", "mallory"]) {
        ensure!(!home.read("stderr")?.contains("no password"));
    }
    assert!(refusal(&address, "ada", None).await?.contains("needs a password"));

    server.kill().await?;
    assert!(
        home.operate(&["status"]).await.unwrap_err().to_string().contains("No server is running")
    );
    let restart = home.operate(&["--listen", "127.0.0.1:0"]).await;
    assert!(restart.unwrap_err().to_string().contains("has had a password"));

    home.configure("password = 'swordfish'")?;
    let (server, _) = home.serve(&[]).await?;
    home.configure("pasword = 'swordfish'")?;
    assert!(home.operate(&["reload"]).await.unwrap_err().to_string().contains("unknown field"));
    fs::remove_file(home.file("server/config.toml"))?;
    assert!(home.operate(&["reload"]).await?.contains("no password"));
    assert_eq!(home.list("status").await?["has_password"], false);
    server.kill().await?;
    home.serve(&[]).await.map(drop)
}

#[tokio::test]
async fn a_store_that_had_a_password_starts_open_when_told_to() -> Result<()> {
    let home = Home::new()?;
    home.configure("password = 'swordfish'")?;
    home.serve(&[]).await?.0.kill().await?;
    home.configure("")?;
    let (mut server, _) = home.serve(&["--allow-open"]).await?;
    server.expect(&["(an existing store)\nPassword: none"]).await.map(drop)
}
