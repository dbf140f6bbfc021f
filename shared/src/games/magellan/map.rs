//! The maze, and the places in it where agents spawn and the treasure lies.

use serde::{Deserialize, Serialize};

use super::{CELLS, Edge, Point, Walls, neighbour};
use crate::world::Facing;
use crate::{Dice, Tile};

/// The fewest spawn points around the treasure.
const FEWEST_APPROACHES: usize = 4;

/// All that a match keeps from every player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Maze {
    pub(super) walls: Walls,
    /// Where the treasure will appear.
    pub(super) treasure: Tile,
    /// The spawn points of the first phase.
    pub(super) anywhere: Deck,
    /// The spawn points of the second.
    pub(super) approaches: Deck,
}

impl Maze {
    /// A maze whose approaches are `moves` from its treasure, with one for each of `agents`.
    pub(super) fn new(moves: u8, agents: usize, dice: &mut Dice) -> Self {
        loop {
            let walls = prim(dice);
            let fits =
                |&cell: &Tile| ring(&walls, cell, moves).len() >= FEWEST_APPROACHES.max(agents);
            if let Some(&treasure) = dice.pick(&Vec::from_iter(cells().filter(fits))) {
                let anywhere = Deck::shuffled(cells().collect(), dice);
                let approaches = Deck::shuffled(ring(&walls, treasure, moves), dice);
                return Self { walls, treasure, anywhere, approaches };
            }
        }
    }

    /// Whether it keeps everything inside the world.
    pub(super) fn is_valid(&self) -> bool {
        let exists = |cell: &Tile| cell.x < CELLS && cell.y < CELLS;
        let can_deal = |Deck(deck): &Deck| {
            (1..=cells().count()).contains(&deck.len()) && deck.iter().all(exists)
        };
        Walls::border().iter().all(|edge| self.walls.contains(edge))
            && exists(&self.treasure)
            && can_deal(&self.anywhere)
            && can_deal(&self.approaches)
    }
}

/// Spawn points, dealt round and round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Deck(Vec<Tile>);

impl Deck {
    fn shuffled(mut cells: Vec<Tile>, dice: &mut Dice) -> Self {
        dice.shuffle(&mut cells);
        Self(cells)
    }

    /// The top one, which goes to the bottom.
    pub(super) fn deal(&mut self) -> Point {
        let top = self.0[0];
        self.0.rotate_left(1);
        Point::centre_of(top)
    }
}

fn cells() -> impl Iterator<Item = Tile> {
    Tile::grid(CELLS, CELLS)
}

/// Randomised Prim: opens one wall after another between the visited cells and the rest.
fn prim(dice: &mut Dice) -> Walls {
    let mut walls: Walls = Edge::all().collect();
    let mut newest = Tile::new(dice.below(CELLS.into()) as u8, dice.below(CELLS.into()) as u8);
    let (mut visited, mut frontier) = (Vec::new(), Vec::new());
    loop {
        visited.push(newest);
        frontier.retain(|&(_, beyond)| beyond != newest);
        frontier.extend(Facing::ALL.into_iter().filter_map(|side| {
            let beyond = neighbour(newest, side).filter(|beyond| !visited.contains(beyond))?;
            Some((Edge::of(newest, side), beyond))
        }));
        let Some(&(edge, beyond)) = dice.pick(&frontier) else { return walls };
        walls.remove(edge);
        newest = beyond;
    }
}

/// The cells exactly `moves` from `centre`, in a maze without loops.
pub(super) fn ring(walls: &Walls, centre: Tile, moves: u8) -> Vec<Tile> {
    let mut walks = vec![(centre, centre)];
    for _ in 0..moves {
        let onward = |(last, cell)| {
            walls.exits(cell).filter(move |&next| next != last).map(move |next| (cell, next))
        };
        walks = walks.into_iter().flat_map(onward).collect();
    }
    walks.into_iter().map(|(_, cell)| cell).collect()
}
