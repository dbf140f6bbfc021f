//! Chat and challenges in a lobby.

use anyhow::Result;
use ironwake_tests::{Terminal, TestServer};
use tempfile::TempDir;

use crate::CLIENT;
use crate::terminals::ENTER;

#[tokio::test(flavor = "multi_thread")]
async fn a_line_in_the_lobby_reaches_another_terminal_as_text() -> Result<()> {
    let (server, home) = (TestServer::start().await?, TempDir::new()?);
    let address = server.address().to_string();
    let join = |name| Terminal::start(CLIENT, home.path(), &["join", &address, "--name", name]);
    let (mut ada, mut grace) = (join("ada")?, join("grace")?);
    ada.expect(&["2 online"])?;
    grace.expect(&["2 online"])?;
    ada.press(&format!("t\x1b[200~ahoy\x1bc\u{202e}\x1b[201~{ENTER}"))?;
    grace.expect(&["ada: ahoy"])?;
    assert!(!grace.output().contains("\x1bc") && !grace.output().contains('\u{202e}'));
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_mute_that_cannot_be_saved_is_a_notice_and_the_visit_goes_on() -> Result<()> {
    let (server, home) = (TestServer::start().await?, TempDir::new()?);
    let mut ada = Terminal::start(CLIENT, home.path(), &["join", &server.address().to_string()])?;
    ada.expect(&["1 online"])?;
    // No file can take the place of a directory.
    let profile = home.path().join("profiles/sailor_80974e50/profile.toml");
    std::fs::remove_file(&profile)?;
    std::fs::create_dir(&profile)?;
    ada.press("m")?;
    ada.expect(&["Mute everyone"])?;
    ada.press(&format!("\t{ENTER}"))?;
    ada.expect(&["Not saved."])?;
    ada.press(&format!("tahoy{ENTER}"))?;
    ada.expect(&["sailor: ahoy"]).map(drop)
}
