//! Backing up a running server, and bringing it back after a crash.

use std::fs;
use std::path::Path;

use anyhow::Result;
use ironwake_connection::session::Target;
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::Address;
use ironwake_tests::{Player, Process};
use tempfile::TempDir;

use crate::admin::{list, operate};
use crate::operating::{configure, disruption, firing, start};
use crate::{SERVER, error_line};

const PROTECTION: &str = "password = 'swordfish'\nbans = { names = ['mallory'] }";

async fn refusal(address: &Address, name: &str, password: &str) -> Result<String> {
    Player::<Battleship>::with_password(address, name, Some(password), Target::Lobby)?
        .until(disruption)
        .await
}

/// Checks the password, the ban in the config file and the one made by command.
async fn assert_protected(address: &Address) -> Result<()> {
    assert!(refusal(address, "eve", "a guess").await?.contains("password"));
    for name in ["mallory", "trudy"] {
        assert!(refusal(address, name, "swordfish").await?.contains("banned"), "{name}");
    }
    Ok(())
}

fn path_of(home: &Path, name: &str) -> String {
    home.join(name).display().to_string()
}

#[tokio::test]
async fn a_restore_after_a_crash_has_the_same_players_matches_and_protection() -> Result<()> {
    let (dir, elsewhere) = (TempDir::new()?, TempDir::new()?);
    let (home, backup) = (dir.path(), path_of(dir.path(), "backup"));
    fs::create_dir(home.join("gateway"))?;
    fs::write(home.join("gateway/gateway_secret"), [7; 32])?;
    let (server, address) = start(home, &[]).await?;
    let (ada, mut grace) = firing(&address).await?;
    grace.until_match(|battle| battle.status().round == 2).await?;
    configure(home, PROTECTION)?;
    operate(home, &["reload"]).await?;
    operate(home, &["ban", "trudy"]).await?;
    let identities = list(home, "status").await?["identities"].clone();
    assert!(identities.as_u64() >= Some(2), "{identities}");
    let credential = fs::read(home.join("server/gateway.credential"))?;
    let report = operate(home, &["backup", &backup]).await?;
    assert!(report.contains("in the config file"), "{report}");
    let data = path_of(home, "server");
    let refused = error_line(SERVER, &["restore", &backup, "--data", &data]).await?;
    assert!(refused.contains("server is using"), "{refused}");

    // What happens after the backup is in the log, and must not come back.
    operate(home, &["unban", "trudy"]).await?;
    server.kill().await?;
    fs::remove_file(home.join("server/config.toml"))?;
    fs::remove_dir_all(home.join("gateway"))?;
    fs::copy(&backup, home.join("server/ironwake.db"))?;
    let refused = error_line(SERVER, &["--data", &data, "--listen", "127.0.0.1:0"]).await?;
    assert!(refused.contains("ironwake.db-wal is the log of another store"), "{refused}");
    operate(home, &["restore", &backup]).await?;
    assert_eq!(fs::read(home.join("gateway/gateway_secret"))?, [7; 32]);
    fs::create_dir(elsewhere.path().join("server"))?;
    fs::copy(&backup, elsewhere.path().join("server/ironwake.db"))?;

    for home in [home, elsewhere.path()] {
        let (_server, address) = start(home, &[]).await?;
        assert_eq!(list(home, "status").await?["identities"], identities);
        assert_eq!(fs::read(home.join("server/gateway.credential"))?, credential);
        assert_protected(&address).await?;
        let resume = |name| {
            Player::<Battleship>::with_password(&address, name, Some("swordfish"), Target::Resume)
        };
        let (mut back, mut grace) = (resume("ada")?, resume("grace")?);
        back.until_match(|_| true).await?;
        assert_eq!(back.view()?, ada.view()?);
        tokio::try_join!(back.play_out(), grace.play_out())?;
    }
    Ok(())
}

#[tokio::test]
async fn a_backup_of_the_first_release_restores_with_a_word_about_the_config() -> Result<()> {
    let home = TempDir::new()?;
    let backup = crate::formats::fixture("store/v1/data/ironwake.db");
    let report = operate(home.path(), &["restore", &backup.to_string_lossy()]).await?;
    assert!(report.contains("It holds no config"), "{report}");
    let (mut server, _) = start(home.path(), &[]).await?;
    assert_eq!(server.rest_of_line("Key pin: ").await?, crate::formats::PIN);
    Ok(())
}

#[tokio::test]
async fn a_typo_in_the_config_does_not_stop_a_backup() -> Result<()> {
    let home = TempDir::new()?;
    let _server = start(home.path(), &[]).await?;
    configure(home.path(), "pasword = oops")?;
    let mut backup = Process::start(SERVER, home.path(), &["backup", &path_of(home.path(), "b")])?;
    assert!(backup.finish().await?.success() && home.path().join("b").exists());
    Ok(())
}
