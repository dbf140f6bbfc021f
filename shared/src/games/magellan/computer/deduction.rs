//! Marks that follow for certain from other marks.

use crate::Tile;
use crate::games::magellan::{BLOCKS, CELLS, Chart, Edge, Grid, Mark, neighbour};
use crate::world::Facing;

/// Marks all that the grid proves and, if asked, all that follows from the maze's being a tree.
pub(super) fn deduce(chart: &mut Chart, grid: &Grid, as_tree: bool) {
    // Every pass but the last marks an edge, so there are no more passes than edges.
    loop {
        let before = *chart;
        by_counts(chart, grid);
        if as_tree && *chart == before {
            by_routes(chart);
        }
        if *chart == before {
            return;
        }
    }
}

/// For each block, its unknown edges and how many of them are walls.
pub(super) fn blocks(chart: &Chart, grid: &Grid) -> Vec<(Vec<Edge>, usize)> {
    let block = |(row, column): (usize, usize)| {
        let marked =
            |mark| Grid::edges(row, column).into_iter().filter(move |&it| chart.at(it) == mark);
        let walls = usize::from(grid.0[row][column]).saturating_sub(marked(Mark::Wall).count());
        (marked(Mark::Unknown).collect(), walls)
    };
    (0..BLOCKS * BLOCKS).map(|index| block((index / BLOCKS, index % BLOCKS))).collect()
}

/// A block with all its walls found has no others, and likewise for its openings.
fn by_counts(chart: &mut Chart, grid: &Grid) {
    for (unknown, walls) in blocks(chart, grid) {
        let mark = match walls {
            0 => Mark::Open,
            _ if walls == unknown.len() => Mark::Wall,
            _ => continue,
        };
        unknown.into_iter().for_each(|edge| chart.learn(edge, mark));
    }
}

/// Exactly one route joins two neighbours: their edge is a wall if another is known, and open if no
/// other is possible.
fn by_routes(chart: &mut Chart) {
    let known = Passages::new(chart, |mark| mark == Mark::Open);
    let possible = Passages::new(chart, |mark| mark != Mark::Wall);
    for cell in Tile::grid(CELLS, CELLS) {
        for side in [Facing::East, Facing::South] {
            let Some(next) = neighbour(cell, side) else { continue };
            if chart.mark(cell, side) != Mark::Unknown {
                continue;
            }
            if known.join(cell, next) {
                chart.learn(Edge::of(cell, side), Mark::Wall);
            } else if !possible.without(cell, side).join(cell, next) {
                chart.learn(Edge::of(cell, side), Mark::Open);
            }
        }
    }
}

/// The cells that can be left eastward and southward, a bit each, so that a flood is a few shifts.
#[derive(Clone, Copy)]
struct Passages {
    east: u128,
    south: u128,
}

impl Passages {
    fn new(chart: &Chart, is_passable: impl Fn(Mark) -> bool) -> Self {
        let [east, south] = [Facing::East, Facing::South].map(|side| {
            let cells = Tile::grid(CELLS, CELLS);
            cells.filter(|&cell| is_passable(chart.mark(cell, side))).map(bit).sum()
        });
        Self { east, south }
    }

    fn without(self, cell: Tile, side: Facing) -> Self {
        match side {
            Facing::East => Self { east: self.east & !bit(cell), ..self },
            _ => Self { south: self.south & !bit(cell), ..self },
        }
    }

    fn join(self, from: Tile, to: Tile) -> bool {
        let (mut flooded, mut before) = (bit(from), 0);
        while flooded != before && flooded & bit(to) == 0 {
            before = flooded;
            flooded |= ((before & self.east) << 1) | ((before >> 1) & self.east);
            flooded |= ((before & self.south) << CELLS) | ((before >> CELLS) & self.south);
        }
        flooded & bit(to) != 0
    }
}

fn bit(cell: Tile) -> u128 {
    1 << (cell.y * CELLS + cell.x)
}
