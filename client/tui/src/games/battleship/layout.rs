//! Where things go, for any size of window.

use ironwake_shared::Tile;
use ironwake_shared::games::battleship::SIZE;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};

const CELLS: u16 = SIZE as u16;
const LARGEST_SCALE: u16 = 6;
/// The columns to the left of a grid, for its row letters.
pub(super) const LABEL_WIDTH: u16 = 2;
const LOG_MIN_HEIGHT: u16 = 5;
const LOG_MAX_HEIGHT: u16 = 12;

/// The two players' panels side by side, above the log.
pub(super) struct Plan {
    pub(super) panels: [Panel; 2],
    pub(super) log: Rect,
}

#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub(super) area: Rect,
    pub(super) grid: Grid,
    /// Two rows under the grid, for the state of the fleet.
    pub(super) roster: Rect,
}

/// The place of one grid on the screen.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    pub(super) area: Rect,
    /// The height of a cell in rows.
    pub(super) scale: u16,
}

impl Plan {
    /// The plan with the largest cells that fit in `area`.
    pub(super) fn new(area: Rect) -> Self {
        // Borders, the column numbers and the roster.
        let panel_height = |scale| Grid::size(scale).1 + 5;
        let fits = |&scale: &u16| {
            2 * (Grid::size(scale).0 + LABEL_WIDTH + 4) <= area.width
                && panel_height(scale) + LOG_MIN_HEIGHT <= area.height
        };
        let scale = (2..=LARGEST_SCALE).rev().find(fits).unwrap_or(1);
        let log_height = area.height.saturating_sub(panel_height(scale)).min(LOG_MAX_HEIGHT);
        let [top, log] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(log_height)]).areas(area);
        let halves = Layout::horizontal([Constraint::Fill(1); 2]).areas(top);
        Self { panels: halves.map(|half| Panel::new(half, scale)), log }
    }
}

impl Panel {
    fn new(area: Rect, scale: u16) -> Self {
        let (width, height) = Grid::size(scale);
        let content = (area.inner(Margin::new(1, 1)))
            .centered(Constraint::Length(width + LABEL_WIDTH), Constraint::Length(height + 3));
        let grid = Rect::new(content.x + LABEL_WIDTH, content.y + 1, width, height);
        let roster = Rect::new(grid.x, grid.bottom(), width, 2);
        Self { area, grid: Grid { area: grid, scale }, roster }
    }
}

impl Grid {
    /// Cells are twice as many columns as rows, which looks square, but never too narrow for the
    /// cursor's brackets.
    fn cell_width(scale: u16) -> u16 {
        (2 * scale).max(3)
    }

    /// Larger grids have a line around every cell, and need room to close the last.
    fn size(scale: u16) -> (u16, u16) {
        let closing_line = u16::from(scale > 1);
        (CELLS * Self::cell_width(scale) + closing_line, CELLS * scale + closing_line)
    }

    pub(super) fn cell(self, tile: Tile) -> Rect {
        let width = Self::cell_width(self.scale);
        let (x, y) = (u16::from(tile.x) * width, u16::from(tile.y) * self.scale);
        Rect::new(self.area.x + x, self.area.y + y, width, self.scale)
    }

    pub(super) fn centre(self, tile: Tile) -> Position {
        let cell = self.cell(tile);
        Position::new(cell.x + cell.width / 2, cell.y + cell.height / 2)
    }

    pub(super) fn tile_at(self, position: Position) -> Option<Tile> {
        Tile::grid(SIZE, SIZE).find(|&tile| self.cell(tile).contains(position))
    }
}
