//! Where everything goes. The whole map always shows, with cells as large as the window allows.

use ironwake_shared::games::outfish::{Area, HEIGHT, WIDTH};
use ratatui::layout::{Constraint, Margin, Position, Rect, Size};

use crate::ui::Grid;

const SMALLEST: Size = Size::new(2, 1);
/// The larger cells, each with the columns that it must leave beside the map.
const PICTURED: [(Size, u16); 2] = [(Size::new(4, 2), 26), (Size::new(3, 2), 6)];
const WIDEST_FLEET: u16 = 40;
const TALLEST_LOG: u16 = 10;

#[derive(Debug, Default)]
pub(super) struct Panes {
    pub(super) grid: Grid,
    /// The map with its frame.
    pub(super) map: Rect,
    pub(super) fleet: Rect,
    pub(super) inspector: Rect,
    pub(super) log: Rect,
}

impl Panes {
    pub(super) fn of(area: Rect) -> Self {
        let framed = |cell: Size| {
            Size::new(cell.width * u16::from(WIDTH) + 2, cell.height * u16::from(HEIGHT) + 2)
        };
        let fits = |&(cell, beside): &(Size, u16)| {
            framed(cell).width + beside <= area.width && framed(cell).height + 2 <= area.height
        };
        let cell = PICTURED.into_iter().find(fits).map_or(SMALLEST, |(cell, _)| cell);
        let Size { width, height } = framed(cell);
        let area = area.centered(
            Constraint::Length(width + WIDEST_FLEET),
            Constraint::Length(height + 1 + TALLEST_LOG),
        );
        let map = Rect { width, height, ..area }.intersection(area);
        let below = |y| Rect { y, ..area }.intersection(area);
        Self {
            grid: Grid::new(Position::new(map.x + 1, map.y + 1), cell, (WIDTH, HEIGHT)),
            map,
            fleet: Rect { x: map.right(), height, ..area }.intersection(area),
            inspector: Rect { height: 1, ..below(map.bottom()) },
            log: below(map.bottom() + 1),
        }
    }

    /// Where `cells` are drawn.
    pub(super) fn place(&self, cells: impl Into<Area>) -> Rect {
        let Area { at, size } = cells.into();
        let Rect { x, y, width, height } = self.grid.rect(at);
        Rect::new(x, y, u16::from(size.width) * width, u16::from(size.height) * height)
            .intersection(self.map.inner(Margin::new(1, 1)))
    }
}
