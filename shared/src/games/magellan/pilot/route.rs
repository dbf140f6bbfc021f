//! Routes through the centres of cells, which take unknown edges to be open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Chart, Mark};
use crate::Tile;
use crate::games::magellan::{CELL, CELLS, Point, Rules};

/// How many cells the maze has.
pub(crate) const AREA: usize = CELLS as usize * CELLS as usize;

/// The gap that an agent leaves between itself and an edge that it does not mean to cross.
const CLEARANCE: f64 = 0.05;
/// An agent this near to the line between two centres is on it.
const ON_LINE: f64 = 0.1;

/// Moves, and then unknown edges: of two equally short routes, the better known is better.
type Length = (u8, u8);

/// How far an agent may stray from the centre of a cell, along either axis, and touch no edge.
pub(crate) fn leeway(rules: &Rules) -> f64 {
    (CELL - rules.agent_size) / 2.0 - CLEARANCE
}

/// The nearest place to `point` at which an agent in the same cell touches no edge.
pub(crate) fn clear_point(point: Point, rules: &Rules) -> Point {
    let (centre, leeway) = (Point::centre_of(point.cell()), leeway(rules));
    let inside = |units: f64, middle: f64| units.max(middle - leeway).min(middle + leeway);
    Point::new(inside(point.x, centre.x), inside(point.y, centre.y))
}

/// Where to head from `position` in order to enter `next`, the neighbouring cell.
pub(super) fn waypoint(position: Point, next: Tile) -> Point {
    let (here, there) = (Point::centre_of(position.cell()), Point::centre_of(next));
    let aside = if next.x == position.cell().x { position.x - here.x } else { position.y - here.y };
    if aside.abs() <= ON_LINE { there } else { here }
}

/// The shortest route from one cell to every other.
pub(super) struct Routes {
    start: Tile,
    /// Each cell's distance, and the cell before it.
    reached: [Option<(Length, Tile)>; AREA],
}

impl Routes {
    pub(super) fn new(chart: &Chart, start: Tile) -> Self {
        let mut reached = [None; AREA];
        let mut frontier = BinaryHeap::from([Reverse(((0, 0), start, start))]);
        while let Some(Reverse(((moves, unknown), cell, previous))) = frontier.pop() {
            if reached[cell.index(CELLS)].is_some() {
                continue;
            }
            reached[cell.index(CELLS)] = Some(((moves, unknown), previous));
            for (edge, next) in
                chart.exits(cell).filter(|exit| reached[exit.1.index(CELLS)].is_none())
            {
                let length = (moves + 1, unknown + u8::from(chart.at(edge) == Mark::Unknown));
                frontier.push(Reverse((length, next, cell)));
            }
        }
        Self { start, reached }
    }

    /// How far `cell` is, if the maze has it.
    pub(super) fn length(&self, cell: Tile) -> Option<Length> {
        self.entry(cell).map(|(length, _)| length)
    }

    /// The cells to pass through, after the start and up to `goal`.
    pub(super) fn to(&self, goal: Tile) -> Vec<Tile> {
        let mut cells = Vec::new();
        let mut cell = goal;
        while let Some((_, previous)) = self.entry(cell).filter(|_| cell != self.start) {
            cells.push(cell);
            cell = previous;
        }
        cells.reverse();
        cells
    }

    fn entry(&self, cell: Tile) -> Option<(Length, Tile)> {
        self.reached.get(cell.index(CELLS)).copied().flatten().filter(|_| cell.x < CELLS)
    }
}
