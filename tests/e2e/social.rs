//! Chat and challenges in a lobby.

use anyhow::Result;
use ironwake_tests::TestServer;

use crate::Home;
use crate::terminals::ENTER;

#[tokio::test(flavor = "multi_thread")]
async fn a_line_in_the_lobby_reaches_another_terminal_as_text() -> Result<()> {
    let (server, home) = (TestServer::start().await?, Home::new()?);
    let join = |name| home.terminal(&["join", &server.address, "--name", name]);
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
    let (server, home) = (TestServer::start().await?, Home::new()?);
    let mut ada = home.showing(&["join", &server.address], "1 online")?;
    // No file can take the place of a directory.
    let profile = home.path().join("profiles/sailor_80974e50/profile.toml");
    std::fs::remove_file(&profile)?;
    std::fs::create_dir(&profile)?;
    ada.press("m")?;
    ada.answer("Mute everyone", &format!("\t{ENTER}"))?;
    ada.answer("Not saved.", &format!("tahoy{ENTER}"))?;
    ada.expect(&["sailor: ahoy"]).map(drop)
}
