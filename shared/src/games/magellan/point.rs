//! Places in the world.
//!
//! Only arithmetic and square roots, which IEEE 754 fixes to the bit, and `libm` are used here, so
//! that a match comes out the same on every platform.

use serde::{Deserialize, Serialize};

use crate::Tile;

/// Cells along each side of the maze.
pub const CELLS: u8 = 10;
/// Units along each side of a cell.
pub const CELL: f64 = 10.0;
/// Units along each side of the world.
pub const WORLD: f64 = CELLS as f64 * CELL;

/// No coordinate in a match is greater, so no square of one overflows.
const MOST_COORDINATE: f64 = 1e9;

/// A place, in units from the top left corner of the world. It may lie outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Point {
    /// Rightward.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The point `x` to the right and `y` down.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The middle of `cell`.
    pub fn centre_of(cell: Tile) -> Self {
        let middle = |index| (f64::from(index) + 0.5) * CELL;
        Self::new(middle(cell.x), middle(cell.y))
    }

    /// The cell that holds this point, or the nearest if none does.
    pub fn cell(self) -> Tile {
        let index = |units: f64| ((units / CELL) as u8).min(CELLS - 1);
        Tile::new(index(self.x), index(self.y))
    }

    /// The length of the straight line to `other`.
    pub fn distance(self, other: Self) -> f64 {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        (dx * dx + dy * dy).sqrt()
    }

    /// The direction of `other`, in radians from +x toward +y.
    pub fn angle_to(self, other: Self) -> f64 {
        libm::atan2(other.y - self.y, other.x - self.x)
    }

    /// The point `length` away in the direction `angle`.
    pub(super) fn along(self, angle: f64, length: f64) -> Self {
        Self::new(self.x + libm::cos(angle) * length, self.y + libm::sin(angle) * length)
    }

    /// The point `length` nearer to `goal`, or `goal` itself if it is no farther than that.
    pub(super) fn toward(self, goal: Self, length: f64) -> Self {
        let distance = self.distance(goal);
        if distance <= length {
            return goal;
        }
        let (dx, dy) = ((goal.x - self.x) / distance, (goal.y - self.y) / distance);
        Self::new(self.x + dx * length, self.y + dy * length)
    }

    /// Whether a square of side `size` here touches one of side `other_size` at `other`.
    pub(super) fn touches(self, size: f64, other: Self, other_size: f64) -> bool {
        let reach = (size + other_size) / 2.0;
        (other.x - self.x).abs() <= reach && (other.y - self.y).abs() <= reach
    }

    /// Whether it is in the world.
    pub fn is_inside(self) -> bool {
        [self.x, self.y].iter().all(|units| (0.0..=WORLD).contains(units))
    }

    /// A point in the same direction that is safe to compute with, unless this is no number.
    pub(super) fn clamped(self) -> Option<Self> {
        let excess = (self.x.abs().max(self.y.abs()) / MOST_COORDINATE).max(1.0);
        (self.x.is_finite() && self.y.is_finite())
            .then(|| Self::new(self.x / excess, self.y / excess))
    }
}
