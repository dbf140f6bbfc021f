//! How the window is shared out.

use ironwake_shared::games::mothership::Board;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

/// How large a tile is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Scale {
    /// A badge for each piece.
    #[default]
    Small,
    /// A silhouette above the badge.
    Medium,
    /// A picture above the badge.
    Large,
    /// A finer picture.
    Huge,
}

impl Scale {
    /// The least that a tile needs.
    pub(super) fn tile(self) -> Size {
        match self {
            Self::Small => Size::new(3, 1),
            Self::Medium => Size::new(5, 2),
            Self::Large => Size::new(6, 3),
            Self::Huge => Size::new(8, 4),
        }
    }

    /// Whether a tile has room for a picture.
    pub(super) fn is_tall(self) -> bool {
        matches!(self, Self::Large | Self::Huge)
    }

    /// The finest that `tile` has room for.
    fn of(tile: Size) -> Self {
        let fits =
            |scale: &Self| scale.tile().width <= tile.width && scale.tile().height <= tile.height;
        [Self::Huge, Self::Large, Self::Medium].into_iter().find(fits).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Panes {
    pub(super) scale: Scale,
    pub(super) tile: Size,
    pub(super) sea: Rect,
    pub(super) log: Rect,
    pub(super) fleet: Rect,
    pub(super) inspector: Rect,
}

impl Panes {
    /// The panes with the largest tiles that show all of `board`, or else the smallest.
    pub(super) fn of(area: Rect, board: Board) -> Self {
        const NARROWEST_SIDE: u16 = 24;
        const SIDE_WITH_LOG: u16 = 30;
        const SHORTEST_LOG: u16 = 5;
        const INSPECTOR: u16 = 6;
        const TALLEST_TILE: u16 = 7;
        /// The borders and the row letters.
        const FRAME: u16 = 5;

        let (columns, rows) = (u16::from(board.width).max(1), u16::from(board.height));
        let below = |height| area.height.saturating_sub(rows * height + 3);
        let is_log_beside = |height| height > 1 && below(height) < SHORTEST_LOG;
        let fitting = |height: u16| {
            let side = if is_log_beside(height) { SIDE_WITH_LOG } else { NARROWEST_SIDE };
            let width = (area.width.saturating_sub(side + FRAME) / columns).min(2 * height + 3);
            // At a pinch the column numbers stand in the border.
            let fits = rows * height + 2 <= area.height || height == 1;
            (fits && width >= (2 * height).max(3)).then_some(Size { width, height })
        };
        let tile = (1..=TALLEST_TILE).rev().find_map(fitting).unwrap_or(Scale::Small.tile());
        let (scale, beside) =
            (Scale::of(tile), area.width.saturating_sub(columns * tile.width + FRAME));
        let [main, side] =
            Layout::horizontal([Fill(1), Length(beside.clamp(NARROWEST_SIDE, 60))]).areas(area);
        if is_log_beside(tile.height) {
            let [fleet, inspector, log] =
                Layout::vertical([Fill(3), Length(INSPECTOR), Fill(2)]).areas(side);
            return Self { scale, tile, sea: main, log, fleet, inspector };
        }
        let log = Length(below(tile.height).clamp(SHORTEST_LOG, 14));
        let [sea, log] = Layout::vertical([Fill(1), log]).areas(main);
        let [fleet, inspector] = Layout::vertical([Fill(1), Length(INSPECTOR)]).areas(side);
        Self { scale, tile, sea, log, fleet, inspector }
    }
}
