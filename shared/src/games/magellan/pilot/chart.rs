//! What an agent knows of the maze.

use crate::Tile;
use crate::games::magellan::{Edge, Walls, neighbour};
use crate::world::Facing;

/// What is known of one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Nothing.
    Unknown,
    /// It can be crossed.
    Open,
    /// It cannot.
    Wall,
}

/// A mark for every edge. A new chart shows only the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chart([Mark; Edge::COUNT]);

impl Default for Chart {
    fn default() -> Self {
        let mut chart = Self([Mark::Unknown; Edge::COUNT]);
        Walls::border().iter().for_each(|edge| chart.learn(edge, Mark::Wall));
        chart
    }
}

impl Chart {
    /// What is known of `edge`.
    pub(crate) fn at(&self, edge: Edge) -> Mark {
        self.0[edge.index()]
    }

    /// What is known of the edge on `side` of `cell`.
    pub fn mark(&self, cell: Tile, side: Facing) -> Mark {
        self.at(Edge::of(cell, side))
    }

    /// Marks `edge`, unless it has a mark already.
    pub(crate) fn learn(&mut self, edge: Edge, mark: Mark) {
        if self.at(edge) == Mark::Unknown {
            self.0[edge.index()] = mark;
        }
    }

    /// The cells that no known wall parts from `cell`, each with the edge that leads there.
    pub(crate) fn exits(&self, cell: Tile) -> impl Iterator<Item = (Edge, Tile)> {
        (Facing::ALL.into_iter())
            .filter_map(move |side| Some((Edge::of(cell, side), neighbour(cell, side)?)))
            .filter(|&(edge, _)| self.at(edge) != Mark::Wall)
    }
}
