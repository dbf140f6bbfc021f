//! Players who meet in a lobby.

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
