//! Visitors of a real gateway, in front of a real server.

use std::fs;

use anyhow::Result;
use ironwake_tests::{Process, SshVisitor};
use tempfile::TempDir;

use crate::{CLIENT, SERVER};

#[tokio::test]
async fn a_visitor_must_give_the_password_even_if_the_gateways_host_has_it() -> Result<()> {
    let home = TempDir::new()?;
    fs::create_dir(home.path().join("server"))?;
    fs::write(home.path().join("server/config.toml"), "password = 'swordfish'")?;
    let mut server = Process::start(SERVER, home.path(), &["--listen", "127.0.0.1:0"])?;
    let address = server.rest_of_line("listening on ").await?;
    let args = ["gateway", &address, "--ssh", "127.0.0.1:0"];
    let setup = "export IRONWAKE_PASSWORD=swordfish";
    let mut gateway = Process::start_after(setup, CLIENT, home.path(), &args)?;
    let entrance = gateway.rest_of_line("listening on ").await?.parse()?;

    let mut ada = SshVisitor::call(entrance, "ada", 1).await?;
    ada.expect("Whoever runs the server can tell you").await?;
    ada.press("swordfish\r").await?;
    ada.expect("Create a room").await?;

    // It is asked for once in a visit.
    ada.press("\x1b").await?;
    ada.expect("Play the computer").await?;
    ada.press("\r").await?;
    ada.expect("Create a room").await
}
