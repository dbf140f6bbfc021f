mod cases;
mod computer;
mod maps;
mod race;
mod test_game;
mod turns;

use super::*;
use crate::game::{Game, Level, Opening, Pace, Role, Settings, Verdict};
use crate::{Dice, Seat, Tile, Viewer};

const A: Seat = Seat(0);
const B: Seat = Seat(1);

/// A ring of nine cells that is low in the middle and on two sides.
const ATOLL: [[i16; 5]; 5] = [[0; 5], [0, 3, 3, 3, 0], [0, 2, 1, 2, 0], [0, 3, 3, 3, 0], [0; 5]];

/// A match by Classic's numbers on a handmade island.
fn classic(rows: [[i16; 5]; 5], flooding: Flooding, players: usize) -> State {
    State::on(Island::handmade(rows, flooding), Rules { flooding, ..Rules::CLASSIC }, players)
}

fn start(choices: &[(&str, &str)], seed: u64) -> State {
    let settings = Settings::chosen(&SurvivorIsland::INFO, choices.iter().copied()).unwrap();
    State::new(&settings, Opening { dice: Dice::new(seed), first: A })
}

fn tiles<T: FromIterator<Tile>>(names: &str) -> T {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

fn raise(names: &str) -> Orders {
    Orders { raise: tiles(names), hold: None }
}

/// Plays a turn in which each seat raises the cells that it names.
fn turn<const N: usize>(state: &mut State, raises: [&str; N]) -> Vec<Event> {
    let orders = raises.map(|names| Some(raise(names)).filter(|_| !names.is_empty()));
    for (seat, orders) in Seat::all(N).zip(&orders) {
        orders
            .iter()
            .for_each(|orders| SurvivorIsland::check(&state.view(seat.into()), orders).unwrap());
    }
    state.resolve(&orders)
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
