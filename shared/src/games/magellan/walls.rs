//! The edges of cells, the walls on them, and the counts that players are given instead.

use serde::{Deserialize, Serialize};

use super::point::{CELL, CELLS, Point};
use crate::Tile;
use crate::world::Facing;

/// Blocks of two cells by two along each side of the maze.
pub const BLOCKS: usize = CELLS as usize / 2;

/// Edges that run one way: a line of them before each row or column, and one after the last.
const PARALLEL: usize = CELLS as usize * (CELLS as usize + 1);

/// The cell on `side` of `cell`, unless that is beyond the border.
pub fn neighbour(cell: Tile, side: Facing) -> Option<Tile> {
    side.step(cell).filter(|next| next.x < CELLS && next.y < CELLS)
}

/// One side of a cell, which is the same edge as the facing side of its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(u8);

impl Edge {
    /// How many there are, the border's included.
    pub(super) const COUNT: usize = 2 * PARALLEL;

    /// The edge on `side` of `cell`, or of the nearest cell if the maze has no such.
    pub fn of(cell: Tile, side: Facing) -> Self {
        let (x, y) = (cell.x.min(CELLS - 1), cell.y.min(CELLS - 1));
        Self(match side {
            Facing::North => y * CELLS + x,
            Facing::South => (y + 1) * CELLS + x,
            Facing::West => PARALLEL as u8 + x * CELLS + y,
            Facing::East => PARALLEL as u8 + (x + 1) * CELLS + y,
        })
    }

    /// The edge that two cells share, if they are neighbours.
    pub(crate) fn between(a: Tile, b: Tile) -> Option<Self> {
        let side = Facing::ALL.into_iter().find(|&side| neighbour(a, side) == Some(b))?;
        Some(Self::of(a, side))
    }

    /// Every edge, in the order of [`index`](Self::index).
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its position in a list that has one entry for each.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// Whether it runs from left to right.
    pub fn is_horizontal(self) -> bool {
        self.index() < PARALLEL
    }

    /// Whether it is on the border, which is all wall.
    pub(super) fn is_border(self) -> bool {
        matches!(self.place(), (0 | CELLS, _))
    }

    /// Its top or left end, and the other.
    pub fn ends(self) -> [Point; 2] {
        let (line, along) = self.place();
        [along, along + 1].map(|along| {
            let (line, along) = (f64::from(line) * CELL, f64::from(along) * CELL);
            if self.is_horizontal() { Point::new(along, line) } else { Point::new(line, along) }
        })
    }

    /// The edges that a square of side `size`, smaller than a cell, touches at `centre`. An edge
    /// may be named twice.
    pub(super) fn touching(centre: Point, size: f64) -> impl Iterator<Item = Self> {
        let half = size / 2.0;
        // A whole size each way, so that a square which only just touches a line looks beyond it.
        let [first, last] = [-size, size].map(|by| Point::new(centre.x + by, centre.y + by).cell());
        (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
            .flat_map(|cell| Facing::ALL.map(|side| Self::of(cell, side)))
            .filter(move |edge| {
                let [from, to] = edge.ends();
                (from.x <= centre.x + half && centre.x - half <= to.x)
                    && (from.y <= centre.y + half && centre.y - half <= to.y)
            })
    }

    /// Which of the parallel lines it is on, and how many cells along.
    fn place(self) -> (u8, u8) {
        let index = self.0 % PARALLEL as u8;
        (index / CELLS, index % CELLS)
    }
}

/// A set of edges that are walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walls([u8; Edge::COUNT.div_ceil(8)]);

impl Walls {
    /// The border, with nothing inside it.
    pub(super) fn border() -> Self {
        Edge::all().filter(|edge| edge.is_border()).collect()
    }

    /// Whether `edge` is a wall.
    pub fn contains(&self, edge: Edge) -> bool {
        self.0[edge.index() / 8] & (1 << (edge.index() % 8)) != 0
    }

    /// Makes `edge` a wall.
    pub(crate) fn insert(&mut self, edge: Edge) {
        self.0[edge.index() / 8] |= 1 << (edge.index() % 8);
    }

    /// Opens `edge`.
    pub(super) fn remove(&mut self, edge: Edge) {
        self.0[edge.index() / 8] &= !(1 << (edge.index() % 8));
    }

    /// Every wall.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Edge> {
        Edge::all().filter(|&edge| self.contains(edge))
    }

    /// The cells one move from `cell`.
    pub(super) fn exits(&self, cell: Tile) -> impl Iterator<Item = Tile> {
        (Facing::ALL.into_iter())
            .filter(move |&side| !self.contains(Edge::of(cell, side)))
            .filter_map(move |side| neighbour(cell, side))
    }

    /// Whether a square of side `size` at `centre` touches a wall.
    pub(super) fn stop(&self, centre: Point, size: f64) -> bool {
        Edge::touching(centre, size).any(|edge| self.contains(edge))
    }

    /// What players are told of these walls.
    pub(super) fn grid(&self) -> Grid {
        let count = |row, column| {
            Grid::edges(row, column).into_iter().filter(|&edge| self.contains(edge)).count() as u8
        };
        Grid(std::array::from_fn(|row| std::array::from_fn(|column| count(row, column))))
    }
}

impl FromIterator<Edge> for Walls {
    fn from_iter<I: IntoIterator<Item = Edge>>(edges: I) -> Self {
        let mut walls = Self::default();
        edges.into_iter().for_each(|edge| walls.insert(edge));
        walls
    }
}

/// How many of its 12 edges are walls, for each block of two cells by two, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Grid(pub [[u8; BLOCKS]; BLOCKS]);

impl Grid {
    /// The edges that the entry in `row` and `column` counts.
    pub(super) fn edges(row: usize, column: usize) -> [Edge; 12] {
        use Facing::{East, North, South, West};
        let (left, top) = (2 * column.min(BLOCKS - 1) as u8, 2 * row.min(BLOCKS - 1) as u8);
        let edge = |x, y, side| Edge::of(Tile::new(left + x, top + y), side);
        std::array::from_fn(|index| match (index as u8 / 2, index as u8 % 2) {
            (0, x) => edge(x, 0, North),
            (1, x) => edge(x, 0, South),
            (2, x) => edge(x, 1, South),
            (3, y) => edge(0, y, West),
            (4, y) => edge(0, y, East),
            (_, y) => edge(1, y, East),
        })
    }
}
