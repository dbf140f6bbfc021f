//! The sequences that real terminals send.

use anyhow::Result;

use super::{MENU, RUN, shell};
use crate::terminals::{ENTER, await_invite};

#[test]
fn a_click_opens_a_field_which_takes_a_hostile_paste_as_text() -> Result<()> {
    let (_home, mut terminal) = shell(RUN, &[])?;
    terminal.click("Join a game")?;
    terminal.press("\x1b[200~東郷\x1bc\u{9b}\u{202e}\r@\x1b[201~")?;
    terminal.expect(&["│ 東郷c @ "])?;
    assert!(!terminal.output().contains(['\u{9b}', '\u{202e}']));
    Ok(())
}

#[test]
fn releases_do_nothing_and_alt_gr_types() -> Result<()> {
    let (_home, mut terminal) = shell(RUN, &[])?;
    terminal.expect(&[MENU])?;
    // In the kitty protocol: Enter let go; then `a` pressed and let go, and Ctrl+Alt+`@` and `[`.
    terminal.press("\x1b[13;1:3u")?;
    terminal.click("Join a game")?;
    terminal.press("\x1b[97;1:1u\x1b[97;1:3u\x1b[64;7u\x1b[91;7u")?;
    terminal.expect(&["│ a@[ "]).map(drop)
}

#[test]
fn the_invite_reaches_the_clipboard_and_can_be_selected() -> Result<()> {
    let (_home, mut terminal) = shell(RUN, &["host", "battleship", "--listen", "127.0.0.1:0"])?;
    await_invite(&mut terminal)?;
    terminal.press("C")?;
    terminal.expect(&["select the text with the mouse"])?;
    // "Play Battleship" in Base64.
    assert!(terminal.output().contains("\x1b]52;c;UGxheSBCYXR0bGVzaGlw"));
    assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    Ok(())
}

#[test]
fn a_match_goes_on_after_the_window_shrinks_and_grows() -> Result<()> {
    let (_home, mut terminal) = shell(RUN, &["play", "battleship"])?;
    terminal.expect(&["PLACE SHIPS"])?;
    terminal.resize(40, 10)?;
    terminal.expect(&["It is 40x10"])?;
    terminal.resize(140, 45)?;
    terminal.answer("PLACE SHIPS", ENTER)?;
    terminal.expect(&["YOUR SHOT"]).map(drop)
}
