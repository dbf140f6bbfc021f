//! Where a player's password goes, and who gets into a hosted game.

use anyhow::Result;
use ironwake_connection::session::Target;
use ironwake_shared::games::outfish::OutFish;
use ironwake_shared::protocol::{Invite, Occupant};
use ironwake_tests::{Player, Process, TestServer};

use crate::{CLIENT, Home, assert_fails};

pub(crate) fn with_password(home: &Home, password: &str, args: &[&str]) -> Result<Process> {
    Process::start_after(&format!("export IRONWAKE_PASSWORD={password}"), CLIENT, home.path(), args)
}

#[tokio::test]
async fn the_variable_goes_only_to_a_key_that_a_pin_has_confirmed() -> Result<()> {
    let (data, home) = (Home::new()?, Home::new()?);
    data.configure("password = 'swordfish'")?;
    let (mut server, address) = data.serve(&[]).await?;
    let pin = server.rest_of_line("Key pin: ").await?;
    let host = ["host", "battleship", "--plain", "--server", &address];
    let bot = ["bot", &address, "easy", "--quick", "battleship"];
    // Having seen the key before confirms nothing.
    for args in [&host[..], &host, &bot, &["register", &address, "--name", "robo"]] {
        home.write("stderr", "")?;
        let advice =
            with_password(&home, "swordfish", args)?.output().await.unwrap_err().to_string();
        assert!(advice.contains(&format!("add --pin {pin}")), "{advice}");
    }
    for args in [[&host[..], &["--pin", &pin]].concat(), host.into()] {
        let mut player = with_password(&home, "swordfish", &args)?;
        player.expect(&["Invite: "]).await?;
        player.kill().await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_hosted_game_takes_the_invite_and_the_hosts_password() -> Result<()> {
    let (home, away) = (Home::new()?, Home::new()?);
    let args = ["host", "battleship", "--plain", "--listen", "127.0.0.1:0"];
    let mut host = with_password(&home, "swordfish", &args)?;
    let invite = host.rest_of_line("Invite: ").await?;
    let server = invite.parse::<Invite>()?.server.to_string();
    let uninvited = ["host", "battleship", "--plain", "--server", &server];
    assert_fails(CLIENT, &uninvited, "private").await?;
    let join = ["join", &invite, "--plain"];
    assert_fails(CLIENT, &join, "needs a password").await?;
    with_password(&away, "swordfish", &join)?.expect(&["against"]).await.map(drop)
}

#[tokio::test]
async fn plain_mode_takes_no_seat_in_a_game_that_it_cannot_play() -> Result<()> {
    let server = TestServer::start().await?;
    let (mut ada, code) = Player::<OutFish>::host(&server.address, "ada", &[]).await?;
    let invite = format!("{}/{code}", server.address);
    assert_fails(CLIENT, &["join", &invite, "--plain"], "leave out --plain").await?;
    let mut grace = Player::<OutFish>::new(&server.address, "grace", Target::Room(code))?;
    grace.until_match(|_| true).await?;
    let second = ada.until(|it| it.room()?.seats.get(1).and_then(Occupant::name).cloned()).await?;
    assert_eq!(&*second, "grace");
    Ok(())
}
