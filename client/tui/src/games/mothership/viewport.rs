//! Which part of the board is on screen, and where.

use std::ops::Range;

use ironwake_shared::Tile;
use ironwake_shared::games::mothership::Board;
use ratatui::layout::{Margin, Position, Rect, Size};

use crate::ui::Grid;

/// The columns that the row letters take.
pub(super) const RULER: u16 = 3;
/// The tiles kept in sight beyond the cursor.
const LOOKAHEAD: u8 = 2;

#[derive(Debug, Default)]
pub(super) struct Viewport {
    pub(super) grid: Grid,
    /// Where the mouse put the cursor. The map must not slide from under the pointer.
    pub(super) pinned: Option<Tile>,
}

impl Viewport {
    /// Fits the board into `panel`, scrolling as little as keeps `cursor` in sight.
    pub(super) fn frame(&mut self, panel: Rect, tile: Size, board: Board, cursor: Tile) {
        let inner = panel.inner(Margin::new(1, 1));
        let (width, needed) =
            (inner.width.saturating_sub(RULER), u16::from(board.height) * tile.height);
        let is_cut = width < u16::from(board.width) * tile.width || inner.height < needed;
        // The column numbers have a row unless the board needs it, and so has what is off screen.
        let top = u16::from(is_cut || inner.height > needed);
        let height = inner.height.saturating_sub(top + u16::from(is_cut));
        let ahead = if self.pinned == Some(cursor) { 0 } else { LOOKAHEAD };
        let columns = follow(self.grid.columns(), width / tile.width, board.width, cursor.x, ahead);
        let rows = follow(self.grid.rows(), height / tile.height, board.height, cursor.y, ahead);
        let count = (columns.end - columns.start, rows.end - rows.start);
        let x = inner.x + RULER + (width - u16::from(count.0) * tile.width) / 2;
        let y = inner.y + top + (height - u16::from(count.1) * tile.height) / 2;
        let first = Tile::new(columns.start, rows.start);
        self.grid = Grid { origin: Position::new(x, y), cell: tile, first, count };
    }

    /// Whether the upper border of `panel` has the column numbers in it.
    pub(super) fn fills(&self, panel: Rect) -> bool {
        self.grid.origin.y == panel.y + 1
    }

    /// The tile to bring into sight for a click beside the grid, if the board goes on that way.
    pub(super) fn beyond(&self, at: Position, board: Board, cursor: Tile) -> Option<Tile> {
        let past = |at: u16, cells: Range<u16>, shown: Range<u8>, size: u8| match at {
            _ if at < cells.start => shown.start.checked_sub(1),
            _ if at >= cells.end => (shown.end < size).then_some(shown.end),
            _ => None,
        };
        let area = self.grid.area();
        let x = past(at.x, area.left()..area.right(), self.grid.columns(), board.width);
        let y = past(at.y, area.top()..area.bottom(), self.grid.rows(), board.height);
        x.or(y).map(|_| Tile::new(x.unwrap_or(cursor.x), y.unwrap_or(cursor.y)))
    }
}

/// The stretch of one axis to show, given the one shown before and the `room` in tiles.
fn follow(before: Range<u8>, room: u16, size: u8, cursor: u8, ahead: u8) -> Range<u8> {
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
