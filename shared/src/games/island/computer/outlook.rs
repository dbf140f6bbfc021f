//! How long a region can be kept: a quick estimate, and an exact play-out.

use super::region::Region;
use crate::Seat;
use crate::games::island::{Fate, Island, LAST_TURN, Rules, Score, Side};

/// An estimate counts turns in this many parts, so that the search has a slope to climb.
pub(super) const TURN: i64 = 100;

/// A position, and what becomes of it if nothing is raised.
pub(super) struct Outlook<'a> {
    pub(super) rules: Rules,
    pub(super) dry: Region,
    side: &'a Side,
    /// For each dry cell, its height and the turn in which it floods, the open one being 1.
    floods: Vec<(i64, usize)>,
    /// How many cells flood in each turn, counted in the same way.
    losses: Vec<i64>,
}

/// What keeping a region changes in one turn.
#[derive(Clone, Copy, Default)]
struct Change {
    /// Cells that would have flooded, and go on earning.
    saved: i64,
    /// Those of them that are in the wall, and need a raise in every turn from now on.
    walls: i64,
    /// The raises that those need besides, for having sunk behind the shelter of other land.
    backlog: i64,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(rules: Rules, side: &'a Side, island: &Island) -> Self {
        let mut floods = vec![(0, 0); island.tiles().count()];
        let (mut idle, mut losses) = (island.clone(), vec![0]);
        while idle.dry() > 0 && losses.len() <= LAST_TURN.into() {
            let flooded = idle.sink(rules.flooding);
            for &tile in &flooded {
                floods[tile.index(rules.size)] =
                    (island.height(tile).unwrap_or(0).into(), losses.len());
            }
            losses.push(flooded.len() as i64);
        }
        Self { rules, dry: Region::of(island), side, floods, losses }
    }

    /// The estimate of a region that lasts until the game stops.
    pub(super) fn best_possible(&self) -> i64 {
        self.turns_left() as i64 * TURN
    }

    /// When the raises that the wall of `region` needs overtake those that can be made and paid for.
    pub(super) fn estimate(&self, region: Region) -> i64 {
        let changes = self.changes(region);
        let (cost, limit) = (i64::from(self.rules.cost), i64::from(self.rules.raises));
        let (mut earned, mut income) = (i64::from(self.side.score.stock), i64::from(self.side.dry));
        let (mut walls, mut owed, mut spent, mut slack) = (0, 0, 0, 0);
        for turn in 1..=self.turns_left() {
            if let Some(change) = changes.get(turn) {
                walls += change.walls;
                owed += change.backlog * cost;
                income += change.saved - self.losses[turn];
            }
            owed += walls * cost;
            spent = earned.min(spent + limit * cost);
            if spent < owed {
                return (turn as i64 - 1) * TURN + TURN * slack / (slack + owed - spent);
            }
            slack = spent - owed;
            earned += income;
        }
        self.best_possible()
    }

    /// The score that holding the wall of `region` to the end gives, by the real rules.
    pub(super) fn play_out(&self, region: Region) -> Score {
        let (mut side, orders) = (self.side.clone(), region.orders(self.rules.flooding));
        while side.fate == Fate::Standing {
            side.play(Seat(0), self.rules, &orders);
        }
        side.score
    }

    fn turns_left(&self) -> usize {
        LAST_TURN.saturating_sub(self.side.score.turns).into()
    }

    fn changes(&self, region: Region) -> Vec<Change> {
        let mut changes = vec![Change::default(); self.losses.len()];
        for tile in region.tiles() {
            changes[self.floods[tile.index(self.rules.size)].1].saved += 1;
        }
        for tile in region.wall(self.rules.flooding).tiles() {
            let (height, turn) = self.floods[tile.index(self.rules.size)];
            changes[turn].walls += 1;
            changes[turn].backlog += turn as i64 - height;
        }
        changes
    }
}
