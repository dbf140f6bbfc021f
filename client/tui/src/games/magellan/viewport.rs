//! From units of the world to cells of the terminal, and back.

use ironwake_shared::Tile;
use ironwake_shared::games::magellan::{CELL, Point, WORLD};
use ratatui::layout::{Position, Rect};

/// The units from the top of the close-up to its foot.
const CLOSE_UP_SPAN: f64 = 18.0;

/// A column and a row of a [`Viewport`], which may be out of its sight.
pub(super) type Spot = (i32, i32);

/// A part of the world, shown in a part of the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Viewport {
    pub(super) area: Rect,
    /// What the top left cell shows.
    origin: Point,
    /// Rows to a unit. There are twice as many columns.
    scale: f64,
}

impl Viewport {
    pub(super) fn whole(area: Rect) -> Self {
        let scale = f64::from(area.height.saturating_sub(1)) / WORLD;
        Self { area, origin: Point::default(), scale }
    }

    pub(super) fn around(centre: Point, area: Rect) -> Self {
        let scale = f64::from(area.height.max(1)) / CLOSE_UP_SPAN;
        let (left, up) = (f64::from(area.width / 2) / 2.0, f64::from(area.height / 2));
        Self { area, origin: Point::new(centre.x - left / scale, centre.y - up / scale), scale }
    }

    /// The nearest spot to `point`.
    pub(super) fn spot(&self, point: Point) -> Spot {
        let (x, y) = (2.0 * (point.x - self.origin.x), point.y - self.origin.y);
        let nearest = |units: f64| i32::from((units * self.scale).round() as i16);
        (nearest(x), nearest(y))
    }

    /// The first and the last spot within the edges of `cell`.
    pub(super) fn inside(&self, cell: Tile) -> [Spot; 2] {
        let Point { x, y } = Point::centre_of(cell);
        let [(left, top), (right, bottom)] =
            [-CELL / 2.0, CELL / 2.0].map(|by| self.spot(Point::new(x + by, y + by)));
        [(left + 1, top + 1), (right - 1, bottom - 1)]
    }

    /// The spot for a piece, which is never on an edge: it matters which side of a wall it is on.
    pub(super) fn piece_spot(&self, point: Point) -> Spot {
        let ((x, y), [(left, top), (right, bottom)]) =
            (self.spot(point), self.inside(point.cell()));
        (x.min(right).max(left), y.min(bottom).max(top))
    }

    /// Where `spot` is on the screen, if it is in sight.
    pub(super) fn place(&self, (x, y): Spot) -> Option<Position> {
        let x = self.area.x.checked_add(x.try_into().ok()?)?;
        let y = self.area.y.checked_add(y.try_into().ok()?)?;
        Some(Position::new(x, y)).filter(|&at| self.area.contains(at))
    }

    pub(super) fn point_at(&self, at: Position) -> Option<Point> {
        self.area.contains(at).then(|| {
            let (x, y) = (f64::from(at.x - self.area.x) / 2.0, f64::from(at.y - self.area.y));
            Point::new(self.origin.x + x / self.scale, self.origin.y + y / self.scale)
        })
    }
}
