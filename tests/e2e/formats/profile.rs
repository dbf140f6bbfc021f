//! A profile's identities and unfinished matches. The client's own tests read the rest of it.

use anyhow::Result;
use ironwake_tests::Process;

use super::{PIN, Restored, copy, fixture};
use crate::Home;

fn start(home: &Home, args: &[&str]) -> Result<Process> {
    copy(&fixture("profile/v1"), home.path())?;
    home.client(args)
}

#[tokio::test]
async fn a_match_against_the_computer_goes_on() -> Result<()> {
    let home = Home::new()?;
    let mut player = start(&home, &["play", "battleship", "--plain"])?;
    assert_eq!(player.expect(&["place> ", "fire> "]).await?, "fire> ");
    player.say("A1").await?;
    assert_eq!(player.expect(&["already", "You fire at A1"]).await?, "already");
    player.say("J10").await?;
    player.expect(&["You fire at J10: miss"]).await.map(drop)
}

#[tokio::test]
async fn a_hosted_room_has_the_same_code_and_keys() -> Result<()> {
    let (home, anywhere) = (Home::new()?, "127.0.0.1:0");
    let args = ["host", "battleship", "--plain", "--listen", anywhere, "--ssh", anywhere];
    let mut host = start(&home, &args)?;
    host.expect(&["Over ssh: "]).await?;
    let key = "Host key: SHA256:rcsDkwq1oayHNuWo8IZ8zE7tMjNoyPzJBrURTZ3UQtI";
    for kept in ["/A2S7V4/7GAST3X0FAE34K7R", key] {
        assert!(host.printed.contains(kept), "{}", host.printed);
    }
    Ok(())
}

#[tokio::test]
async fn a_server_at_a_new_address_knows_the_player_and_their_room() -> Result<()> {
    let server = Restored::start().await?;
    let args = ["host", "battleship", "--plain", "--server", &server.address];
    let invite = start(&server.home, &args)?.rest_of_line("Invite: ").await?;
    assert!(invite.contains(&format!("/12BJ7W/{PIN}")), "{invite}");
    Ok(())
}
