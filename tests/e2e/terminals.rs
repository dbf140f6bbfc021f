//! The real programs in pseudo-terminals, played with the keyboard.

use std::path::Path;

use anyhow::Result;
use ironwake_shared::Tile;
use ironwake_tests::Terminal;
use tempfile::TempDir;

use crate::CLIENT;

pub(crate) const ENTER: &str = "\r";
const RESULTS: [&str; 3] = ["You win", "You lose", "Draw"];

/// Waits for a room's page, and reads the invite there.
pub(crate) fn await_invite(host: &mut Terminal) -> Result<String> {
    host.until(|text| {
        let invite = text.split_once("ironwake join ")?.1.split_whitespace().next()?;
        text.contains("Esc").then(|| invite.to_owned())
    })
}

/// One user's two terminals, each started with one command and no key.
fn host_and_friend(home: &Path, game: &str) -> Result<[Terminal; 2]> {
    let mut host = Terminal::start(CLIENT, home, &["host", game, "--listen", "127.0.0.1:0"])?;
    let invite = await_invite(&mut host)?;
    Ok([host, Terminal::start(CLIENT, home, &["join", &invite])?])
}

/// Waits for `round` to open, and tells whether it calls on this player, unless the match is over.
pub(crate) fn await_round(
    player: &mut Terminal,
    round: u32,
    connect: &str,
) -> Result<Option<bool>> {
    player.until(|text| {
        let top = text.lines().next()?;
        let is_open = top.contains(&format!("round {round} "));
        match RESULTS.iter().any(|result| text.contains(result)) {
            true => Some(None),
            false if is_open && top.contains(connect) => Some(Some(true)),
            false => (is_open && top.contains("thinking") && connect == "YOUR SHOT")
                .then_some(Some(false)),
        }
    })
}

pub(crate) fn results([host, friend]: &mut [Terminal; 2]) -> Result<(&'static str, &'static str)> {
    Ok((host.expect(&RESULTS)?, friend.expect(&RESULTS)?))
}

#[test]
fn two_terminals_finish_a_match_of_battleship() -> Result<()> {
    let home = TempDir::new()?;
    let mut players = host_and_friend(home.path(), "battleship")?;
    for player in &mut players {
        player.expect(&["PLACE SHIPS"])?;
        player.press(ENTER)?;
    }
    let mut targets = [Tile::grid(10, 10), Tile::grid(10, 10)];
    for round in 1.. {
        let Some(is_hosts) = await_round(&mut players[0], round, "YOUR SHOT")? else { break };
        let shooter = usize::from(!is_hosts);
        assert_eq!(await_round(&mut players[shooter], round, "YOUR SHOT")?, Some(true));
        let target = targets[shooter].next().unwrap();
        let aim = format!("{}{}", target.row_letter(), (target.x + 1) % 10);
        players[shooter].press(&format!("{aim}{ENTER}"))?;
    }
    let results = results(&mut players)?;
    assert!(matches!(results, ("You win", "You lose") | ("You lose", "You win")), "{results:?}");
    Ok(())
}

#[test]
fn each_friend_fires_their_first_shot_with_two_keys() -> Result<()> {
    let home = TempDir::new()?;
    let mut players = host_and_friend(home.path(), "battleship")?;
    for player in &mut players {
        player.expect(&["PLACE SHIPS"])?;
        player.press(ENTER)?;
    }
    if await_round(&mut players[0], 1, "YOUR SHOT")? == Some(false) {
        players.reverse();
    }
    for player in &mut players {
        player.expect(&["YOUR SHOT"])?;
        player.press(ENTER)?;
        player.expect(&["You fire at "])?;
    }
    Ok(())
}

#[test]
fn two_terminals_finish_a_match_of_mothership() -> Result<()> {
    let home = TempDir::new()?;
    let mut players = host_and_friend(home.path(), "mothership")?;
    assert_eq!(await_round(&mut players[0], 1, "YOUR ORDERS")?, Some(true));
    players[0].press(&format!("b{ENTER}"))?;
    'match_: for round in 1.. {
        for player in &mut players {
            if await_round(player, round, "YOUR ORDERS")?.is_none() {
                break 'match_;
            }
            player.press(" ")?;
        }
        if round == 1 {
            players[1].expect(&["built Jet 1"])?;
        }
    }
    // Nobody took an island, so the storm sinks both Motherships together.
    assert_eq!(results(&mut players)?, ("Draw", "Draw"));
    Ok(())
}
