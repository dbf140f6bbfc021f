//! Backing up a running server, and bringing it back after a crash.

use std::fs;

use anyhow::Result;
use ironwake_connection::session::Target;
use ironwake_shared::games::battleship::Battleship;
use ironwake_tests::Player;

use crate::operating::{firing, refusal};
use crate::{Home, SERVER, assert_fails};

const PROTECTION: &str = "password = 'swordfish'\nbans = { names = ['mallory'] }";

/// Checks the password, the ban in the config file and the one made by command.
async fn assert_protected(address: &str) -> Result<()> {
    assert!(refusal(address, "eve", Some("a guess")).await?.contains("password"));
    for name in ["mallory", "trudy"] {
        assert!(refusal(address, name, Some("swordfish")).await?.contains("banned"), "{name}");
    }
    Ok(())
}

#[tokio::test]
async fn a_restore_after_a_crash_has_the_same_players_matches_and_protection() -> Result<()> {
    let (home, elsewhere) = (Home::new()?, Home::new()?);
    let backup = home.file("backup");
    home.write("gateway/gateway_secret", [7; 32])?;
    let (server, address) = home.serve(&[]).await?;
    let (ada, mut grace) = firing(&address).await?;
    grace.until_match(|battle| battle.status().round == 2).await?;
    home.configure(PROTECTION)?;
    home.operate(&["reload"]).await?;
    home.operate(&["ban", "trudy"]).await?;
    let identities = home.list("status").await?["identities"].clone();
    assert!(identities.as_u64() >= Some(2), "{identities}");
    let credential = fs::read(home.file("server/gateway.credential"))?;
    let report = home.operate(&["backup", &backup]).await?;
    assert!(report.contains("in the config file"), "{report}");
    let refused = home.operate(&["backup", &backup]).await.unwrap_err().to_string();
    assert!(refused.contains("backup already exists"), "{refused}");
    let data = home.file("server");
    assert_fails(SERVER, &["restore", &backup, "--data", &data], "server is using").await?;

    // What happens after the backup is in the log, and must not come back.
    home.operate(&["unban", "trudy"]).await?;
    server.kill().await?;
    fs::remove_file(home.file("server/config.toml"))?;
    fs::remove_dir_all(home.file("gateway"))?;
    fs::copy(&backup, home.file("server/ironwake.db"))?;
    assert_fails(
        SERVER,
        &["--data", &data, "--listen", "127.0.0.1:0"],
        "ironwake.db-wal is the log of another store",
    )
    .await?;
    home.operate(&["restore", &backup]).await?;
    assert_eq!(fs::read(home.file("gateway/gateway_secret"))?, [7; 32]);
    elsewhere.write("server/ironwake.db", fs::read(&backup)?)?;

    for home in [&home, &elsewhere] {
        let (_server, address) = home.serve(&[]).await?;
        assert_eq!(home.list("status").await?["identities"], identities);
        assert_eq!(fs::read(home.file("server/gateway.credential"))?, credential);
        assert_protected(&address).await?;
        let resume = |name| {
            Player::<Battleship>::with_password(&address, name, Some("swordfish"), Target::Resume)
        };
        let (mut back, mut grace) = (resume("ada")?, resume("grace")?);
        back.until_match(|_| true).await?;
        let pin = |it: &Player<_>| it.client.session.invitation().map(|it| it.invite.pin);
        assert_eq!((back.view()?, pin(&back)), (ada.view()?, pin(&ada)));
        tokio::try_join!(back.play_out(), grace.play_out())?;
    }
    Ok(())
}

#[tokio::test]
async fn a_backup_of_the_first_release_restores_with_a_word_about_the_config() -> Result<()> {
    let home = Home::new()?;
    let backup = crate::formats::fixture("store/v1/data/ironwake.db");
    let report = home.operate(&["restore", &backup.to_string_lossy()]).await?;
    assert!(report.contains("It holds no config"), "{report}");
    let (mut server, _) = home.serve(&[]).await?;
    assert_eq!(server.rest_of_line("Key pin: ").await?, crate::formats::PIN);
    Ok(())
}

#[tokio::test]
async fn a_typo_in_the_config_does_not_stop_a_backup() -> Result<()> {
    let home = Home::new()?;
    let _server = home.serve(&[]).await?;
    home.configure("pasword = oops")?;
    home.operate(&["backup", &home.file("b")]).await?;
    assert!(home.path().join("b").exists());
    Ok(())
}
