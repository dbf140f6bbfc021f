//! Sets of cells, as bits: the search makes thousands of them.

use std::ops::{BitAnd, Sub};
use std::{array, iter};

use crate::games::island::{Flooding, Island, Orders};
use crate::{Dice, Tile};

/// The side of the largest map.
const SPAN: usize = u16::BITS as usize;

/// Some cells of a map, with a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Region([u16; SPAN]);

impl Region {
    /// The dry cells of `island`, which must be of a size that the settings allow.
    pub(super) fn of(island: &Island) -> Self {
        island.cells().map(|(tile, _)| tile).fold(Self::default(), Self::toggled)
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> {
        let (Self(mut rows), mut y) = (self, 0);
        iter::from_fn(move || {
            while *rows.get(y)? == 0 {
                y += 1;
            }
            let x = rows[y].trailing_zeros();
            rows[y] &= rows[y] - 1;
            Some(Tile::new(x as u8, y as u8))
        })
    }

    /// With `tile` if this region lacks it, and without if it has it.
    pub(super) fn toggled(mut self, tile: Tile) -> Self {
        self.0[usize::from(tile.y)] ^= 1 << tile.x;
        self
    }

    pub(super) fn pick(self, dice: &mut Dice) -> Option<Tile> {
        self.tiles().nth(dice.below(self.len()))
    }

    /// The `count` cells nearest to `centre`. A diamond has the shortest wall for its area.
    pub(super) fn nearest(self, centre: Tile, count: usize) -> Self {
        let mut tiles: Vec<_> = self.tiles().collect();
        tiles.sort_by_cached_key(|tile| tile.distance(centre));
        tiles.into_iter().take(count).fold(Self::default(), Self::toggled)
    }

    /// The cells that have a neighbour outside.
    pub(super) fn rim(self) -> Self {
        self - self.across(|row, above, below| row << 1 & row >> 1 & above & below)
    }

    /// The cells outside that have a neighbour inside.
    pub(super) fn surroundings(self) -> Self {
        self.across(|row, above, below| row << 1 | row >> 1 | above | below) - self
    }

    /// The cells that must stay above the sea for all of the region to stay dry.
    pub(super) fn wall(self, flooding: Flooding) -> Self {
        match flooding {
            Flooding::Seep => self,
            Flooding::Breach => self.rim(),
        }
    }

    /// Orders that put every raise into the wall.
    pub(super) fn orders(self, flooding: Flooding) -> Orders {
        Orders { raise: Vec::new(), hold: Some(self.wall(flooding).tiles().collect()) }
    }

    /// The region whose rows `blend` makes from each row and those above and below it.
    fn across(self, blend: impl Fn(u16, u16, u16) -> u16) -> Self {
        let row = |y: usize| if y < SPAN { self.0[y] } else { 0 };
        Self(array::from_fn(|y| blend(self.0[y], row(y.wrapping_sub(1)), row(y + 1))))
    }
}

impl BitAnd for Region {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Region {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}
