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
        const SIDE_WITH_LOG: u16 = 32;
        const SHORTEST_LOG: u16 = 5;
        const INSPECTOR: u16 = 6;

        // Where the log has no room under the map, it needs a wider side to stand in.
        let fits = |scale: &Scale| {
            let Size { width, height } = scale.panel(board);
            let side =
                if height + SHORTEST_LOG <= area.height { NARROWEST_SIDE } else { SIDE_WITH_LOG };
            width + side <= area.width && height <= area.height
        };
        let scale =
            [Scale::Huge, Scale::Large, Scale::Medium].into_iter().find(fits).unwrap_or_default();
        let wanted = scale.panel(board);
        let (beside, below) =
            (area.width.saturating_sub(wanted.width), area.height.saturating_sub(wanted.height));
        let columns = |widest| {
            let side = Length(beside.clamp(NARROWEST_SIDE, widest));
            Layout::horizontal([Fill(1), side]).areas(area)
        };
        if scale != Scale::Small && below < SHORTEST_LOG {
            let [sea, side] = columns(60);
            let [fleet, inspector, log] =
                Layout::vertical([Fill(3), Length(INSPECTOR), Fill(2)]).areas(side);
            return Self { scale, sea, log, fleet, inspector };
        }
        let [main, side] = columns(44);
        let log = Length(below.clamp(SHORTEST_LOG, 14));
        let [sea, log] = Layout::vertical([Fill(1), log]).areas(main);
        let [fleet, inspector] = Layout::vertical([Fill(1), Length(INSPECTOR)]).areas(side);
        Self { scale, sea, log, fleet, inspector }
    }
}
