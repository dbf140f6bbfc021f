//! The two files that people write: a server's config and a player's settings.

use std::fs;

use anyhow::Result;
use ironwake_shared::protocol::{Goodbye, GoodbyeKind};
use ironwake_tests::{Peer, Process};
use tempfile::TempDir;
use tokio::net::TcpStream;

use super::{copy, fixture};
use crate::{CLIENT, SERVER};

/// Checks that a program prints each `key = value` of a file as being in force, except for `others`.
async fn assert_in_force(mut program: Process, file: &str, others: &[&str]) -> Result<String> {
    assert!(program.finish().await?.success());
    for line in fs::read_to_string(fixture(file))?.lines() {
        if line.split_once(" = ").is_some_and(|(key, _)| !others.contains(&key)) {
            let is_printed = program.printed.lines().any(|printed| printed == line);
            assert!(is_printed, "{line} is not in\n{}", program.printed);
        }
    }
    Ok(program.printed)
}

#[tokio::test]
async fn every_key_of_a_config_file_holds() -> Result<()> {
    let home = TempDir::new()?;
    copy(&fixture("config/v1"), &home.path().join("server"))?;
    let printer = Process::start(SERVER, home.path(), &["--print-config"])?;
    let printed = assert_in_force(printer, "config/v1/config.toml", &["data", "password"]).await?;
    assert!(printed.contains("# A password is set"), "{printed}");

    let mut server = Process::start(SERVER, home.path(), &[])?;
    let address = server.rest_of_line("listening on ").await?;
    assert!(home.path().join("server/harbour/ironwake.db").exists());
    let refusal = Peer::log_in(TcpStream::connect(address).await?, "ada").await.err();
    let kind = refusal.and_then(|it| it.downcast::<Goodbye>().ok()).map(|it| it.kind);
    assert_eq!(kind, Some(GoodbyeKind::Password));
    Ok(())
}

#[tokio::test]
async fn every_key_of_a_settings_file_holds() -> Result<()> {
    let home = TempDir::new()?;
    copy(&fixture("settings/v1"), home.path())?;
    let printer = Process::start(CLIENT, home.path(), &["settings"])?;
    assert_in_force(printer, "settings/v1/settings.toml", &["version"]).await.map(drop)
}
