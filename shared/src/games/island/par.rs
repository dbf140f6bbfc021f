//! The score to measure a solo game by.

use super::{Island, Rules, State, SurvivorIsland};
use crate::game::{Game, Level};
use crate::{Dice, Seat};

/// The turns that `hard` survives on this map.
pub fn par(rules: Rules, map: u32) -> u16 {
    let mut state = State::on(Island::generate(rules, map), rules, 1);
    let mut hard = SurvivorIsland::computer(Level::Hard, Dice::new(u64::from(map)));
    while state.verdicts().is_none() {
        let orders = hard.orders(&state.view(Seat(0).into()));
        state.resolve(&[Some(orders)]);
    }
    state.sides.first().map_or(0, |side| side.score.turns)
}
