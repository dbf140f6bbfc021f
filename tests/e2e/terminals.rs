//! The real programs in pseudo-terminals, played with the keyboard.

use anyhow::{Context, Result};
use ironwake_shared::Tile;
use ironwake_tests::Terminal;

use crate::Home;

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
fn host_and_friend(home: &Home, game: &str) -> Result<[Terminal; 2]> {
    let mut host = home.terminal(&["host", game, "--listen", "127.0.0.1:0"])?;
    let invite = await_invite(&mut host)?;
    Ok([host, home.terminal(&["join", &invite])?])
}

/// Waits for `round` to open, and tells whether it calls on this player, unless the match is over.
fn await_round(player: &mut Terminal, round: u32, prompt: &str) -> Result<Option<bool>> {
    player.until(|text| {
        let top = text.lines().next()?;
        let is_open = top.contains(&format!("round {round} "));
        match RESULTS.iter().any(|result| text.contains(result)) {
            true => Some(None),
            false if is_open && top.contains(prompt) => Some(Some(true)),
            false => (is_open && top.contains("thinking") && prompt == "YOUR SHOT")
                .then_some(Some(false)),
        }
    })
}

fn results([host, friend]: &mut [Terminal; 2]) -> Result<(&'static str, &'static str)> {
    Ok((host.expect(&RESULTS)?, friend.expect(&RESULTS)?))
}

fn place_ships(players: &mut [Terminal; 2]) -> Result<()> {
    players.iter_mut().try_for_each(|player| player.answer("PLACE SHIPS", ENTER))
}

/// Plays a whole match, firing in reading order, and calls `interrupt` as each round opens.
pub(crate) fn play_battleship(
    mut players: [Terminal; 2],
    interrupt: impl Fn([Terminal; 2], u32) -> Result<[Terminal; 2]>,
) -> Result<()> {
    place_ships(&mut players)?;
    let mut targets = [Tile::grid(10, 10), Tile::grid(10, 10)];
    for round in 1.. {
        let Some(is_hosts) = await_round(&mut players[0], round, "YOUR SHOT")? else { break };
        players = interrupt(players, round)?;
        let shooter = usize::from(!is_hosts);
        assert_eq!(await_round(&mut players[shooter], round, "YOUR SHOT")?, Some(true));
        let target = targets[shooter].next().context("the match outlasts the grid")?;
        let aim = format!("{}{}", target.row_letter(), (target.x + 1) % 10);
        players[shooter].press(&format!("{aim}{ENTER}"))?;
    }
    let results = results(&mut players)?;
    assert!(matches!(results, ("You win", "You lose") | ("You lose", "You win")), "{results:?}");
    Ok(())
}

#[test]
fn two_terminals_finish_a_match_of_battleship() -> Result<()> {
    let home = Home::new()?;
    play_battleship(host_and_friend(&home, "battleship")?, |players, _| Ok(players))
}

#[test]
fn each_friend_fires_their_first_shot_with_two_keys() -> Result<()> {
    let home = Home::new()?;
    let mut players = host_and_friend(&home, "battleship")?;
    place_ships(&mut players)?;
    if await_round(&mut players[0], 1, "YOUR SHOT")? == Some(false) {
        players.reverse();
    }
    for player in &mut players {
        player.answer("YOUR SHOT", ENTER)?;
        player.expect(&["You fire at "])?;
    }
    Ok(())
}

#[test]
fn two_terminals_finish_a_match_of_mothership() -> Result<()> {
    let home = Home::new()?;
    let mut players = host_and_friend(&home, "mothership")?;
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
            players[1].expect(&["built a Jet"])?;
        }
    }
    // Nobody took an island, so the storm sinks both Motherships together.
    assert_eq!(results(&mut players)?, ("Draw", "Draw"));
    Ok(())
}
