//! Sets of cells on the grid, as bitboards.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::Tile;

/// The number of rows, and of columns.
pub const SIZE: u8 = 10;
pub(super) const AREA: usize = SIZE as usize * SIZE as usize;

/// A set of cells, one bit each in reading order. Tiles off the grid are never in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells(u128);

impl Cells {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << AREA) - 1);
    const FIRST_COLUMN: Self = Self(Self::ALL.0 / ((1 << SIZE) - 1));
    const LAST_COLUMN: Self = Self(Self::FIRST_COLUMN.0 << (SIZE - 1));

    pub(super) fn of(tile: Tile) -> Self {
        if tile.x < SIZE && tile.y < SIZE { Self(1 << tile.index(SIZE)) } else { Self::NONE }
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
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
        Self((self - Self::FIRST_COLUMN).0 >> 1 | (self - Self::LAST_COLUMN).0 << 1)
    }

    /// The cells directly above or below these.
    pub(super) fn above_or_below(self) -> Self {
        Self(self.0 >> SIZE | self.0 << SIZE) & Self::ALL
    }

    /// These cells and all that touch them, diagonals included.
    pub(super) fn with_surroundings(self) -> Self {
        let wide = self | self.beside();
        wide | wide.above_or_below()
    }

    pub(super) fn tiles(mut self) -> impl Iterator<Item = Tile> {
        std::iter::from_fn(move || {
            let first = self.0.trailing_zeros() as u8;
            self.0 &= self.0.checked_sub(1)?;
            Some(Tile::new(first % SIZE, first / SIZE))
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
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surroundings_do_not_wrap_round_the_edges() {
        for tile in Tile::grid(SIZE, SIZE) {
            let near = |other: &Tile| tile.x.abs_diff(other.x) < 2 && tile.y.abs_diff(other.y) < 2;
            let surroundings = Cells::of(tile).with_surroundings();
            assert!(surroundings.tiles().eq(Tile::grid(SIZE, SIZE).filter(near)), "{tile}");
        }
    }
}
