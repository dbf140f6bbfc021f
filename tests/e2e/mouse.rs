//! The real program in a pseudo-terminal, played without touching the keyboard.

use anyhow::Result;
use ironwake_shared::Tile;
use ironwake_tests::Terminal;

use crate::Home;

const LEFT: u8 = 0;
const RIGHT: u8 = 2;

/// A column and a row, from one.
type Place = (usize, usize);

fn press(player: &mut Terminal, button: u8, (x, y): Place) -> Result<()> {
    let report = format!("\x1b[<{button};{x};{y}",);
    player.press(&format!("{report}M{report}m"))
}

/// The centre of `tile` on the leftmost grid, whose first column is numbered at `origin`.
fn cell((x, y): Place, tile: Tile) -> Place {
    (x + 3 * usize::from(tile.x), y + 1 + usize::from(tile.y))
}

/// Waits until the player may choose a cell at a later point than `after`, and returns that
/// point as the round and the cells chosen in it, unless the match is over.
fn await_turn(player: &mut Terminal, after: Option<(u32, u32)>) -> Result<Option<(u32, u32)>> {
    player.until(|text| {
        if text.contains("rematch") {
            return Some(None);
        }
        let top = text.lines().next().filter(|top| top.contains("YOUR S"))?;
        let round = top.split_once("round ")?.1.split(' ').next()?.parse().ok()?;
        let chosen = (1..5).find(|count| text.contains(&format!(", {count} of "))).unwrap_or(0);
        let now = Some((round, chosen));
        (now > after).then_some(now)
    })
}

fn play_by_mouse(salvo: bool) -> Result<()> {
    let home = Home::new()?;
    let player = &mut home.terminal(&[])?;
    player.click("Settings")?;
    player.click("Animations")?;
    player.click("Done")?;
    player.click("Play the computer")?;
    if salvo {
        player.click("Salvo")?;
    }
    player.click("Start the match")?;

    player.click("Destroyer")?;
    let row = |text: &str| Some(text.split_once("▸ Destroyer")?.1.lines().next()?.contains("down"));
    player.expect(&["Esc menu"])?;
    let was_down = player.until(row)?;
    press(player, RIGHT, (60, 8))?;
    player.until(|text| row(text).filter(|&is_down| is_down != was_down))?;
    player.click("[ Shuffle ]")?;
    player.click("[ Sail ]")?;

    player.expect(&["'s waters"])?;
    let origin = player.find("1  2  3")?;
    for tile in Tile::grid(10, 10) {
        let Some(before) = await_turn(player, None)? else { break };
        press(player, LEFT, cell(origin, tile))?;
        await_turn(player, Some(before))?;
    }
    player.expect(&["You win", "You lose"])?;
    // A frame arrives in parts, and the hints at its foot move when the match ends.
    player.expect(&["Tab hide   q leave   ? help   Esc menu"])?;
    player.click("Esc menu")?;
    player.click("Quit")?;
    assert!(player.finish()?);
    let settings = home.read("settings.toml")?;
    assert!(settings.contains("animations = false"), "{settings}");
    Ok(())
}

#[test]
fn a_whole_match_is_played_by_mouse_alone() -> Result<()> {
    play_by_mouse(false)
}

#[test]
fn so_is_one_with_salvoes() -> Result<()> {
    play_by_mouse(true)
}
