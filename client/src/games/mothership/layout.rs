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
    /// A gauge below it too.
    Large,
}

impl Scale {
    pub(super) fn tile(self) -> Size {
        match self {
            Self::Small => Size::new(3, 1),
            Self::Medium => Size::new(5, 2),
            Self::Large => Size::new(7, 3),
        }
    }

    /// The size of a panel that shows all of `board`, with its border and rulers.
    fn panel(self, board: Board) -> Size {
        let Size { width, height } = self.tile();
        Size::new(width * u16::from(board.width) + 5, height * u16::from(board.height) + 3)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Panes {
    pub(super) scale: Scale,
    pub(super) sea: Rect,
    pub(super) log: Rect,
    pub(super) fleet: Rect,
    pub(super) inspector: Rect,
}

impl Panes {
    pub(super) fn of(area: Rect, board: Board) -> Self {
        const NARROWEST_SIDE: u16 = 24;
        const SHORTEST_LOG: u16 = 5;
        const INSPECTOR: u16 = 6;

        let fits = |scale: &Scale| {
            let Size { width, height } = scale.panel(board);
            width + NARROWEST_SIDE <= area.width && height + SHORTEST_LOG <= area.height
        };
        let scale = [Scale::Large, Scale::Medium].into_iter().find(fits).unwrap_or_default();
        let wanted = scale.panel(board);
        let side = area.width.saturating_sub(wanted.width).clamp(NARROWEST_SIDE, 44);
        let log = area.height.saturating_sub(wanted.height).clamp(SHORTEST_LOG, 14);

        let [main, side] = Layout::horizontal([Fill(1), Length(side)]).areas(area);
        let [sea, log] = Layout::vertical([Fill(1), Length(log)]).areas(main);
        let [fleet, inspector] = Layout::vertical([Fill(1), Length(INSPECTOR)]).areas(side);
        Self { scale, sea, log, fleet, inspector }
    }
}
