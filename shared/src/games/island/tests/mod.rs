mod cases;
mod computer;
mod maps;
mod race;
mod test_game;
mod turns;

use super::*;
use crate::game::{Game, Level, Pace, Role, Verdict};
use crate::games::testing::{self, A, B, play_round, tiles};
use crate::{Dice, Tile, Viewer};

/// A ring of nine cells that is low in the middle and on two sides.
const ATOLL: [[i16; 5]; 5] = [[0; 5], [0, 3, 3, 3, 0], [0, 2, 1, 2, 0], [0, 3, 3, 3, 0], [0; 5]];

/// A match by Classic's numbers on a handmade island.
fn classic(rows: [[i16; 5]; 5], flooding: Flooding, players: usize) -> State {
    State::on(Island::handmade(rows, flooding), Rules { flooding, ..Rules::CLASSIC }, players)
}

fn start(choices: &[(&str, &str)], seed: u64) -> State {
    testing::start::<SurvivorIsland>(choices, seed)
}

fn raise(names: &str) -> Orders {
    Orders { raise: tiles(names), hold: None }
}

/// Plays a turn in which each seat raises the cells that it names.
fn turn<const N: usize>(state: &mut State, raises: [&str; N]) -> Vec<Event> {
    let named = |seat: usize| Some(raises[seat]).filter(|names| !names.is_empty());
    play_round::<SurvivorIsland>(state, N, |seat, _| named(seat.index()).map(raise))
}

/// Raises nothing more, and returns the turns that each seat survived.
fn let_sink(state: &mut State) -> Vec<u16> {
    while state.verdicts().is_none() {
        state.resolve(&vec![None; state.sides.len()]);
    }
    state.sides.iter().map(|side| side.score.turns).collect()
}

fn island(state: &State) -> &Island {
    state.sides[0].island().unwrap()
}
