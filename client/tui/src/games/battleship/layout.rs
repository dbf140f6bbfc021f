//! Where things go, for any size of window.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};

use crate::ui::{Grid, WIDE};

const LARGEST_SCALE: u16 = 6;
/// The columns to the left of a grid, for its row letters.
pub(super) const LABEL_WIDTH: u16 = 2;
/// What the guide to placing and a roster need, however small the grid is.
const PANEL_MIN_HEIGHT: u16 = 15;
const ROSTER_MIN_WIDTH: u16 = 30;
const LOG_MIN_HEIGHT: u16 = 5;
const LOG_MAX_HEIGHT: u16 = 12;
const LOG_MIN_WIDTH: u16 = 24;

/// The enemy's panel and the viewer's own, and the log.
pub(super) struct Panes {
    /// A narrow window that is short has room for only one.
    pub(super) panels: [Option<Panel>; 2],
    pub(super) log: Rect,
}

#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub(super) area: Rect,
    pub(super) grid: Grid,
    /// Two rows under the grid, for the state of the fleet.
    pub(super) roster: Rect,
}

impl Panes {
    /// The panes with the largest cells that fit in `area`, for grids of this many `cells` a side.
    /// If only one panel fits, it is the one at the index `preferred`.
    pub(super) fn of(area: Rect, cells: u8, preferred: usize) -> Self {
        // Borders, the column numbers and the roster.
        let panel_height = |scale| (size(cells, scale).1 + 5).max(PANEL_MIN_HEIGHT);
        if area.width < WIDE {
            let is_shown = |index| index == preferred || area.height > 2 * panel_height(1);
            let height =
                |index| Constraint::Length(if is_shown(index) { panel_height(1) } else { 0 });
            let [upper, lower, log] =
                Layout::vertical([height(0), height(1), Constraint::Fill(1)]).areas(area);
            let panel = |place: Rect| (!place.is_empty()).then(|| Panel::new(place, cells, 1));
            return Self { panels: [upper, lower].map(panel), log };
        }
        let width = |scale| 2 * (size(cells, scale).0 + LABEL_WIDTH + 4);
        let is_log_below = |scale| panel_height(scale) + LOG_MIN_HEIGHT <= area.height;
        let fits = |&scale: &u16| {
            let beside = if is_log_below(scale) { 0 } else { LOG_MIN_WIDTH };
            width(scale) + beside <= area.width && panel_height(scale) <= area.height
        };
        let scale = (2..=LARGEST_SCALE).rev().find(fits).unwrap_or(1);
        let [top, log] = if scale == 1 || is_log_below(scale) {
            let height = area.height.saturating_sub(panel_height(scale)).min(LOG_MAX_HEIGHT);
            Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area)
        } else {
            Layout::horizontal([Constraint::Length(width(scale)), Constraint::Fill(1)]).areas(area)
        };
        let halves = Layout::horizontal([Constraint::Fill(1); 2]).areas(top);
        Self { panels: halves.map(|half| Some(Panel::new(half, cells, scale))), log }
    }
}

impl Panel {
    fn new(area: Rect, cells: u8, scale: u16) -> Self {
        let (width, height) = size(cells, scale);
        let content = (area.inner(Margin::new(1, 1)))
            .centered(Constraint::Length(width + LABEL_WIDTH), Constraint::Length(height + 3));
        let origin = Position::new(content.x + LABEL_WIDTH, content.y + 1);
        let wider = ROSTER_MIN_WIDTH.saturating_sub(width);
        let roster = Rect::new(origin.x - wider / 2, origin.y + height, width + wider, 2);
        Self { area, grid: Grid::new(origin, cell(scale), (cells, cells)), roster }
    }
}

/// A cell `scale` rows high. Twice as many columns look square, but the cursor's brackets need 3.
fn cell(scale: u16) -> Size {
    Size::new((2 * scale).max(3), scale)
}

/// Larger grids have a line around every cell, and need room to close the last.
pub(super) fn size(cells: u8, scale: u16) -> (u16, u16) {
    let (cells, closing_line) = (u16::from(cells), u16::from(scale > 1));
    (cells * cell(scale).width + closing_line, cells * scale + closing_line)
}
