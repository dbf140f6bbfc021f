//! Whether a fleet fits on its grid at all.

use super::cells::Cells;
use super::{Direction, Fleet, Placement, Rules, Ship};
use crate::Tile;

/// The most cells that a search visits, since a peer can ask for any fleet.
const BUDGET: u32 = 4000;

/// One way to lay the whole fleet, if the search finds any.
pub(super) fn pack(rules: Rules) -> Option<Fleet> {
    // Ships that may not touch take the water to their right and below, on a grid one cell larger.
    let gap = u8::from(!rules.touching);
    let free = Cells::block(Tile::default(), rules.size() + gap, rules.size() + gap);
    let area = |ship: Ship| usize::from((ship.length() + gap) * (1 + gap));
    let spare = free.len().checked_sub(rules.ships().each().map(area).sum())?;
    let mut search = Search { gap, budget: BUDGET, left: rules.ships().to_vec(), laid: Vec::new() };
    search.fill(free, spare).then(|| {
        search.laid.sort_by_key(|(ship, _)| ship.index());
        Fleet(search.laid)
    })
}

struct Search {
    gap: u8,
    budget: u32,
    left: Vec<Ship>,
    laid: Vec<(Ship, Placement)>,
}

impl Search {
    /// The first `free` cell either begins a ship or stays empty, as `spare` more of them may.
    fn fill(&mut self, free: Cells, spare: usize) -> bool {
        let Some(at) = free.tiles().next().filter(|_| self.budget > 0 && !self.left.is_empty())
        else {
            return self.left.is_empty();
        };
        self.budget -= 1;
        for index in 0..self.left.len() {
            let ship = self.left[index];
            if index > 0 && self.left[index - 1].length() == ship.length() {
                continue;
            }
            let (long, wide) = (ship.length() + self.gap, 1 + self.gap);
            let ways = [(Direction::Across, long, wide), (Direction::Down, wide, long)];
            self.left.remove(index);
            for (dir, width, height) in ways.into_iter().take(ship.length().into()) {
                let block = Cells::block(at, width, height);
                if free.covers(block) && self.fill(free - block, spare) {
                    self.laid.push((ship, Placement { at, dir }));
                    return true;
                }
            }
            self.left.insert(index, ship);
        }
        spare > 0 && self.fill(free - Cells::of(at), spare - 1)
    }
}
