//! Where everything goes. The whole maze always shows, with cells as large as the window allows.

use ironwake_shared::games::magellan::CELLS;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

const NARROWEST_SIDE: u16 = 39;
const WIDEST_SIDE: u16 = 60;
const GRID_WIDTH: u16 = 13;
const GRID_HEIGHT: u16 = 7;
const LEAST_LOG: u16 = 5;

#[derive(Debug, Default)]
pub(super) struct Panes {
    pub(super) map: Rect,
    /// The line under the map.
    pub(super) guide: Rect,
    /// The close-up, within its frame.
    pub(super) close_up: Rect,
    pub(super) grid: Rect,
    pub(super) gauges: Rect,
    pub(super) scores: Rect,
    pub(super) log: Rect,
    /// The close-up and the dials, which the result covers so that the true maze shows.
    pub(super) result: Rect,
}

impl Panes {
    pub(super) fn of(area: Rect, players: usize) -> Self {
        let cells = u16::from(CELLS);
        let by_width = area.width.saturating_sub(NARROWEST_SIDE + 1) / (2 * cells);
        // The rows of a cell, which has twice as many columns.
        let rows = by_width.min(area.height.saturating_sub(2) / cells).clamp(2, 6);
        let (width, height) = (2 * rows * cells + 1, rows * cells + 1);
        let area = area.centered(Length(width + WIDEST_SIDE), Length(height + 1));
        let [left, side] = Layout::horizontal([Length(width), Fill(1)]).areas(area);
        let [map, guide] = Layout::vertical([Length(height), Fill(1)]).areas(left);

        let top = (side.height / 2) | 1;
        let scores = (players as u16 + 2).min(side.height.saturating_sub(top + LEAST_LOG));
        let [top, scores, log] =
            Layout::vertical([Length(top), Length(scores), Fill(1)]).areas(side);
        let [close_up, dials] = Layout::horizontal([Fill(1), Length(GRID_WIDTH)]).areas(top);
        let [grid, gauges] = Layout::vertical([Length(GRID_HEIGHT), Fill(1)]).areas(dials);
        let close_up = close_up.inner(Margin::new(1, 1));
        Self { map, guide, close_up, grid, gauges, scores, log, result: top }
    }
}
