//! Sets of cells, a word to a row, so that a search spreads over the whole map at once.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Area, HEIGHT, Size, WIDTH, is_on_map};
use crate::Tile;

const ROWS: usize = HEIGHT as usize;
const FULL_ROW: u64 = (1 << WIDTH) - 1;

/// A set of the map's cells. Tiles off the map are never in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u64; ROWS]);

impl Cells {
    /// The positions from which a thing of this size lies wholly on the map.
    pub(super) fn fitting(size: Size) -> Self {
        let Tile { x, y } = size.fit(Tile::new(WIDTH - 1, HEIGHT - 1));
        Size { width: x + 1, height: y + 1 }.at(Tile::new(0, 0)).into()
    }

    /// Whether `tile` is in the set.
    pub(crate) fn contains(&self, tile: Tile) -> bool {
        is_on_map(tile) && self.0[usize::from(tile.y)] >> tile.x & 1 == 1
    }

    /// Whether nothing is in the set.
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == [0; ROWS]
    }

    /// Adds `tile`.
    pub(crate) fn insert(&mut self, tile: Tile) {
        if is_on_map(tile) {
            self.0[usize::from(tile.y)] |= 1 << tile.x;
        }
    }

    /// The cells, in reading order.
    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        (0..HEIGHT).zip(self.0).flat_map(|(y, row)| {
            let columns = row.trailing_zeros() as u8..(u64::BITS - row.leading_zeros()) as u8;
            columns.filter(move |x| row >> x & 1 == 1).map(move |x| Tile::new(x, y))
        })
    }

    /// Every cell within `distance` of one of these.
    pub(super) fn within(self, distance: u8) -> Self {
        (0..distance.min(WIDTH + HEIGHT)).fold(self, |Self(rows), _| {
            Self(array::from_fn(|y| {
                let (above, below) = (rows[y.saturating_sub(1)], rows[(y + 1).min(ROWS - 1)]);
                (rows[y] | rows[y] << 1 | rows[y] >> 1 | above | below) & FULL_ROW
            }))
        })
    }

    /// The positions from which a thing of this size would cover one of these cells.
    pub(crate) fn positions(self, size: Size) -> Self {
        let wide =
            (1..size.width.min(WIDTH)).fold(self.0, |rows, _| rows.map(|row| row | row >> 1));
        Self(
            (1..size.height.min(HEIGHT))
                .fold(wide, |rows, _| array::from_fn(|y| rows[y] | rows[(y + 1).min(ROWS - 1)])),
        )
    }
}

impl From<Area> for Cells {
    fn from(Area { at, size }: Area) -> Self {
        let row = ((1 << size.width.min(WIDTH)) - 1) << at.x.min(WIDTH) & FULL_ROW;
        let mut rows = [0; ROWS];
        rows.iter_mut().skip(at.y.into()).take(size.height.into()).for_each(|it| *it = row);
        Self(rows)
    }
}

impl From<Tile> for Cells {
    fn from(tile: Tile) -> Self {
        Self::from_iter([tile])
    }
}

impl FromIterator<Tile> for Cells {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut cells = Self::default();
        tiles.into_iter().for_each(|tile| cells.insert(tile));
        cells
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn sets_agree_with_the_geometry_of_areas() {
        let mut dice = Dice::new(1);
        let mut below = |bound: u8| dice.below(bound.into()) as u8;
        let all = |test: &dyn Fn(Tile) -> bool| -> Vec<_> {
            Tile::grid(WIDTH, HEIGHT).filter(|&tile| test(tile)).collect()
        };
        for _ in 0..100 {
            let [size, boat] = [(); 2].map(|()| Size { width: below(4) + 1, height: below(3) + 1 });
            let area = size.at(size.fit(Tile::new(below(WIDTH), below(HEIGHT))));
            let reach = below(5);
            let near = Cells::from(area).within(reach).positions(boat) & Cells::fitting(boat);
            let is_near =
                |at| boat.at(at).is_on_map() && area.distance(boat.at(at)) <= reach.into();
            assert_eq!(Vec::from_iter(near.tiles()), all(&is_near), "{area:?} {boat:?} {reach}");
            assert_eq!(Vec::from_iter(area.tiles()), all(&|tile| area.overlaps(tile)));
        }
    }
}
