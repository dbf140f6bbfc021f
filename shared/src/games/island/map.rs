//! An island's heights, and what the sea does to them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Flooding, Rules};
use crate::{Dice, Tile};

/// A square map, on which each cell is water or has a height above the sea.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Island {
    size: u8,
    /// In reading order. A peer may have sent too few, so the missing ones count as water.
    heights: Vec<Option<i16>>,
}

impl Island {
    /// The island with the number `map`. Players share these numbers, so this may never change.
    pub fn generate(rules: Rules, map: u32) -> Self {
        let mut dice = Dice::new(u64::from(map));
        let height = |_| Some(1 + dice.below(rules.peak.into()) as i16);
        let heights = Tile::grid(rules.size, rules.size).map(height).collect();
        let mut island = Self { size: rules.size, heights };
        for _ in rules.starting_land()..island.dry() {
            let coast: Vec<_> = island.tiles().filter(|&tile| island.is_coast(tile)).collect();
            dice.pick(&coast).into_iter().for_each(|&tile| island.drown(tile));
        }
        island
    }

    /// An island with these heights, after the sea has taken what `flooding` gives it.
    #[cfg(test)]
    pub(super) fn handmade<const N: usize>(rows: [[i16; N]; N], flooding: Flooding) -> Self {
        let heights = rows.into_iter().flatten().map(Some).collect();
        let mut island = Self { size: const { N as u8 }, heights };
        island.flood(flooding);
        island
    }

    /// Cells along each side of the map.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Every cell of the map, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        Tile::grid(self.size, self.size)
    }

    /// Whether `tile` is on the map.
    pub fn contains(&self, tile: Tile) -> bool {
        tile.x < self.size && tile.y < self.size
    }

    /// The height of `tile`, unless it is water. Behind a dyke it may be zero or less.
    pub fn height(&self, tile: Tile) -> Option<i16> {
        *self.heights.get(self.index(tile)?)?
    }

    /// Every dry cell with its height, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Tile, i16)> {
        self.tiles().zip(&self.heights).filter_map(|(tile, &height)| Some((tile, height?)))
    }

    /// How many cells are dry.
    pub(super) fn dry(&self) -> u16 {
        self.cells().count() as u16
    }

    /// Whether `tile` is dry, and beside water or the edge of the map.
    pub fn is_coast(&self, tile: Tile) -> bool {
        self.height(tile).is_some() && self.dry_neighbours(tile).count() < 4
    }

    fn dry_neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        [(0, -1), (-1, 0), (1, 0), (0, 1)]
            .into_iter()
            .filter_map(move |(dx, dy)| tile.offset(dx, dy))
            .filter(|&neighbour| self.height(neighbour).is_some())
    }

    pub(super) fn raise(&mut self, tile: Tile) {
        if let Some(Some(height)) = self.cell_mut(tile) {
            *height = height.saturating_add(1);
        }
    }

    /// Lowers all land by one, and returns the cells that flood.
    pub(super) fn sink(&mut self, flooding: Flooding) -> Vec<Tile> {
        self.heights.iter_mut().flatten().for_each(|height| *height = height.saturating_sub(1));
        self.flood(flooding)
    }

    /// Whether this could be a map of `rules` on which nobody has played.
    pub(super) fn is_valid_start(&self, rules: Rules) -> bool {
        self.size == rules.size
            && self.heights.len() == self.tiles().count()
            && self.cells().all(|(_, height)| (0..=rules.peak.into()).contains(&height))
    }

    fn flood(&mut self, flooding: Flooding) -> Vec<Tile> {
        let is_open = |tile| flooding == Flooding::Seep || self.is_coast(tile);
        let floods = |(tile, height)| (height <= 0 && is_open(tile)).then_some(tile);
        let mut flooded: Vec<_> = self.cells().filter_map(floods).collect();
        flooded.iter().for_each(|&tile| self.drown(tile));
        let mut spread = 0;
        while let Some(&from) = flooded.get(spread) {
            let reached = flooded.len();
            flooded.extend(self.dry_neighbours(from).filter(|&to| self.height(to) <= Some(0)));
            flooded[reached..].iter().for_each(|&tile| self.drown(tile));
            spread += 1;
        }
        flooded
    }

    fn drown(&mut self, tile: Tile) {
        self.cell_mut(tile).map(Option::take);
    }

    fn cell_mut(&mut self, tile: Tile) -> Option<&mut Option<i16>> {
        let index = self.index(tile)?;
        self.heights.get_mut(index)
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        self.contains(tile).then(|| tile.index(self.size))
    }
}

/// A line for each row, with `~` for water.
impl fmt::Display for Island {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().try_for_each(|tile| {
            let gap = if tile.x + 1 == self.size { '\n' } else { ' ' };
            match self.height(tile) {
                Some(height) => write!(f, "{height}{gap}"),
                None => write!(f, "~{gap}"),
            }
        })
    }
}
