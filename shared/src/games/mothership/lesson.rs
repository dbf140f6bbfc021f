//! The small fixed match on which a newcomer is taught. Its computer player only holds and fires.

use super::{Board, Kind, Rules, Site, State};
use crate::world::{Health, Id};
use crate::{Seat, Tile};

const PUPIL: Seat = Seat(0);
const TARGET: Seat = Seat(1);
/// Low enough for two ships to finish in two volleys.
const TARGET_HP: i16 = 12;
/// Late enough not to hurry anyone. The storm then sinks the weaker target first.
const STORM_BEGINS: u16 = 60;

/// The pupil can take each enemy on alone, out of range of the others.
pub(super) fn opening() -> State {
    let board = Board { width: 9, height: 7 };
    let starts = [Tile::new(0, 3), Tile::new(8, 3)];
    let mut state = State::open_sea(board, Rules::standard(STORM_BEGINS, false), &starts);
    state.lesson = true;
    state.place(Site::Shipyard, Tile::new(2, 2), None);
    state.place(Site::Island, Tile::new(2, 5), None);
    state.launch(PUPIL, Kind::Submarine, Tile::new(1, 1));
    state.launch(TARGET, Kind::Jet, Tile::new(5, 1));
    state.launch(TARGET, Kind::Destroyer, Tile::new(6, 6));
    state.sea.set(
        Id::of_unit(TARGET, 0),
        Health { hp: TARGET_HP, max: state.rules.units[Kind::Mothership].hp },
    );
    state
}
