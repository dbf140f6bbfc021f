//! Two friends who spend an evening together.

use anyhow::{Context, Result};
use ironwake_tests::{SshVisitor, Terminal};

use crate::Home;
use crate::terminals::{ENTER, await_invite};

const ESC: &str = "\x1b";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

/// Proposes the game that comes after this one in the form, and waits for it to begin.
async fn play_next(host: &mut Terminal, friend: &mut SshVisitor, title: &str) -> Result<()> {
    host.answer("something else", "e")?;
    host.answer("Propose it", &format!("{RIGHT}{ENTER}"))?;
    friend.expect(&format!("ada proposes {title}")).await?;
    friend.press("r").await?;
    host.until(|text| (!text.contains("Score:")).then_some(()))
}

fn resign(player: &mut Terminal) -> Result<()> {
    player.press(ESC)?;
    player.click("Resign")?;
    player.answer("You will lose this match", &format!("{DOWN}{ENTER}"))
}

#[tokio::test(flavor = "multi_thread")]
async fn three_games_on_one_invite_with_a_friend_over_ssh() -> Result<()> {
    let home = Home::new()?;
    let host = ["host", "battleship", "--name", "ada", "--listen", "127.0.0.1:0"];
    let mut ada = home.terminal(&[&host[..], &["--set", "size=6", "--set", "fleet=1"]].concat())?;
    let invite = await_invite(&mut ada)?;
    let (address, code) = invite.split_once('/').context("no code")?;
    let mut grace = SshVisitor::connect(address.parse()?, &code[..6], 1).await?;
    grace.expect("PLACE SHIPS").await?;
    let mut mary = home.showing(&["watch", &invite, "--name", "mary"], "Battleship")?;
    grace.press(&format!("tgood luck{ENTER}")).await?;
    ada.expect(&["good luck"])?;
    ada.press(ESC)?;
    ada.click("Offer a draw")?;
    grace.expect("ada proposes a draw").await?;
    grace.press(ESC).await?;
    grace.expect("Answer about the draw").await?;
    grace.press(&format!("{DOWN}{ENTER}")).await?;
    grace.expect("Agree to a draw?").await?;
    grace.press(&format!("{DOWN}{ENTER}")).await?;
    ada.expect(&["agreed to a draw"])?;

    play_next(&mut ada, &mut grace, "Mothership").await?;
    ada.answer("YOUR ORDERS", " ")?;
    grace.expect("YOUR ORDERS").await?;
    grace.press(" ").await?;
    mary.expect(&["Mothership · round 2"])?;
    ada.answer("round 2", " ")?;
    ada.expect(&["not ready"])?;
    resign(&mut ada)?;

    play_next(&mut ada, &mut grace, "The Survivor Island").await?;
    ada.answer("Press any key", ENTER)?;
    resign(&mut ada)?;
    mary.expect(&["ada 0 - 2"])?;
    ada.expect(&["1 drawn"])?;
    ada.press("t")?;
    ada.expect(&["good luck"])?;
    ada.press("\x03")?;
    ada.expect(&["This disconnects"]).map(drop)
}

#[test]
fn a_match_at_one_keyboard_comes_back_covered_after_a_crash() -> Result<()> {
    let (home, play) = (Home::new()?, ["play", "mothership", "--vs", "human"]);
    home.showing(&play, "Pass the keyboard to sailor")?.kill()?;
    let mut both = home.showing(&[], "Continue")?;
    both.press(ENTER)?;
    both.expect(&["Pass the keyboard to sailor"])?;
    assert!(!both.output().contains("Credits"));
    Ok(())
}
