//! The cheapest way to a prize, where an edge costs more the likelier it is to be a wall.
//!
//! A row of cells with open edges between them is a rectangle, so any straight line inside it is
//! safe. A route is a chain of such lines, which bends at a few fixed places in each cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chances::Chances;
use crate::Tile;
use crate::games::magellan::pilot::route::{self, AREA};
use crate::games::magellan::{CELLS, Edge, Point, Rules, neighbour};
use crate::world::Facing;

/// The detour, in units, that is worth making to be e times surer of getting through.
const CAUTION: f64 = 16.0;
/// The cost of a bend, in units: the rest of the tick in which it is reached is lost.
const BEND: f64 = 0.2;
/// The most edges that one straight line crosses.
const LONGEST_LEG: usize = 3;

/// Where routes bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bends {
    /// In the middle of cells.
    Centres,
    /// Hard by the ends of walls, which is much shorter.
    Corners,
}

impl Bends {
    fn within(self, cell: Tile, rules: &Rules) -> impl Iterator<Item = Point> + use<> {
        let offsets: &[(f64, f64)] = match self {
            Self::Centres => &[(0.0, 0.0)],
            Self::Corners => &[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)],
        };
        let (Point { x, y }, leeway) = (Point::centre_of(cell), route::leeway(rules));
        offsets.iter().map(move |(dx, dy)| Point::new(x + dx * leeway, y + dy * leeway))
    }
}

/// A place that a route may bend or end at.
struct Stop {
    point: Point,
    is_prize: bool,
    cost: f64,
    /// Where the cheapest route here bends first.
    first: Point,
}

/// The end of the first straight line on the cheapest route from `start` to any of `prizes`.
pub(super) fn waypoint(
    start: Point,
    prizes: impl Iterator<Item = Point>,
    chances: &Chances,
    bends: Bends,
    rules: &Rules,
) -> Option<Point> {
    let mut stops: [Vec<Stop>; AREA] = std::array::from_fn(|_| Vec::new());
    let bends = Tile::grid(CELLS, CELLS).flat_map(|cell| bends.within(cell, rules));
    let prizes = prizes.map(|prize| (route::clear_point(prize, rules), true));
    for (point, is_prize) in bends.map(|point| (point, false)).chain(prizes) {
        let stop = Stop { point, is_prize, cost: f64::INFINITY, first: point };
        stops[point.cell().index(CELLS)].push(stop);
    }

    let mut frontier = BinaryHeap::new();
    let (mut from, mut spent, mut first) = (start, 0.0, None);
    loop {
        for (cell, toll) in in_line(from, chances, rules) {
            let cell = cell.index(CELLS);
            for (place, stop) in stops[cell].iter_mut().enumerate() {
                let cost = spent + toll + from.distance(stop.point) + BEND;
                if cost < stop.cost {
                    (stop.cost, stop.first) = (cost, first.unwrap_or(stop.point));
                    // Positive numbers sort as their bits do.
                    frontier.push(Reverse((cost.to_bits(), cell, place)));
                }
            }
        }
        let stop =
            std::iter::from_fn(|| frontier.pop()).find_map(|Reverse((cost, cell, place))| {
                Some(&stops[cell][place]).filter(|stop| stop.cost.to_bits() == cost)
            })?;
        if stop.is_prize {
            return Some(stop.first);
        }
        (from, spent, first) = (stop.point, stop.cost, Some(stop.first));
    }
}

/// The cells that a straight line from `point` may end in, each with the cost of its risks.
fn in_line(point: Point, chances: &Chances, rules: &Rules) -> Vec<(Tile, f64)> {
    let home = point.cell();
    let straddled: Vec<_> = Edge::touching(point, rules.agent_size).collect();
    let mut cells = vec![(home, 0.0)];
    for heading in Facing::ALL {
        // Moving along an edge that it straddles, an agent would run into the corner.
        let ahead = Edge::of(home, heading);
        if straddled.iter().any(|edge| edge.is_horizontal() != ahead.is_horizontal()) {
            continue;
        }
        let (mut cell, mut toll) = (home, 0.0);
        for _ in 0..LONGEST_LEG {
            let chance = chances.of(Edge::of(cell, heading));
            let Some(next) = neighbour(cell, heading).filter(|_| chance > 0.0) else { break };
            (cell, toll) = (next, toll - CAUTION * libm::log(chance));
            cells.push((cell, toll));
        }
    }
    cells
}
