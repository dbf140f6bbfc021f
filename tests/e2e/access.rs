//! Where a player's password goes, and who gets into a hosted game.

use std::fs;
use std::path::Path;

use anyhow::Result;
use ironwake_shared::games::mothership::Mothership;
use ironwake_shared::protocol::{Invite, Occupant};
use ironwake_tests::{Player, Process, TestServer};
use tempfile::TempDir;

use crate::operating::{configure, start};
use crate::{CLIENT, error_line};

fn with_password(home: &Path, args: &[&str]) -> Result<Process> {
    Process::start_after("export IRONWAKE_PASSWORD=swordfish", CLIENT, home, args)
}

#[tokio::test]
async fn the_variable_goes_only_to_a_key_that_a_pin_has_confirmed() -> Result<()> {
    let (data, home) = (TempDir::new()?, TempDir::new()?);
    configure(data.path(), "password = 'swordfish'")?;
    let (mut server, address) = start(data.path(), &[]).await?;
    let (pin, address) = (server.rest_of_line("Key pin: ").await?, address.to_string());
    let host = ["host", "battleship", "--plain", "--server", &address];
    let bot = ["bot", &address, "easy", "--quick", "battleship"];
    // Having seen the key before confirms nothing.
    for args in [&host[..], &host, &bot, &["register", &address, "--name", "robo"]] {
        fs::write(home.path().join("stderr"), "")?;
        assert!(!with_password(home.path(), args)?.finish().await?.success());
        let advice = fs::read_to_string(home.path().join("stderr"))?;
        assert!(advice.contains(&format!("add --pin {pin}")), "{advice}");
    }
    for args in [[&host[..], &["--pin", &pin]].concat(), host.into()] {
        let mut player = with_password(home.path(), &args)?;
        player.expect(&["Invite: "]).await?;
        player.kill().await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_hosted_game_takes_the_invite_and_the_hosts_password() -> Result<()> {
    let (home, away) = (TempDir::new()?, TempDir::new()?);
    let args = ["host", "battleship", "--plain", "--listen", "127.0.0.1:0"];
    let mut host = with_password(home.path(), &args)?;
    let invite = host.rest_of_line("Invite: ").await?;
    let server = invite.parse::<Invite>()?.server.to_string();
    let uninvited = ["host", "battleship", "--plain", "--server", &server];
    assert!(error_line(CLIENT, &uninvited).await?.contains("private"));
    assert!(error_line(CLIENT, &["join", &invite, "--plain"]).await?.contains("needs a password"));
    with_password(away.path(), &["join", &invite, "--plain"])?.expect(&["against"]).await.map(drop)
}

#[tokio::test]
async fn plain_mode_takes_no_seat_in_a_game_that_it_cannot_play() -> Result<()> {
    let server = TestServer::start().await?;
    let (mut ada, code) = Player::<Mothership>::host(&server.address(), "ada", &[]).await?;
    let invite = format!("{}/{code}", server.address());
    assert!(error_line(CLIENT, &["join", &invite, "--plain"]).await?.contains("leave out --plain"));
    let mut grace = Player::<Mothership>::new(
        &server.address(),
        "grace",
        ironwake_connection::session::Target::Room(code),
    )?;
    grace.until_match(|_| true).await?;
    let second = ada.until(|it| it.room()?.seats.get(1).and_then(Occupant::name).cloned()).await?;
    assert_eq!(&*second, "grace");
    Ok(())
}
