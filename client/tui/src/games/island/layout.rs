//! Where things go, in a window of any size.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};

use crate::ui::Grid;

/// The sizes that a cell is drawn in, the largest first.
const CELLS: [Size; 6] = [
    Size::new(13, 6),
    Size::new(11, 5),
    Size::new(9, 4),
    Size::new(7, 3),
    Size::new(5, 2),
    Size::new(3, 1),
];
/// For two of the largest islands side by side in the smallest window.
const CRAMPED: Size = Size::new(2, 1);
/// What the rows' letters and the columns' numbers take.
const LABELS: Size = Size::new(2, 1);
const BORDERS: u16 = 2;
/// As tall as the app's result, which then hides nothing else.
const LOG_ROWS: u16 = 6;
const LEAST_LOG_ROWS: u16 = 3;

/// The largest grid of `side` cells each way that fits in a bordered `panel`.
pub(super) fn grid(panel: Rect, side: u8) -> Grid {
    let (sea, cells) = (panel.inner(Margin::new(1, 1)), u16::from(side));
    let whole = |cell: Size| {
        Size::new(cell.width * cells + LABELS.width, cell.height * cells + LABELS.height)
    };
    let fits = |&cell: &Size| whole(cell).width <= sea.width && whole(cell).height <= sea.height;
    let cell = CELLS.into_iter().find(fits).unwrap_or(CRAMPED);
    let x = sea.x + sea.width.saturating_sub(whole(cell).width) / 2 + LABELS.width;
    let y = sea.y + sea.height.saturating_sub(whole(cell).height) / 2 + LABELS.height;
    Grid::new(Position::new(x, y), cell, (side, side))
}

/// One island, the dashboard and the log. The island has first call on the rows.
pub(super) fn single(area: Rect, side: u8) -> [Rect; 3] {
    let [top, _] = above_log(area, LEAST_LOG_ROWS);
    let columns = [Constraint::Fill(1), Constraint::Length((area.width / 4).clamp(28, 36))];
    let [island, _] = Layout::horizontal(columns).areas(top);
    let needed = grid(island, side).cell.height * u16::from(side) + LABELS.height + BORDERS;
    let [top, log] = above_log(area, area.height.saturating_sub(needed));
    let [island, side_panel] = Layout::horizontal(columns).areas(top);
    [island, side_panel, log]
}

/// Two islands and the log.
pub(super) fn pair(area: Rect, side: u8) -> [Rect; 3] {
    let needed = u16::from(side) + LABELS.height + BORDERS;
    let [top, log] = above_log(area, area.height.saturating_sub(needed));
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(top);
    [left, right, log]
}

fn above_log(area: Rect, spare: u16) -> [Rect; 2] {
    let log = Constraint::Length(spare.clamp(LEAST_LOG_ROWS, LOG_ROWS));
    Layout::vertical([Constraint::Fill(1), log]).areas(area)
}
