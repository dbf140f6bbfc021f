//! Which part of the board is on screen, and where.

use std::ops::Range;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::Board;
use ratatui::layout::{Margin, Position, Rect};

use super::layout::Scale;

/// The columns that the row letters take.
pub(super) const RULER: u16 = 3;
/// The tiles kept in sight beyond the cursor.
const LOOKAHEAD: u8 = 2;

#[derive(Debug, Default)]
pub(super) struct Viewport {
    scale: Scale,
    /// The screen cells that hold tiles.
    pub(super) grid: Rect,
    pub(super) columns: Range<u8>,
    pub(super) rows: Range<u8>,
    /// Where the mouse put the cursor. The map must not slide from under the pointer.
    pub(super) pinned: Option<Tile>,
}

impl Viewport {
    /// Fits the board into `panel`, scrolling as little as keeps `cursor` in sight.
    pub(super) fn frame(&mut self, panel: Rect, scale: Scale, board: Board, cursor: Tile) {
        let (inner, tile) = (panel.inner(Margin::new(1, 1)), scale.tile());
        let (width, height) = (inner.width.saturating_sub(RULER), inner.height.saturating_sub(1));
        let ahead = if self.pinned == Some(cursor) { 0 } else { LOOKAHEAD };
        self.scale = scale;
        self.columns = follow(&self.columns, width / tile.width, board.width, cursor.x, ahead);
        self.rows = follow(&self.rows, height / tile.height, board.height, cursor.y, ahead);

        let used_width = u16::from(self.columns.end - self.columns.start) * tile.width;
        let used_height = u16::from(self.rows.end - self.rows.start) * tile.height;
        let x = inner.x + RULER + (width - used_width) / 2;
        self.grid = Rect::new(x, inner.y + 1 + (height - used_height) / 2, used_width, used_height);
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Tile::new(x, y)))
    }

    /// Where `tile` is drawn, if it is in sight.
    pub(super) fn place(&self, tile: Tile) -> Option<Rect> {
        let size = self.scale.tile();
        (self.columns.contains(&tile.x) && self.rows.contains(&tile.y)).then(|| {
            let x = self.grid.x + u16::from(tile.x - self.columns.start) * size.width;
            let y = self.grid.y + u16::from(tile.y - self.rows.start) * size.height;
            Rect::new(x, y, size.width, size.height)
        })
    }

    pub(super) fn tile_at(&self, at: Position) -> Option<Tile> {
        self.tiles().find(|&tile| self.place(tile).is_some_and(|place| place.contains(at)))
    }

    /// The tile to bring into sight for a click beside the grid, if the board goes on that way.
    pub(super) fn beyond(&self, at: Position, board: Board, cursor: Tile) -> Option<Tile> {
        let past = |at: u16, cells: Range<u16>, shown: &Range<u8>, size: u8| match at {
            _ if at < cells.start => shown.start.checked_sub(1),
            _ if at >= cells.end => (shown.end < size).then_some(shown.end),
            _ => None,
        };
        let x = past(at.x, self.grid.left()..self.grid.right(), &self.columns, board.width);
        let y = past(at.y, self.grid.top()..self.grid.bottom(), &self.rows, board.height);
        x.or(y).map(|_| Tile::new(x.unwrap_or(cursor.x), y.unwrap_or(cursor.y)))
    }
}

/// The stretch of one axis to show, given the one shown before and the `room` in tiles.
fn follow(before: &Range<u8>, room: u16, size: u8, cursor: u8, ahead: u8) -> Range<u8> {
    let shown = size.min(room.try_into().unwrap_or(u8::MAX));
    let start = if before.contains(&cursor) {
        let earliest = cursor.saturating_add(ahead + 1).saturating_sub(shown);
        before.start.max(earliest).min(cursor.saturating_sub(ahead))
    } else {
        cursor.saturating_sub(shown / 2)
    };
    let start = start.min(size - shown);
    start..start + shown
}
