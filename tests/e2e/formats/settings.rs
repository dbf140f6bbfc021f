//! The two files that people write: a server's config and a player's settings.

use std::fs;

use anyhow::Result;
use ironwake_shared::protocol::{Goodbye, GoodbyeKind};
use ironwake_tests::{Peer, Process};

use super::{copy, fixture};
use crate::{Home, SERVER};

/// Checks that each `key = value` of a file was `printed` as being in force, except for `others`.
fn assert_in_force(printed: &str, file: &str, others: &[&str]) -> Result<()> {
    for line in fs::read_to_string(fixture(file))?.lines() {
        if line.split_once(" = ").is_some_and(|(key, _)| !others.contains(&key)) {
            assert!(printed.lines().any(|it| it == line), "{line} is not in\n{printed}");
        }
    }
    Ok(())
}

#[tokio::test]
async fn every_key_of_a_config_file_holds() -> Result<()> {
    let home = Home::new()?;
    copy(&fixture("config/v1"), &home.path().join("server"))?;
    let printed = home.operate(&["--print-config"]).await?;
    assert_in_force(&printed, "config/v1/config.toml", &["data", "password"])?;
    assert!(printed.contains("# A password is set"), "{printed}");

    let mut server = Process::start(SERVER, home.path(), &[])?;
    let address = server.rest_of_line("listening on ").await?;
    assert!(home.path().join("server/harbour/ironwake.db").exists());
    let refusal = Peer::connect(&address, "ada").await.err();
    let kind = refusal.and_then(|it| it.downcast::<Goodbye>().ok()).map(|it| it.kind);
    assert_eq!(kind, Some(GoodbyeKind::Password));
    Ok(())
}

#[tokio::test]
async fn every_key_of_a_settings_file_holds() -> Result<()> {
    let home = Home::new()?;
    copy(&fixture("settings/v1"), home.path())?;
    let printed = home.client(&["settings"])?.output().await?;
    assert_in_force(&printed, "settings/v1/settings.toml", &["version"])
}
