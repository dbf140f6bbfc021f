//! The board's geometry.

use std::iter;

use serde::{Deserialize, Serialize};

use crate::Tile;
use crate::world::Facing;

/// The size of the sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Board {
    /// The number of columns.
    pub width: u8,
    /// The number of rows.
    pub height: u8,
}

impl Board {
    /// Whether `tile` is on the board.
    pub(crate) fn contains(self, tile: Tile) -> bool {
        tile.x < self.width && tile.y < self.height
    }

    /// The middle tile.
    pub fn centre(self) -> Tile {
        Tile::new(self.width / 2, self.height / 2)
    }

    /// Every tile, in reading order.
    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        Tile::grid(self.width, self.height)
    }

    /// The tiles no further than `distance` from `tile`, itself included, in reading order.
    pub fn within(self, tile: Tile, distance: u8) -> impl Iterator<Item = Tile> + Clone {
        let span = |middle: u8, reach: u8, end: u8| {
            middle.saturating_sub(reach)..middle.saturating_add(reach).saturating_add(1).min(end)
        };
        span(tile.y, distance, self.height).flat_map(move |y| {
            span(tile.x, distance - tile.y.abs_diff(y), self.width).map(move |x| Tile::new(x, y))
        })
    }

    /// How the player who began on `start` breaks ties between tiles.
    pub(super) fn tile_order(self, start: Tile) -> TileOrder {
        TileOrder { centre: self.centre(), reversed: start > self.centre() }
    }
}

/// One player's preference among tiles. It turns with the player's start, so no side is favoured.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileOrder {
    centre: Tile,
    reversed: bool,
}

impl TileOrder {
    /// A key by which the preferred tile sorts first.
    pub(super) fn rank(self, tile: Tile) -> (u16, Tile) {
        let reading = if self.reversed { Tile::new(!tile.x, !tile.y) } else { tile };
        (tile.distance(self.centre), reading)
    }
}

/// The tiles that a unit crosses from `from` to `to`, both included.
pub fn path(from: Tile, to: Tile) -> Vec<Tile> {
    let next = |&tile: &Tile| (tile != to).then(|| Facing::towards(tile, to).step(tile))?;
    iter::successors(Some(from), next).collect()
}
