//! From a board's tiles to the screen, and from the screen back to what is drawn there.

use std::ops::Range;

use ironwake_shared::Tile;
use ratatui::layout::{Position, Rect, Size};

/// Where a rectangle of tiles is drawn. The default shows none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    /// The screen position of `first`.
    pub(crate) origin: Position,
    /// The characters that one tile takes.
    pub(crate) cell: Size,
    /// The top left tile shown.
    pub(crate) first: Tile,
    /// How many columns and rows are shown.
    pub(crate) count: (u8, u8),
}

impl Grid {
    /// A whole board of `count` columns and rows.
    pub(crate) fn new(origin: Position, cell: Size, count: (u8, u8)) -> Self {
        Self { origin, cell, first: Tile::default(), count }
    }

    pub(crate) fn columns(self) -> Range<u8> {
        self.first.x..self.first.x + self.count.0
    }

    pub(crate) fn rows(self) -> Range<u8> {
        self.first.y..self.first.y + self.count.1
    }

    /// The tiles shown, in reading order.
    pub(crate) fn tiles(self) -> impl Iterator<Item = Tile> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Tile::new(x, y)))
    }

    /// The characters that all the tiles take.
    pub(crate) fn area(self) -> Rect {
        let (columns, rows) = (u16::from(self.count.0), u16::from(self.count.1));
        Rect::new(self.origin.x, self.origin.y, columns * self.cell.width, rows * self.cell.height)
    }

    /// Where `tile` is drawn. It lies outside [`area`](Self::area) if the tile is past the last.
    pub(crate) fn rect(self, tile: Tile) -> Rect {
        let Self { origin, cell: Size { width, height }, first, .. } = self;
        let x = origin.x + u16::from(tile.x.saturating_sub(first.x)) * width;
        let y = origin.y + u16::from(tile.y.saturating_sub(first.y)) * height;
        Rect::new(x, y, width, height)
    }

    /// Where `tile` is drawn, if it is shown.
    pub(crate) fn place(self, tile: Tile) -> Option<Rect> {
        (self.columns().contains(&tile.x) && self.rows().contains(&tile.y)).then(|| self.rect(tile))
    }

    pub(crate) fn centre(self, tile: Tile) -> Position {
        let rect = self.rect(tile);
        Position::new(rect.x + rect.width / 2, rect.y + rect.height / 2)
    }

    pub(crate) fn tile_at(self, at: Position) -> Option<Tile> {
        self.tiles().find(|&tile| self.rect(tile).contains(at))
    }
}

/// What a click at `at` chooses, among things that were drawn in these places.
pub(crate) fn target_at<T: Copy>(targets: &[(Rect, T)], at: Position) -> Option<T> {
    targets.iter().find(|(area, _)| area.contains(at)).map(|&(_, target)| target)
}
