//! The board's geometry.

use serde::{Deserialize, Serialize};

use crate::Tile;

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

    /// Where `tile` lands when the board is given a half turn.
    pub(super) fn twin(self, tile: Tile) -> Tile {
        Tile::new(self.width - 1 - tile.x, self.height - 1 - tile.y)
    }

    /// Every tile, in reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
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
    pub(super) fn tile_order(self, start: Tile, is_radial: bool) -> TileOrder {
        TileOrder { centre: self.centre(), start, is_radial }
    }
}

/// One player's preference among tiles. It turns with the player's start, so no side is favoured.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileOrder {
    centre: Tile,
    start: Tile,
    is_radial: bool,
}

/// A key by which the preferred tile sorts first.
pub(super) type Rank = (u16, Option<(u16, i32)>, Tile);

impl TileOrder {
    pub(super) fn rank(self, tile: Tile) -> Rank {
        let Self { centre, start, is_radial } = self;
        let radial = is_radial.then(|| {
            let offset = |it: Tile| {
                (i32::from(it.x) - i32::from(centre.x), i32::from(it.y) - i32::from(centre.y))
            };
            let ((start_x, start_y), (x, y)) = (offset(start), offset(tile));
            (tile.distance(start), start_y * x - start_x * y)
        });
        let reading = if start > centre { Tile::new(!tile.x, !tile.y) } else { tile };
        (tile.distance(centre), radial, reading)
    }
}
