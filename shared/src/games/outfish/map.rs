//! The sea's size, its two sides, and the rectangles that things take up on it.

use serde::{Deserialize, Serialize};

use crate::world::{Facing, Id};
use crate::{Seat, Tile};

/// The number of columns.
pub const WIDTH: u8 = 36;
/// The number of rows.
pub const HEIGHT: u8 = 18;

/// Whether `tile` is on the map.
pub fn is_on_map(tile: Tile) -> bool {
    tile.x < WIDTH && tile.y < HEIGHT
}

/// One of the two fleets. The east is the west turned half a circle, in every respect.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Seat 0.
    West,
    /// Seat 1.
    East,
}

impl Side {
    /// Both sides, in the order of their seats.
    pub const BOTH: [Self; 2] = [Self::West, Self::East];

    /// The side that `seat` plays.
    pub(crate) fn of(seat: Seat) -> Option<Self> {
        Self::BOTH.get(seat.index()).copied()
    }

    /// The seat that plays this side.
    pub fn seat(self) -> Seat {
        Seat(self as u8)
    }

    /// This side's position in a list that has an entry for each.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The other side.
    pub fn rival(self) -> Self {
        Self::BOTH[1 - self.index()]
    }

    /// The id of this side's hub.
    pub fn hub(self) -> Id {
        Id::of_unit(self.seat(), 0)
    }

    /// This side's counterpart of a tile of the west's. Doing it twice gives the tile back.
    pub fn orient(self, tile: Tile) -> Tile {
        self.orient_area(tile.into()).at
    }

    /// This side's counterpart of an area of the west's.
    pub fn orient_area(self, area: Area) -> Area {
        let turn = |whole: u8, from, length| whole.saturating_sub(from).saturating_sub(length);
        let Area { at, size } = area;
        match self {
            Self::West => area,
            Self::East => {
                size.at(Tile::new(turn(WIDTH, at.x, size.width), turn(HEIGHT, at.y, size.height)))
            }
        }
    }

    /// The directions in the order that this side's boats prefer them.
    pub(super) fn compass(self) -> [Facing; 4] {
        use Facing::{East, North, South, West};
        match self {
            Self::West => [East, North, South, West],
            Self::East => [West, South, North, East],
        }
    }
}

/// How many cells a thing covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Size {
    /// Columns.
    pub width: u8,
    /// Rows.
    pub height: u8,
}

impl Size {
    /// One cell.
    pub(super) const CELL: Self = Self { width: 1, height: 1 };

    /// The area of this size whose top left cell is `at`.
    pub const fn at(self, at: Tile) -> Area {
        Area { at, size: self }
    }

    /// The position nearest to `at` from which a thing of this size lies wholly on the map.
    pub fn fit(self, at: Tile) -> Tile {
        let last = Side::East.orient_area(self.at(Tile::new(0, 0))).at;
        Tile::new(at.x.min(last.x), at.y.min(last.y))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Area {
    /// Its top left cell.
    pub at: Tile,
    /// Its extent from there.
    pub size: Size,
}

impl From<Tile> for Area {
    fn from(tile: Tile) -> Self {
        Size::CELL.at(tile)
    }
}

impl Area {
    /// The orthogonal steps between the nearest cells of the two: 1 if they touch, 0 if they
    /// overlap.
    pub fn distance(self, other: impl Into<Self>) -> u16 {
        let other = other.into();
        let gap = |a: u8, a_length: u8, b: u8, b_length: u8| {
            let (apart, length) = if a < b { (b - a, a_length) } else { (a - b, b_length) };
            (u16::from(apart) + 1).saturating_sub(length.into())
        };
        gap(self.at.x, self.size.width, other.at.x, other.size.width)
            + gap(self.at.y, self.size.height, other.at.y, other.size.height)
    }

    /// Whether the two share a cell.
    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        self.distance(other) == 0
    }

    /// Whether all of it is on the map.
    pub(super) fn is_on_map(self) -> bool {
        is_on_map(self.at) && self.size.fit(self.at) == self.at
    }

    /// The area one step away, unless that leaves the map.
    pub(crate) fn step(self, facing: Facing) -> Option<Self> {
        Some(self.size.at(facing.step(self.at)?)).filter(|area| area.is_on_map())
    }

    /// Its cells on the map, in reading order.
    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        let Self { at, size } = self;
        let columns = at.x..at.x.saturating_add(size.width).min(WIDTH);
        (at.y..at.y.saturating_add(size.height).min(HEIGHT))
            .flat_map(move |y| columns.clone().map(move |x| Tile::new(x, y)))
    }
}
