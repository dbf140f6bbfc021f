//! Clients, hosts and servers that are killed, and the players who come back.

use anyhow::Result;
use ironwake_tests::{Terminal, TestServer};

use crate::Home;
use crate::terminals::{ENTER, await_invite};

const DOWN: &str = "\x1b[B";
const HOST: &[&str] = &["host", "battleship", "--listen", "127.0.0.1:0"];

/// Kills the client, and starts it again with no arguments.
fn crash(player: Terminal, home: &Home, words: &str) -> Result<Terminal> {
    player.kill()?;
    home.showing(&[], words)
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
    let (server, home, elsewhere) = (TestServer::start().await?, Home::new()?, Home::new()?);
    let queue = ["join", &server.address, "--quick", "mothership"];
    for _ in 0..2 {
        home.showing(&queue, "looking for an opponent")?.kill()?;
    }

    let mut ada = home.terminal(&["host", "battleship", "--server", &server.address])?;
    let invite = await_invite(&mut ada)?;
    let mut ada = crash(ada, &home, &invite)?;
    let mut grace = elsewhere.showing(&["join", &invite, "--name", "grace"], "PLACE SHIPS")?;

    ada.expect(&["PLACE SHIPS"])?;
    ada.kill()?;
    grace.expect(&["sailor away "])?;
    grace.expect(&["paused"])?;
    let mut ada = home.showing(&[], "PLACE SHIPS")?;
    ada.press(ENTER)?;
    grace.expect(&["sailor ready"])?;
    let ada = crash(ada, &home, "sailor ready")?;

    ada.kill()?;
    grace.press("\x1b")?;
    grace.expect(&["Leave for now"])?;
    grace.click("Resign")?;
    grace.answer("You will lose this match", &format!("{DOWN}{ENTER}"))?;
    grace.expect(&["You lose"])?;
    home.showing(&[], "You win")?.kill()?;
    home.showing(&["join", &invite], "You win")?;
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_who_quits_while_waiting_finds_the_room_again() -> Result<()> {
    let server = TestServer::start().await?;
    let remote = ["host", "battleship", "--server", &server.address];
    for (args, keys) in [(&remote[..], Some("\x03")), (&remote, None), (HOST, Some("\x03\x03"))] {
        let home = Home::new()?;
        let mut host = home.terminal(args)?;
        let invite = await_invite(&mut host)?;
        match keys {
            Some(keys) => host.press(keys).and_then(|()| host.finish())?,
            None => host.hang_up()?,
        };
        home.showing(&[], &invite)?;
    }
    Ok(())
}

#[tokio::test]
async fn a_plain_host_is_warned_of_ctrl_z_and_keeps_the_room_after_ctrl_c() -> Result<()> {
    let home = Home::new()?;
    let mut host = home.client(&[HOST, &["--plain"]].concat())?;
    let invite = host.rest_of_line("Invite: ").await?;
    host.signal("TSTP").await?;
    host.expect(&["Ctrl-Z again"]).await?;
    host.signal("INT").await?;
    host.finish().await?;
    home.showing(&[], &invite).map(drop)
}

#[test]
fn a_fleet_that_was_never_accepted_outlasts_a_closed_terminal() -> Result<()> {
    let home = Home::new()?;
    let play = ["play", "battleship"];
    let mut player = home.showing(&play, "PLACE SHIPS")?;
    let shown = own_waters(&mut player)?;
    drop(player);
    assert_eq!(own_waters(&mut home.showing(&play, "PLACE SHIPS")?)?, shown);
    Ok(())
}

#[test]
fn a_killed_host_hosts_again_and_the_friend_returns_by_themself() -> Result<()> {
    let home = Home::new()?;
    let mut host = home.terminal(HOST)?;
    let mut friend = home.showing(&["join", &await_invite(&mut host)?], "PLACE SHIPS")?;
    host.expect(&["PLACE SHIPS"])?;
    host.kill()?;
    friend.answer("Reconnecting", ENTER)?;
    friend.expect(&["Your orders leave"])?;
    home.showing(HOST, "sailor2 ready")?;
    Ok(())
}

#[test]
fn two_killed_terminals_come_back_as_themselves_with_the_friend_first() -> Result<()> {
    let home = Home::new()?;
    let mut host = home.terminal(HOST)?;
    let join = ["join", &await_invite(&mut host)?];
    home.showing(&join, "PLACE SHIPS")?.kill()?;
    host.kill()?;
    let mut friend = home.showing(&join, "Reconnecting")?;
    let host = home.showing(&[], "PLACE SHIPS")?;
    friend.expect(&["PLACE SHIPS"])?;
    assert_eq!([own_name(&host), own_name(&friend)], ["sailor", "sailor2"]);
    Ok(())
}

#[test]
fn each_killed_offline_game_waits_under_my_games() -> Result<()> {
    let home = Home::new()?;
    let mut player = home.showing(&["play", "battleship"], "PLACE SHIPS")?;
    player.press(ENTER)?;
    player.answer("YOUR SHOT", &format!("h4{ENTER}"))?;
    player.expect(&["You fire at H4"])?;
    player.kill()?;
    let player = home.showing(&["play", "mothership"], "YOUR ORDERS")?;

    let mut player = crash(player, &home, "Mothership, offline")?;
    player.click("My games")?;
    player.click("Battleship")?;
    player.expect(&["You fire at H4"])?;

    let mut player = crash(player, &home, "Battleship, offline")?;
    player.press(&format!("{DOWN}{ENTER}{ENTER}"))?;
    player.answer("Start afresh?", &format!("{DOWN}{ENTER}"))?;
    player.expect(&["PLACE SHIPS"])?;
    Ok(())
}

#[tokio::test]
async fn a_server_is_killed_under_two_live_terminals() -> Result<()> {
    let (data, home) = (Home::new()?, Home::new()?);
    let (server, address) = data.serve(&[]).await?;
    let queue = ["join", &address, "--quick", "mothership"];
    let mut one = home.showing(&queue, "looking for an opponent")?;
    let mut other = home.showing(&queue, "YOUR ORDERS")?;
    one.answer("YOUR ORDERS", &format!("b{ENTER} "))?;
    other.expect(&["sailor ready"])?;

    server.kill().await?;
    other.answer("Reconnecting", " ")?;
    let _server = data.serve_at(&address, &[]).await?;
    for player in [&mut one, &mut other] {
        player.expect(&["built a Jet"])?;
    }
    Ok(())
}

#[test]
fn a_lesson_is_taken_up_again_and_leaves_an_ordinary_match_alone() -> Result<()> {
    let home = Home::new()?;
    home.showing(&[], "New here?")?.kill()?;
    let mut player = home.showing(&["play", "mothership"], "round 1")?;
    player.press(" ")?;
    player.expect(&["round 2"])?;
    player.kill()?;

    let mut pupil = home.showing(&["tutorial"], "Lesson 1 of")?;
    pupil.press(&["\t\tc", ENTER, " "].concat())?;
    pupil.expect(&["Lesson 2 of"])?;
    pupil.kill()?;
    home.showing(&["tutorial"], "Lesson 2 of")?.kill()?;

    let mut player = home.showing(&[], "Continue")?;
    player.press(ENTER)?;
    player.expect(&["Storm in 17 rounds"])?;
    player.kill()
}

#[test]
fn a_mission_won_in_par_keeps_its_stars_and_leads_to_the_next() -> Result<()> {
    let home = Home::new()?;
    let mut player = home.terminal(&[])?;
    player.click("Learn to play")?;
    player.click("Deep water")?;
    player.answer("Par is 3", &format!("lll{ENTER} "))?;
    for round in ["round 2", "round 3"] {
        player.answer(round, " ")?;
    }
    player.answer("3 rounds, and par is 3", "n")?;
    player.expect(&["Back to port: sink"])?;
    let mut player = crash(player, &home, "Learn to play")?;
    player.click("Learn to play")?;
    player.expect(&["par 3   ★★", "par 3   **"]).map(drop)
}
