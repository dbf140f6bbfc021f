//! Sets of cells on the grid, as bitboards.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::Tile;

/// The number of rows, and of columns, that a set can hold. It is more than any grid has.
pub(super) const SIDE: u8 = 16;
const FIRST_COLUMN: u128 = u128::MAX / u16::MAX as u128;
const LAST_COLUMN: u128 = FIRST_COLUMN << (SIDE - 1);
/// The first bit of the last row in each half.
const LAST_ROW: u8 = 128 - SIDE;

/// A set of cells, one bit each in reading order: the upper half of the rows, and the lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells(u128, u128);

impl Cells {
    pub(super) const NONE: Self = Self(0, 0);

    pub(super) fn of(tile: Tile) -> Self {
        if tile.x < SIDE && tile.y < SIDE { Self::row(tile.y, 1 << tile.x) } else { Self::NONE }
    }

    /// As much as a set can hold of the rectangle whose top left cell is `at`.
    pub(super) fn block(at: Tile, width: u8, height: u8) -> Self {
        let line = u16::MAX.unbounded_shr(SIDE.saturating_sub(width).into());
        let line = line.unbounded_shl(at.x.into());
        let rows = at.y..at.y.saturating_add(height).min(SIDE);
        rows.fold(Self::NONE, |block, y| block | Self::row(y, line))
    }

    fn row(y: u8, line: u16) -> Self {
        let bits = u128::from(line) << (y % (SIDE / 2) * SIDE);
        if y < SIDE / 2 { Self(bits, 0) } else { Self(0, bits) }
    }

    pub(super) fn len(self) -> usize {
        (self.0.count_ones() + self.1.count_ones()) as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 | self.1 == 0
    }

    pub(super) fn contains(self, tile: Tile) -> bool {
        self.meets(Self::of(tile))
    }

    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(super) fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The cells directly left or right of these.
    pub(super) fn beside(self) -> Self {
        let beside = |half: u128| (half & !FIRST_COLUMN) >> 1 | (half & !LAST_COLUMN) << 1;
        Self(beside(self.0), beside(self.1))
    }

    /// The cells directly above or below these.
    pub(super) fn above_or_below(self) -> Self {
        let Self(upper, lower) = self;
        Self(
            upper >> SIDE | upper << SIDE | lower << LAST_ROW,
            lower >> SIDE | lower << SIDE | upper >> LAST_ROW,
        )
    }

    /// These cells and all that touch them, diagonals included.
    pub(super) fn with_surroundings(self) -> Self {
        let wide = self | self.beside();
        wide | wide.above_or_below()
    }

    pub(super) fn tiles(mut self) -> impl Iterator<Item = Tile> {
        std::iter::from_fn(move || {
            let (half, top) = if self.0 == 0 { (&mut self.1, SIDE / 2) } else { (&mut self.0, 0) };
            let first = half.trailing_zeros() as u8;
            *half &= half.checked_sub(1)?;
            Some(Tile::new(first % SIDE, top + first / SIDE))
        })
    }
}

impl FromIterator<Tile> for Cells {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().map(Self::of).fold(Self::NONE, Self::bitor)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surroundings_do_not_wrap_round_the_edges() {
        for tile in Tile::grid(SIDE, SIDE) {
            let near = |other: &Tile| tile.x.abs_diff(other.x) < 2 && tile.y.abs_diff(other.y) < 2;
            let surroundings = Cells::of(tile).with_surroundings();
            assert!(surroundings.tiles().eq(Tile::grid(SIDE, SIDE).filter(near)), "{tile}");
        }
    }
}
