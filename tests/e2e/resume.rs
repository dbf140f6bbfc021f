//! Clients, hosts and servers that are killed, and the players who come back.

use std::path::Path;

use anyhow::Result;
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::ClientMessage;
use ironwake_tests::{Player, Process, Terminal, TestServer};
use tempfile::TempDir;

use crate::terminals::{ENTER, await_invite};
use crate::{CLIENT, SERVER};

const DOWN: &str = "\x1b[B";
const HOST: &[&str] = &["host", "battleship", "--listen", "127.0.0.1:0"];

/// Starts the client, and waits until it shows `words`.
fn start(home: &Path, args: &[&str], words: &str) -> Result<Terminal> {
    let mut player = Terminal::start(CLIENT, home, args)?;
    player.expect(&[words])?;
    Ok(player)
}

/// Kills the client, and starts it again with no arguments.
fn crash(player: Terminal, home: &Path, words: &str) -> Result<Terminal> {
    player.kill()?;
    start(home, &[], words)
}

/// Who a player in a match is, by the name that the top line underlines.
fn own_name(player: &Terminal) -> String {
    let cells = (0..80).filter_map(|column| player.screen().cell(0, column));
    cells.filter(|cell| cell.underline()).map(|cell| cell.contents()).collect()
}

/// The right half of a Battleship screen, once all of it is drawn.
fn own_waters(player: &mut Terminal) -> Result<Vec<String>> {
    player.expect(&["Esc menu"])?;
    Ok(player.screen().rows(40, 40).skip(1).take(13).collect())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_is_killed_in_every_phase() -> Result<()> {
    let (server, home, elsewhere) = (TestServer::start().await?, TempDir::new()?, TempDir::new()?);
    let (address, home) = (server.address().to_string(), home.path());
    let queue = ["join", &address, "--quick", "mothership"];
    for _ in 0..2 {
        start(home, &queue, "looking for an opponent")?.kill()?;
    }

    let mut ada = Terminal::start(CLIENT, home, &["host", "battleship", "--server", &address])?;
    let invite = await_invite(&mut ada)?;
    let mut ada = crash(ada, home, &invite)?;
    let mut grace = start(elsewhere.path(), &["join", &invite, "--name", "grace"], "PLACE SHIPS")?;

    ada.expect(&["PLACE SHIPS"])?;
    ada.kill()?;
    grace.expect(&["sailor away "])?;
    grace.expect(&["paused"])?;
    let mut ada = start(home, &[], "PLACE SHIPS")?;
    ada.press(ENTER)?;
    grace.expect(&["sailor ready"])?;
    let ada = crash(ada, home, "sailor ready")?;

    ada.kill()?;
    grace.press("\x1b")?;
    grace.expect(&["Leave for now"])?;
    grace.click("Resign")?;
    grace.expect(&["You will lose this match"])?;
    grace.press(&format!("{DOWN}{ENTER}"))?;
    grace.expect(&["You lose"])?;
    start(home, &[], "You win")?.kill()?;
    start(home, &["join", &invite], "You win")?;
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_who_quits_while_waiting_finds_the_room_again() -> Result<()> {
    let server = TestServer::start().await?;
    let remote = ["host", "battleship", "--server", &server.address().to_string()];
    for (args, keys) in [(&remote[..], Some("\x03")), (&remote, None), (HOST, Some("\x03\x03"))] {
        let home = TempDir::new()?;
        let mut host = Terminal::start(CLIENT, home.path(), args)?;
        let invite = await_invite(&mut host)?;
        match keys {
            Some(keys) => host.press(keys).and_then(|()| host.finish())?,
            None => host.hang_up()?,
        };
        start(home.path(), &[], &invite)?;
    }
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn a_plain_host_is_warned_of_ctrl_z_and_keeps_the_room_after_ctrl_c() -> Result<()> {
    let home = TempDir::new()?;
    let mut host = Process::start(CLIENT, home.path(), &[HOST, &["--plain"]].concat())?;
    let invite = host.rest_of_line("Invite: ").await?;
    host.signal("TSTP").await?;
    host.expect(&["Ctrl-Z again"]).await?;
    host.signal("INT").await?;
    host.finish().await?;
    start(home.path(), &[], &invite).map(drop)
}

#[tokio::test]
async fn the_log_has_each_matchs_players_and_result_and_no_code() -> Result<()> {
    let home = TempDir::new()?;
    let mut server = Process::start(SERVER, home.path(), &["--listen", "127.0.0.1:0"])?;
    let address = server.rest_of_line("listening on ").await?.parse()?;
    let (mut ada, _grace) = Player::<Battleship>::duel(&address, &[]).await?;
    ada.request(ClientMessage::Resign)?;
    ada.until_match(|battle| battle.outcome.is_some()).await?;
    let code = ada.until(|session| Some(session.room()?.code.to_string())).await?;

    let log = std::fs::read_to_string(home.path().join("stderr"))?;
    let players = r#"players=["ada", "grace"]"#;
    for parts in
        [&["match began", players][..], &["match ended", "battleship", players, "[Loss, Win]"]]
    {
        assert!(log.lines().any(|line| parts.iter().all(|part| line.contains(part))), "{log}");
    }
    assert!(!log.contains(&code), "{log}");
    Ok(())
}

#[test]
fn a_fleet_that_was_never_accepted_outlasts_a_closed_terminal() -> Result<()> {
    let home = TempDir::new()?;
    let play = ["play", "battleship"];
    let mut player = start(home.path(), &play, "PLACE SHIPS")?;
    let shown = own_waters(&mut player)?;
    drop(player);
    assert_eq!(own_waters(&mut start(home.path(), &play, "PLACE SHIPS")?)?, shown);
    Ok(())
}

#[test]
fn a_killed_host_hosts_again_and_the_friend_returns_by_themself() -> Result<()> {
    let home = TempDir::new()?;
    let mut host = Terminal::start(CLIENT, home.path(), HOST)?;
    let mut friend = start(home.path(), &["join", &await_invite(&mut host)?], "PLACE SHIPS")?;
    host.expect(&["PLACE SHIPS"])?;
    host.kill()?;
    friend.expect(&["Reconnecting"])?;
    friend.press(ENTER)?;
    friend.expect(&["Your orders leave"])?;
    start(home.path(), HOST, "sailor2 ready")?;
    Ok(())
}

#[test]
fn two_killed_terminals_come_back_as_themselves_with_the_friend_first() -> Result<()> {
    let home = TempDir::new()?;
    let mut host = Terminal::start(CLIENT, home.path(), HOST)?;
    let join = ["join", &await_invite(&mut host)?];
    start(home.path(), &join, "PLACE SHIPS")?.kill()?;
    host.kill()?;
    let mut friend = start(home.path(), &join, "Reconnecting")?;
    let host = start(home.path(), &[], "PLACE SHIPS")?;
    friend.expect(&["PLACE SHIPS"])?;
    assert_eq!([own_name(&host), own_name(&friend)], ["sailor", "sailor2"]);
    Ok(())
}

#[test]
fn each_killed_offline_game_waits_under_continue() -> Result<()> {
    let home = TempDir::new()?;
    let home = home.path();
    let mut player = start(home, &["play", "battleship"], "PLACE SHIPS")?;
    player.press(ENTER)?;
    player.expect(&["YOUR SHOT"])?;
    player.press(&format!("h4{ENTER}"))?;
    player.expect(&["You fire at H4"])?;
    player.kill()?;
    let player = start(home, &["play", "mothership"], "YOUR ORDERS")?;

    let mut player = crash(player, home, "Mothership against the computer")?;
    player.press(&format!("{DOWN}{ENTER}"))?;
    player.expect(&["You fire at H4"])?;

    let mut player = crash(player, home, "Battleship against the computer")?;
    player.press(&format!("{DOWN}{DOWN}{ENTER}{ENTER}"))?;
    player.expect(&["Start afresh?"])?;
    player.press(&format!("{DOWN}{ENTER}"))?;
    player.expect(&["PLACE SHIPS"])?;
    Ok(())
}

#[tokio::test]
async fn a_server_is_killed_under_two_live_terminals() -> Result<()> {
    let (data, home) = (TempDir::new()?, TempDir::new()?);
    let mut server = Process::start(SERVER, data.path(), &["--listen", "127.0.0.1:0"])?;
    let address = server.rest_of_line("listening on ").await?;
    let queue = ["join", &address, "--quick", "mothership"];
    let mut one = start(home.path(), &queue, "looking for an opponent")?;
    let mut other = start(home.path(), &queue, "YOUR ORDERS")?;
    one.expect(&["YOUR ORDERS"])?;
    one.press(&format!("b{ENTER} "))?;
    other.expect(&["sailor ready"])?;

    server.kill().await?;
    other.expect(&["Reconnecting"])?;
    other.press(" ")?;
    let _server = Process::start(SERVER, data.path(), &["--listen", &address])?;
    for player in [&mut one, &mut other] {
        player.expect(&["built Jet 1"])?;
    }
    Ok(())
}

#[test]
fn a_lesson_is_taken_up_again_and_leaves_an_ordinary_match_alone() -> Result<()> {
    let home = TempDir::new()?;
    let home = home.path();
    start(home, &[], "new here?")?.kill()?;
    let mut player = start(home, &["play", "mothership"], "round 1")?;
    player.press(" ")?;
    player.expect(&["round 2"])?;
    player.kill()?;

    let mut pupil = start(home, &["tutorial"], "Lesson 1 of")?;
    pupil.press(&["\t\tc", ENTER, " "].concat())?;
    pupil.expect(&["Lesson 2 of"])?;
    pupil.kill()?;
    start(home, &["tutorial"], "Lesson 2 of")?.kill()?;

    let mut player = start(home, &[], "Continue")?;
    player.press(ENTER)?;
    player.expect(&["Storm in 29 rounds"])?;
    player.kill()
}
