//! Plain mode, through the real programs on pipes.

use anyhow::Result;
use ironwake_shared::Tile;
use ironwake_tests::Process;

use crate::{CLIENT, Home, error_line};

const RESULTS: [&str; 3] = ["You win", "You lose", "Draw"];

/// Answers every prompt, firing in reading order, and returns how the last line starts.
async fn play_out(player: &mut Process) -> Result<&'static str> {
    let mut targets = Tile::grid(10, 10);
    let result = loop {
        match player.expect(&[&["place> ", "fire> "][..], &RESULTS].concat()).await? {
            "place> " => player.say("random").await?,
            "fire> " => player.say(&targets.next().unwrap_or_default().to_string()).await?,
            result => break result,
        }
    };
    assert!(player.finish().await?.success());
    let last_line = player.printed.lines().last().unwrap_or_default();
    assert!(last_line.starts_with(result), "{}", player.printed);
    Ok(result)
}

async fn play_both(mut one: Process, mut other: Process) -> Result<()> {
    let results = tokio::try_join!(play_out(&mut one), play_out(&mut other))?;
    assert!(matches!(results, ("You win", "You lose") | ("You lose", "You win")), "{results:?}");
    Ok(())
}

#[tokio::test]
async fn offline_with_bad_input_on_the_way() -> Result<()> {
    let home = Home::new()?;
    let args = ["play", "battleship", "--plain", "--seed", "1", "--vs", "easy"];
    let mut player = home.client(&args)?;
    for (prompt, line) in [("place> ", "A9 across"), ("place> ", "random"), ("fire> ", "Z99")] {
        player.expect(&[prompt]).await?;
        player.say(line).await?;
    }
    player.expect(&["Z99"]).await?;
    play_out(&mut player).await?;
    assert!(player.printed.contains("You fire at A1: "), "{}", player.printed);
    Ok(())
}

#[tokio::test]
async fn a_host_and_a_friend_who_was_sent_the_invite_in_a_sentence() -> Result<()> {
    let home = Home::new()?;
    let args = ["host", "battleship", "--plain", "--listen", "127.0.0.1:0"];
    let mut host = home.client(&args)?;
    let invite = format!("\"{}\".", host.rest_of_line("Invite: ").await?.to_lowercase());
    let friend = home.client(&["join", &invite, "--plain"])?;
    play_both(host, friend).await
}

#[tokio::test]
async fn two_in_the_queue_of_a_dedicated_server() -> Result<()> {
    let home = Home::new()?;
    let (mut server, address) = home.serve(&[]).await?;
    assert!(server.rest_of_line("ironwake join ").await?.starts_with(&address));
    let args = ["join", &address, "--quick", "battleship", "--plain"];
    let queue = || home.client(&args);
    let (mut one, mut other) = (queue()?, queue()?);
    let (result, _) = tokio::try_join!(play_out(&mut one), play_out(&mut other))?;
    let points = if result == "You win" { 1662 } else { 1338 };
    assert!(one.printed.contains(&format!("went from 1500 to {points}")), "{}", one.printed);
    Ok(())
}

#[tokio::test]
async fn bad_arguments_get_one_sentence_and_a_failure() -> Result<()> {
    for (args, cause) in [
        (&["play", "battleship", "--plain", "--set", "clock=2"][..], "5 seconds to 7 days"),
        (&["play", "chess", "--plain"], "no game \"chess\""),
        (&["play", "battleship", "--plain", "--name", "a\x1bb"], "control"),
        (&["join", "127.0.0.1/ABC", "--plain"], "not a room code"),
        (&["watch", "127.0.0.1:1", "--plain"], "names no room"),
        (&["play", "battleship"], "--plain"),
    ] {
        let error_line = error_line(CLIENT, args).await?;
        assert!(error_line.contains(cause), "{error_line}");
        assert!(!error_line.contains('\x1b'));
    }
    Ok(())
}

#[tokio::test]
async fn a_spectator_hears_a_match_from_before_it_begins() -> Result<()> {
    let home = Home::new()?;
    let args = ["host", "battleship", "--plain", "--listen", "127.0.0.1:0", "--name", "ada"];
    let mut host = home.client(&args)?;
    let invite = host.rest_of_line("Invite: ").await?;
    let guest = |command, name| home.client(&[command, &invite, "--plain", "--name", name]);
    let mut spectator = guest("watch", "mary")?;
    spectator.expect(&["The match has not begun"]).await?;
    play_both(host, guest("join", "grace")?).await?;
    assert!(spectator.finish().await?.success(), "{}", spectator.printed);
    let printed = &spectator.printed;
    assert!(printed.contains("ada fires at A1") && printed.contains("grace fires at A1"));
    assert!(printed.lines().last().is_some_and(|line| line.contains(" wins. ")), "{printed}");
    Ok(())
}

#[tokio::test]
async fn mothership_is_played_to_its_end_in_words() -> Result<()> {
    let home = Home::new()?;
    let mut player =
        home.client(&["play", "mothership", "--plain", "--seed", "1", "--vs", "easy"])?;
    while player.expect(&[&["orders> "][..], &RESULTS].concat()).await? == "orders> " {
        player.say("auto; build jet; done").await?;
    }
    let printed = player.output().await?;
    assert!(printed.contains("You built a Jet at ") && printed.contains(" sank"), "{printed}");
    Ok(())
}
