//! Tables that depend only on the size of the grid and the length of a ship.

use std::sync::OnceLock;

use crate::games::battleship::Ship;
use crate::games::battleship::rules::SIZES;
use crate::games::battleship::ships::LENGTHS;

/// Makes each table when it is first needed.
pub(super) struct Cache<T> {
    make: fn(Ship, u8) -> T,
    tables: [[OnceLock<T>; *LENGTHS.end() as usize + 1]; *SIZES.end() as usize + 1],
}

impl<T> Cache<T> {
    pub(super) const fn new(make: fn(Ship, u8) -> T) -> Self {
        Self { make, tables: [const { [const { OnceLock::new() }; _] }; _] }
    }

    pub(super) fn get(&self, ship: Ship, size: u8) -> &T {
        self.tables[usize::from(size)][usize::from(ship.length())]
            .get_or_init(|| (self.make)(ship, size))
    }
}
