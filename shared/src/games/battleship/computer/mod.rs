//! Computer players. They keep no memory: each round starts again from the view.
//!
//! A [`Deduction`] holds where each ship can still be, which is all that `easy` and `normal` use.
//! For `hard` and the coach, [`Odds`] turns that into probabilities, and [`aim`] those into a shot.

mod advice;
mod aim;
mod cache;
mod deduction;
mod odds;
mod placement;
mod styles;
#[cfg(test)]
mod tests;

pub use self::advice::Advice;
use self::deduction::Deduction;
use self::odds::Odds;
use super::cells::Cells;
use super::{Battleship, Orders, Phase, View, opponent};
use crate::game::{Computer, Level};
use crate::{Dice, Tile};

/// How far `hard` strays from its best search, so that its path is harder to learn.
const SLACK: f64 = 0.16;

pub(super) struct ComputerPlayer {
    level: Level,
    dice: Dice,
}

impl ComputerPlayer {
    pub(super) fn new(level: Level, dice: Dice) -> Self {
        Self { level, dice }
    }

    fn fire(&mut self, known: &Deduction, shots: usize) -> Vec<Tile> {
        let live_hits = known.live_hits();
        let neighbours = live_hits.beside() | live_hits.above_or_below();
        match self.level {
            Level::Easy => self.volley(known, shots, |open| first_open(&[neighbours], open)),
            Level::Normal => self.volley(known, shots, |open| {
                first_open(&[line_ends(live_hits), neighbours, checkerboard(open)], open)
            }),
            Level::Hard => {
                let odds = Odds::new(known, &mut self.dice);
                self.volley(known, shots, |open| aim::best(known, &odds, open, SLACK))
            }
        }
    }

    /// Draws each shot from the `favourites` among the cells that are still open.
    fn volley(
        &mut self,
        known: &Deduction,
        shots: usize,
        favourites: impl Fn(Cells) -> Cells,
    ) -> Vec<Tile> {
        let mut open = known.untried();
        let draw = |_| {
            let favourites = favourites(open);
            let target = favourites.tiles().nth(self.dice.below(favourites.len()))?;
            open = open - Cells::of(target);
            Some(target)
        };
        (0..shots).filter_map(draw).collect()
    }
}

impl Computer<Battleship> for ComputerPlayer {
    fn orders(&mut self, view: &View) -> Orders {
        match (view.seat, view.phase) {
            (Some(seat), Phase::Firing) => {
                Orders::Fire(self.fire(&Deduction::new(view, opponent(seat)), view.shots_due()))
            }
            (_, Phase::Placing) if self.level == Level::Hard => {
                Orders::from(&placement::fleet(view.rules, &mut self.dice))
            }
            _ => Orders::random(view, &mut self.dice),
        }
    }
}

/// The `open` cells of the first set that has any, or else all of them.
fn first_open(sets: &[Cells], open: Cells) -> Cells {
    sets.iter().map(|&set| set & open).find(|cells| !cells.is_empty()).unwrap_or(open)
}

/// The cells that carry on a line of two or more `live_hits`.
fn line_ends(live_hits: Cells) -> Cells {
    (live_hits & live_hits.beside()).beside()
        | (live_hits & live_hits.above_or_below()).above_or_below()
}

/// The colour of the checkerboard with fewer `open` cells. Every ship covers both colours, so one
/// is enough to search.
fn checkerboard(open: Cells) -> Cells {
    let dark: Cells = open.tiles().filter(|Tile { x, y }| (x + y) % 2 == 0).collect();
    std::cmp::min_by_key(dark, open - dark, |cells| cells.len())
}
